//! `miti import`

use std::path::PathBuf;
use std::time::Duration;

use super::context::Context;
use super::exit::Exit;
use super::ui;
use super::ui::numbers::{count, parse_seconds};
use crate::api::Database;
use crate::api::import::{Columns, Encoding, Import, ImportId, ImportOptions, ImportReport, ImportSource};
use crate::api::import::{Downloader, Upstream};
use crate::error::{Error, Problem, Result};

/// Load word lists into a dictionary
///
/// Formats are recognised by content: plain lists, CSV and TSV, JSON and JSON Lines, Excel, SQLite,
/// SQL dumps, CC-CEDICT, Rime and Anki, also within zip or gzip, in UTF-8, UTF-16, GB18030 or Big5.
/// Each column is judged by its name and its cells, and the import says how it read them. An import is
/// a layer above the earlier ones: it destroys nothing, can be taken back, and twice changes nothing.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti import --download meanings
  miti import --download xinhua --mirror https://proxy.example/https://raw.githubusercontent.com
  miti import chinese-xinhua/
  miti import --dict contest idiom.json
  miti import --dry-run list.xlsx
  miti import --columns word,pinyin,-,meaning --encoding big5 list.txt
  miti import --update-only THUOCL_chengyu.txt
  miti import --list
  miti import --undo")]
pub struct Args {
    /// Files or folders; - is standard input [default: the built-in lists]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fetch and load a project's files at a pinned commit
    ///
    /// Each file is checked against its git blob id. The proxy is chosen as curl chooses it, from
    /// https_proxy, http_proxy, all_proxy and no_proxy. The system's certificates are trusted, and
    /// those in SSL_CERT_FILE and SSL_CERT_DIR.
    #[arg(long, value_name = "PROJECT")]
    download: Option<Upstream>,
    /// What to put in place of https://raw.githubusercontent.com: another server, or a prefix
    /// followed by that address
    #[arg(long, value_name = "URL", requires = "download")]
    mirror: Option<String>,
    /// Give up a download that stays silent this long
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    timeout: Duration,
    /// Show how the files would be read and what would change, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// What each column is, as in word,pinyin,-,meaning; or only some, as in note=meaning,3=-
    ///
    /// A column is one of word, traditional, pinyin, zhuyin, meaning, english, source, example, count,
    /// rank, similar, opposite, sentiment, theme and label, or - to ignore it. In place of word, term makes ordinary words,
    /// which can be looked up but not played.
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    columns: Option<Columns>,
    /// The encoding of a text file, such as utf-8, gb18030 or big5 [default: detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// The one sheet or table to read [default: each that is a word list]
    #[arg(long, value_name = "NAME")]
    table: Option<String>,
    /// Trust the file's readings, such as Taiwan's, instead of auditing them
    #[arg(long)]
    keep_readings: bool,
    /// Fail on a bad record instead of skipping it
    #[arg(long)]
    strict: bool,
    /// Skip bad records even if they are more than a few
    #[arg(long, conflicts_with = "strict")]
    skip_bad: bool,
    /// Add no idioms; only update those that the dictionary has
    #[arg(long)]
    update_only: bool,
    /// List the imports of all dictionaries
    #[arg(long, group = "action", conflicts_with_all = IMPORTING)]
    list: bool,
    /// Take back the last import, or with --dict the last of that dictionary
    #[arg(long, group = "action", conflicts_with_all = IMPORTING)]
    undo: bool,
    /// Take back the import of this number
    #[arg(long, value_name = "N", group = "action", conflicts_with_all = IMPORTING)]
    remove: Option<ImportId>,
}

