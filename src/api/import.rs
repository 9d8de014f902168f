//! Importing word lists.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::connections;
use super::database::Database;
use super::operation::FilePath;
use crate::dictionary::change::Change;
use crate::error::{Error, Result};
use crate::import::built_in;
#[cfg(feature = "network")]
pub(crate) use crate::import::download::{Downloader, Upstream};
pub use crate::import::format::{ColumnReading, Columns, Container, Encoding, Field, TableReading};
use crate::import::format::{MAX_FILE_BYTES, require_within};
use crate::import::importer::Importer;
pub(crate) use crate::import::read_text;
pub use crate::import::report::{Effect, ImportOptions, ImportReport, SampleRecord};
use crate::store::Store;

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

pub(crate) enum ImportSource {
    /// A file, or a folder of them.
    Path(PathBuf),
    /// A download or a pipe, already saved, so that the database is not locked while it arrives.
    Received { name: String, file: File },
}

impl ImportSource {
    /// Reads a named pipe or a device to its end.
    pub fn at(path: &Path) -> Result<Self> {
        if !path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return Ok(Self::Path(path.to_owned()));
        }
        let name = path.display().to_string();
        Self::of_stream(&name, File::open(path).map_err(|error| Error::from(error).in_file(&name))?)
    }

    pub fn of_stream(name: &str, stream: impl Read) -> Result<Self> {
        let mut file = tempfile::tempfile()?;
        require_within(name, io::copy(&mut stream.take(MAX_FILE_BYTES + 1), &mut file)?, MAX_FILE_BYTES)?;
        file.rewind()?;
        Ok(Self::Received { name: name.to_owned(), file })
    }
}

impl Database {
    /// Loads a word list, or a folder of them. Bad records are counted and left out, and the
    /// listener hears of each. A file that cannot be read with confidence is refused whole.
    pub fn import(&self, path: impl AsRef<Path>) -> Result<ImportReport> {
        self.import_with(path, &ImportOptions::default())
    }

    /// Like [`Self::import`], with its guesses overruled or as a dry run.
    pub fn import_with(&self, path: impl AsRef<Path>, options: &ImportOptions) -> Result<ImportReport> {
        self.import_all(&[ImportSource::at(path.as_ref())?], options)
    }

    pub(crate) fn import_all(
        &self,
        sources: &[ImportSource],
        options: &ImportOptions,
    ) -> Result<ImportReport> {
        self.change_or_rehearse(options, |change| {
            let mut importer = Importer::new(change, &self.dictionary, options.clone())?;
            for source in sources {
                match source {
                    ImportSource::Path(path) => importer.path(path)?,
                    ImportSource::Received { name, file } => importer.received(name, file)?,
                }
            }
            Ok(importer.finish())
        })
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

    /// True once, in a database that was built from older lists than this release has.
    pub(crate) fn take_news_of_lists(&self) -> bool {
        let mut is_first_to_tell = false;
        let note =
            |store: &Store| built_in::note_edition_known(store).map(|is_new| is_first_to_tell = is_new);
        self.read(built_in::has_news).unwrap_or(false) && self.save_if_free(note) && is_first_to_tell
    }
}
