//! The handle that every operation is a method of.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::connections::{self, Connections, Lease};
use super::snapshot::{Snapshot, Snapshots};
use crate::dictionary::change::Change;
use crate::dictionary::{DictName, Dictionary};
use crate::error::{Error, Problem, Result};
use crate::hand::search::HandSpec;
use crate::hand::stretch::Stretches;
use crate::job;
use crate::language::Language;
use crate::reading::Word;
use crate::solitaire::engine::proofs::Findings;
use crate::solitaire::engine::transposition::SharedTable;
use crate::solitaire::jobs::prove::Question;
use crate::solitaire::jobs::solve::Solving;
use crate::store::Store;
use crate::watch::{Cancel, Event, Listener, Watch};

/// A miti database, and the dictionary of it that is in use.
///
/// Open one and use it from any number of threads. A clone is cheap, and shares the connections
/// and all that has been loaded. Each call sees every change made before it, by any process.
#[derive(Clone)]
pub struct Database {
    pub(super) shared: Arc<Shared>,
    pub(super) dictionary: DictName,
    pub(super) watch: Watch,
    pub(super) language: Language,
    /// Whether its callers are strangers to one another and to the file's owner.
    pub(super) serves_strangers: bool,
}

pub(super) struct Shared {
    pub connections: Connections,
    pub snapshots: Snapshots,
    pub table: Arc<SharedTable>,
    pub stretches: Stretches,
    /// What was proven while the file was locked or read-only.
    pub unsaved_proofs: Mutex<Findings>,
    /// Holds the games of a read-only file.
    pub unsaved_games: Mutex<Option<Store>>,
}

impl Database {
    /// Opens the file, upgrading it or building it from the built-in lists as needed.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_watched(path.as_ref(), Watch::default())
    }

    /// Like [`Self::open`] and then [`Self::with_listener`], but the listener hears the opening too.
    pub fn open_with_listener(
        path: impl AsRef<Path>,
        listener: impl Fn(Event<'_>) + Send + Sync + 'static,
    ) -> Result<Self> {
        let listener: Listener = Arc::new(listener);
        Self::open_watched(path.as_ref(), Watch { listener: Some(listener), cancel: Cancel::new() })
    }

    fn open_watched(path: &Path, watch: Watch) -> Result<Self> {
        Self::on(Connections::to_file(path, &watch)?, watch)
    }

    pub(super) fn on(connections: Connections, watch: Watch) -> Result<Self> {
        let shared = Shared {
            connections,
            stretches: Stretches::default(),
            snapshots: Snapshots::default(),
            table: Arc::default(),
            unsaved_proofs: Mutex::default(),
            unsaved_games: Mutex::default(),
        };
        let database = Self {
            shared: Arc::new(shared),
            dictionary: DictName::xinhua(),
            watch,
            language: Language::default(),
            serves_strangers: false,
        };
        database.tidy()?;
        Ok(database)
    }

    /// Switches from `xinhua` to another dictionary, which an import creates if it is new.
    pub fn with_dictionary(self, name: &str) -> Result<Self> {
        Ok(Self { dictionary: name.parse()?, ..self })
    }

    /// Words the messages and texts within answers, and the errors of [`Self::call`], in this language.
    #[must_use]
    pub fn with_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// For a server: its games get numbers that nobody can guess, and it changes no other game.
    #[must_use]
    pub fn for_strangers(self) -> Self {
        Self { serves_strangers: true, ..self }
    }

    /// Lets `cancel` stop the calls that are made through this handle.
    #[must_use]
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.watch.cancel = cancel;
        self
    }

    /// Has `listener` told of progress, waits and warnings in the calls that are made through this
    /// handle. It may be called from any thread, and should return quickly.
    #[must_use]
    pub fn with_listener(mut self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        self.watch.listener = Some(Arc::new(listener));
        self
    }

    /// Puts the views right for other programs, after outside edits and killed jobs, if no writer is in the way.
    pub(super) fn tidy(&self) -> Result<()> {
        let store = self.shared.connections.for_reading(&self.watch)?;
        connections::rederive_if_free(&store);
        job::tidy::<HandSpec>(&store)?;
        job::tidy::<Question>(&store)?;
        job::tidy::<Solving>(&store)
    }

    /// Runs `work` on one unchanging state of the database. It never waits for a writer.
    pub(super) fn read<T>(&self, work: impl FnMut(&Store) -> Result<T>) -> Result<T> {
        self.shared.connections.read(&self.watch, work)
    }

    /// The same, with the dictionary that is in use and what is loaded of it.
    pub(super) fn read_dictionary<T>(
        &self,
        mut work: impl FnMut(&Dictionary<'_>, &Snapshot) -> Result<T>,
    ) -> Result<T> {
        self.read(|store| {
            let dictionary = Dictionary::open(store, &self.dictionary)?;
            work(&dictionary, &self.shared.snapshots.of(&dictionary))
        })
    }

    /// Changes dictionaries in one transaction, after any other writer has finished.
    pub(super) fn change<T>(&self, work: impl FnOnce(&Change<'_>) -> Result<T>) -> Result<T> {
        connections::change(&*self.writable()?, work)
    }

    /// A connection whose writes reach the file.
    pub(super) fn writable(&self) -> Result<Lease<'_>> {
        let store = self.shared.connections.for_writing(&self.watch)?;
        store.require_writable()?;
        Ok(store)
    }

    /// A connection for a job or a game, which can go on in memory if the file is read-only.
    pub(super) fn writable_or_scratch(&self) -> Result<Lease<'_>> {
        let store = self.shared.connections.for_writing(&self.watch)?;
        if !store.is_writable() {
            self.watch.tell(Event::NotSaved);
        }
        Ok(store)
    }

    /// Saves something that can be computed again, if that can be done at once. Tells whether it was.
    pub(super) fn save_if_free(&self, save: impl FnOnce(&Store) -> Result<()>) -> bool {
        let store = self.shared.connections.for_reading(&self.watch);
        store.is_ok_and(|store| store.save_if_free(|| save(&store)))
    }

    /// The complaint about a word that the dictionary lacks, with what may have been meant.
    pub(super) fn unknown_word(&self, word: &Word) -> Error {
        let near = self.read_dictionary(|dictionary, snapshot| snapshot.near_matches(dictionary, word));
        self.unknown_word_near(word, near.unwrap_or_default())
    }

    pub(super) fn unknown_word_near(&self, word: &Word, suggestions: Vec<Word>) -> Error {
        let suggestions = suggestions.into_iter().map(String::from).collect();
        Problem::UnknownWord { word: word.to_string(), dictionary: self.dictionary.to_string(), suggestions }
            .into()
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").field("dictionary", &self.dictionary).finish_non_exhaustive()
    }
}