const IMPORTING: [&str; 3] = ["files", "download", "dry_run"];
const SLIPS_SHOWN: usize = 50;

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let loads_built_in = self.download.is_none() && self.files.is_empty();
        let database = context.database()?;
        if self.list {
            return list(context, &database);
        } else if self.undo {
            let dictionary = context.chosen_dict.as_ref().map(ToString::to_string);
            return tell_removed(context, &database.import_undo(dictionary.as_deref())?);
        } else if let Some(import) = self.remove {
            return tell_removed(context, &database.import_remove(import)?);
        }
        if !self.dry_run {
            database.require_writable()?;
        }
        let sources = self.sources()?;
        let options = ImportOptions {
            columns: self.columns,
            encoding: self.encoding,
            table: self.table,
            keep_readings: self.keep_readings,
            strict: self.strict,
            skip_bad: self.skip_bad,
            update_only: self.update_only,
            dry_run: self.dry_run,
        };
        let report = if loads_built_in {
            database.import_built_in(&options)?
        } else {
            database.import_all(sources, &options).map_err(hint_at_strict)?
        };
        let how = if loads_built_in { String::new() } else { ui::joined(&report.tables, "\n") };
        let totals = format!("{} into {}: {}", count(report.imported), context.dict(), details(&report));
        context.reporter.clear();
        remark_on(&report);
        if self.dry_run {
            context.print(&report, || rehearsal(&how, &report, &totals))?;
        } else {
            ui::note(how);
            context.print(&report, || format!("imported {totals}"))?;
        }
        Ok(Exit::Done)
    }

    fn sources(&self) -> Result<Vec<ImportSource>> {
        let mut sources = Vec::new();
        if let Some(upstream) = self.download {
            let downloader = Downloader::new(self.mirror.as_deref(), self.timeout);
            for &pinned in upstream.files() {
                let download = downloader.request(pinned)?;
                let bar = ui::progress::download_bar(pinned.name, download.length);
                let file = pinned.receive(bar.wrap_read(download.body))?;
                sources.push(ImportSource::Stream(pinned.name.to_owned(), Box::new(file)));
            }
        }
        if self.files.iter().any(|path| path == "-") {
            sources.push(ImportSource::Stream("standard input".to_owned(), Box::new(std::io::stdin())));
        }
        for path in ui::expand_wildcards(&self.files).iter().filter(|path| *path != "-") {
            sources.push(ImportSource::Path(path.clone()));
        }
        Ok(sources)
    }
}

fn list(context: &Context, database: &Database) -> Result<Exit> {
    let imports = database.imports()?;
    context.print(&imports, || ui::records(&["import", "dict", "entries", "created", "name"], &imports))?;
    for dictionary in database.dictionaries_on_older_lists()? {
        ui::note(format!(
            "{dictionary} keeps to older lists for its searches of solitaire; `miti import` ends that"
        ));
    }
    Ok(Exit::Done)
}

fn tell_removed(context: &Context, removed: &Import) -> Result<Exit> {
    let Import { import, dict, name, .. } = removed;
    context.print(removed, || format!("took back import {import} of {dict}: {name}")).map(|()| Exit::Done)
}

fn remark_on(report: &ImportReport) {
    for file in &report.already_imported {
        ui::note(format!(
            "{file} has been imported before, and changes nothing; to put it above later imports, first take it back \
             with --remove, by its number in `miti import --list`"
        ));
    }
    for slip in report.slips.iter().take(SLIPS_SHOWN) {
        ui::note(format!("{} may be a slip for {}", slip.word, slip.right));
    }
    if report.slips.len() > SLIPS_SHOWN {
        ui::note(format!("and {} more slips, which --json lists", count(report.slips.len() - SLIPS_SHOWN)));
    }
}

fn rehearsal(how: &str, report: &ImportReport, totals: &str) -> String {
    let mut samples = report.samples.clone();
    for meaning in samples.iter_mut().filter_map(|sample| sample.meaning.as_mut()) {
        *meaning = ui::shortened(meaning);
    }
    let table = (!samples.is_empty())
        .then(|| ui::records(&["effect", "word", "pinyin", "frequency", "meaning"], &samples));
    let parts =
        [how.to_owned(), table.unwrap_or_default(), format!("would import {totals}; nothing was stored")];
    ui::joined(parts.iter().filter(|part| !part.is_empty()), "\n")
}

/// A fault of one record fails only a strict import.
fn hint_at_strict(error: Error) -> Error {
    match error.problem() {
        Problem::MiscountedPinyin { .. } => {
            error.with_hint("fix the line, or drop --strict to derive the reading")
        }
        Problem::BadRecord { .. } | Problem::InvalidWord { .. } | Problem::InvalidPinyin { .. } => {
            error.with_hint("fix the line, or drop --strict to skip it")
        }
        _ => error,
    }
}

fn details(report: &ImportReport) -> String {
    let parts = [
        (report.added, "new"),
        (report.updated, "updated"),
        (report.repaired, "repaired"),
        (report.restored, "restored"),
        (report.duplicates, "repeated"),
        (report.skipped, "skipped"),
    ];
    ui::joined(parts.map(|(number, what)| format!("{} {what}", count(number))), ", ")
}
