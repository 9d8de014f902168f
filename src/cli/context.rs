//! The options that every command takes, and what follows from them.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::exit::Exit;
use super::ui::reporter::Reporter;
use super::{hints, ui};
use crate::api::Database;
use crate::api::jobs::JobKind;
use crate::api::lookup::Misspelling;
use crate::api::{DictName, Tier};
use crate::error::{Error, ErrorKind, Result};
use crate::language::{Language, Phrase, phrase};

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Context {
    /// The database, built on first use [default: miti/miti.db in the platform's data directory]
    #[arg(long, global = true, env = "MITI_DB", hide_env_values = true, value_name = "PATH")]
    db: Option<PathBuf>,
    /// The dictionary to use [default: xinhua]
    #[arg(long = "dict", global = true, value_name = "NAME")]
    pub chosen_dict: Option<DictName>,
    /// How many threads a search may use [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one JSON value
    #[arg(long, global = true)]
    pub json: bool,
    /// The language of messages, entries and the headers of exports [default: the locale's]
    #[arg(long, global = true, env = "MITI_LANG", hide_env_values = true, value_name = "LANG")]
    lang: Option<Language>,
    #[arg(skip)]
    pub reporter: Arc<Reporter>,
}

impl Context {
    pub fn prepare_process(&self) -> Result<()> {
        ui::signals::survive_file_size_limit()?;
        let print_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if !crate::sheet::is_failed_write(panic) {
                print_panic(panic);
            }
        }));
        let Some(threads) = self.threads else { return Ok(()) };
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()
            .map_err(|error| Error::io(format!("cannot start {threads} threads: {error}")))
    }

    pub fn dict(&self) -> DictName {
        self.chosen_dict.clone().unwrap_or_else(DictName::xinhua)
    }

    /// For what only a person reads: prompts, games and errors.
    pub fn language(&self) -> Language {
        self.lang.unwrap_or_else(|| Language::of_locale(&ui::locale()))
    }

    /// For a result that a script may read, and that therefore does not change with the locale.
    pub fn language_of_results(&self) -> Language {
        self.lang.unwrap_or_default()
    }

    /// For output that is text for a person, or under `--json` for a script.
    pub fn language_of_output(&self) -> Language {
        if self.json { self.language_of_results() } else { self.language() }
    }

    /// Makes a remark in the user's language and script.
    pub fn note(&self, phrase: Phrase) {
        ui::note(self.language().in_own_script(&self.language().say(phrase)));
    }

    /// Says how each is written.
    pub fn note_standard_forms<'a>(&self, misspelt: impl IntoIterator<Item = &'a Misspelling>) {
        for Misspelling { word, right } in misspelt {
            self.note(phrase!("game.standard-form", word = word, right = right));
        }
    }

    /// Tells the user what was wrong with a line, so that the session goes on. Other errors end it.
    pub fn forgive<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if error.kind() == ErrorKind::Input => {
                ui::complain(&self.explain(error), self.language());
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    fn path(&self) -> Result<PathBuf> {
        let default = || Some(dirs::data_dir()?.join("miti").join("miti.db"));
        let missing = || Error::usage("this system has no data directory").with_hint("give --db PATH");
        self.db.clone().or_else(default).ok_or_else(missing)
    }

    pub fn database(&self) -> Result<Database> {
        let path = self.path()?;
        let shown_path = path.clone();
        let reporter = self.reporter.clone();
        let database = Database::open_with_listener(path, move |event| reporter.tell(&shown_path, event))?;
        database.with_language(self.language_of_results()).with_dictionary(&self.dict().to_string())
    }

    /// For a job, which Ctrl-C and SIGTERM pause.
    pub fn database_for_job(&self, kind: JobKind) -> Result<Database> {
        self.reporter.follow(kind);
        Ok(self.database()?.with_cancel(ui::signals::catch_termination()?))
    }

    /// Prints a step on the way to a result. Under `--json` it goes to standard error.
    pub fn narrate(&self, text: impl AsRef<str>) -> Result<()> {
        self.reporter.clear();
        let text = self.language().in_own_script(text.as_ref());
        if self.json {
            ui::note(text);
            Ok(())
        } else {
            ui::say(text)
        }
    }

    /// Prints a result: `answer` under `--json`, else what `text` makes. If nobody is reading any
    /// more, the exit status must still say how the command ended.
    pub fn print(&self, answer: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        self.reporter.clear();
        match if self.json { ui::say_json(answer) } else { ui::say(text()) } {
            Err(error) if error.kind() == ErrorKind::ClosedPipe => Ok(()),
            printed => printed,
        }
    }

    /// An error as the user should read it, with the command's hint and the database's path.
    pub fn explain(&self, error: Error) -> Error {
        let error = hints::with_hint(error).in_language(self.language());
        match self.path() {
            Ok(path) if error.kind() == ErrorKind::Database => error.in_file(path.display()),
            _ => error,
        }
    }

    /// Reports the error that ends the command.
    pub fn fail(&self, error: Error) -> Exit {
        self.reporter.clear();
        let error = self.explain(error);
        ui::complain(&error, self.language());
        if self.json {
            ui::say_json_error(&error);
        }
        Exit::Failed
    }
}

#[derive(clap::Args)]
pub struct TierLimit {
    /// Keep to idioms of this tier or commoner: 1 school, 2 everyday, 3 well-read, 4 rare
    #[arg(long, value_name = "N")]
    pub tier: Option<Tier>,
}

#[derive(clap::Args)]
pub struct Seed {
    /// Make the random choices repeat [default: a new seed each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}
