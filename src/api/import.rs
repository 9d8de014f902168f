//! Importing word lists.

use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::connections;
use super::database::Database;
use super::operation::FilePath;
use crate::dictionary::change::Change;
pub use crate::dictionary::layers::{Import, ImportId, ImportKind};
use crate::error::{Error, Problem, Result};
pub use crate::import::choice::Columns;
pub use crate::import::decode::Encoding;
pub(crate) use crate::import::decode::{decode, read_bytes, read_text};
#[cfg(feature = "network")]
pub(crate) use crate::import::download::{Downloader, Upstream};
pub use crate::import::field::Field;
use crate::import::files::{CheckedList, Gatherer};
pub use crate::import::grid::Container;
pub use crate::import::report::{
    ColumnReading, Effect, ImportOptions, ImportReport, SampleRecord, TableReading,
};
use crate::import::{built_in, importer};

/// A word list to load, and how.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct ImportRequest {
    /// A file, or a folder of them.
    path: FilePath,
    #[serde(flatten)]
    options: ImportOptions,
}

impl ImportRequest {
    pub fn import(database: &Database, request: &Self) -> Result<ImportReport> {
        database.import_with(&request.path.0, &request.options)
    }
}

/// An import to take back.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct RemoveImportRequest {
    /// As `import/list` gives it.
    pub number: ImportId,
}

/// Which import is the last.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct UndoImportRequest {
    /// Looks only at this dictionary's imports.
    pub dict: Option<String>,
}

pub(crate) enum ImportSource {
    /// A file, or a folder of them.
    Path(PathBuf),
    /// A download or a pipe, with its name.
    Stream(String, Box<dyn Read>),
}

impl Database {
    /// Loads a word list, or a folder of them. Bad records are counted and left out, and the
    /// listener hears of each. A file that cannot be read with confidence is refused whole.
    pub fn import(&self, path: impl AsRef<Path>) -> Result<ImportReport> {
        self.import_with(path, &ImportOptions::default())
    }

    /// Like [`Self::import`], with its guesses overruled or as a dry run.
    pub fn import_with(&self, path: impl AsRef<Path>, options: &ImportOptions) -> Result<ImportReport> {
        self.import_all(vec![ImportSource::Path(path.as_ref().to_owned())], options)
    }

    /// Every file is read before the database is locked.
    pub(crate) fn import_all(
        &self,
        sources: Vec<ImportSource>,
        options: &ImportOptions,
    ) -> Result<ImportReport> {
        let lists = self.gather(sources, options)?;
        self.change_or_rehearse(options, |change| importer::import(change, &self.dictionary, lists, options))
    }

    /// The idioms of a file that `import` could read. Nothing is stored.
    pub(crate) fn words_in(&self, source: ImportSource) -> Result<Vec<String>> {
        let words = Vec::from_iter(
            self.gather(vec![source], &ImportOptions::default())?.iter().flat_map(CheckedList::idioms),
        );
        if words.is_empty() { Err(Error::bad_file("the list has no idioms")) } else { Ok(words) }
    }

    fn gather(&self, sources: Vec<ImportSource>, options: &ImportOptions) -> Result<Vec<CheckedList>> {
        let mut gatherer = Gatherer { options, watch: &self.watch, lists: Vec::new() };
        for source in sources {
            match source {
                ImportSource::Path(path) => gatherer.path(&path)?,
                ImportSource::Stream(name, stream) => gatherer.stream(&name, stream)?,
            }
        }
        Ok(gatherer.lists)
    }

    /// The layers of all dictionaries, the oldest first.
    pub fn imports(&self) -> Result<Vec<Import>> {
        self.read(Import::all)
    }

    /// Takes back the last import, of any dictionary or of one.
    pub fn import_undo(&self, dictionary: Option<&str>) -> Result<Import> {
        self.remove_last_import(Problem::NoImport, |import| {
            import.kind != ImportKind::Earlier
                && !import.is_foundation()
                && dictionary.is_none_or(|name| name == import.dict)
        })
    }

    /// Leaves its dictionary as if that import had never been made.
    pub fn import_remove(&self, import: ImportId) -> Result<Import> {
        self.remove_last_import(Problem::UnknownImport { import: import.0 }, |other| other.import == import)
    }

    fn remove_last_import(&self, if_none: Problem, is_meant: impl Fn(&Import) -> bool) -> Result<Import> {
        self.change(|change| {
            let import = Import::all(change.store)?.into_iter().rfind(is_meant).ok_or(if_none)?;
            if import.is_foundation() {
                let reason = format!("import {} is the list that {} is made of", import.import, import.dict);
                return Err(
                    Error::invalid_request("import", reason).with_hint("remove the dictionary instead")
                );
            }
            change.remove_import(&import).map(|()| import)
        })
    }

    /// The dictionaries that keep to older built-in lists, for the sake of a search of solitaire.
    pub(crate) fn dictionaries_on_older_lists(&self) -> Result<Vec<String>> {
        self.read(|store| Ok(built_in::behind(store, true)?.iter().map(ToString::to_string).collect()))
    }

    pub(crate) fn import_built_in(&self, options: &ImportOptions) -> Result<ImportReport> {
        self.change_or_rehearse(options, |change| built_in::import_built_in(change, &self.dictionary))
    }

    /// A dry run works on a private copy, so it needs no lock and no right to write.
    fn change_or_rehearse<T>(
        &self,
        options: &ImportOptions,
        work: impl FnOnce(&Change<'_>) -> Result<T>,
    ) -> Result<T> {
        if !options.dry_run {
            return self.change(work);
        }
        let copy = self.shared.connections.for_reading(&self.watch)?.into_store().into_copy()?;
        connections::change(&copy, work)
    }
}
