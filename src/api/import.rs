//! Importing word lists.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::connections;
use super::database::Database;
use crate::dictionary::change::Change;
pub use crate::dictionary::format::{ColumnReading, Columns, Container, Encoding, Field, TableReading};
use crate::dictionary::import::Importer;
pub use crate::dictionary::import_report::{Effect, ImportOptions, ImportReport, SampleRecord};
use crate::dictionary::seed;
use crate::dictionary::spool::spool_if_stream;
use crate::error::Result;
use crate::store::Store;

pub(crate) enum ImportSource {
    /// A file, or a folder of them.
    Path(PathBuf),
    /// A download or a pipe, already saved, so that the database is not locked while it arrives.
    Received { name: String, file: File },
}

impl ImportSource {
    /// Reads a named pipe to its end.
    pub fn at(path: &Path, encoding: Option<Encoding>) -> Result<Self> {
        Ok(match spool_if_stream(path, encoding)? {
            Some(file) => Self::Received { name: path.display().to_string(), file },
            None => Self::Path(path.to_owned()),
        })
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
        self.import_all(&[ImportSource::at(path.as_ref(), options.encoding)?], options)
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
        self.change_or_rehearse(options, |change| seed::import_built_in(change, &self.dictionary))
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
        let note = |store: &Store| seed::note_edition_known(store).map(|is_new| is_first_to_tell = is_new);
        self.read(seed::has_news).unwrap_or(false) && self.save_if_free(note) && is_first_to_tell
    }
}
