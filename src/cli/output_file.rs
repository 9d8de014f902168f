//! The file of `--output`. It is written as a draft beside its place, and moved there when whole.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::api::Database;
use crate::error::{Error, Result};

pub struct OutputFile {
    /// As the user wrote it.
    given: PathBuf,
    /// With links followed.
    place: PathBuf,
}

impl OutputFile {
    /// Refuses a path that cannot or must not be written, before any work is done.
    pub fn new(path: &Path, database: &Database) -> Result<Self> {
        let place = resolve(path).map_err(|error| Error::from(error).in_file(path.display()))?;
        if database.is_own_file(&place)? || (place.exists() && !place.is_file()) {
            let error = Error::usage("this is the database itself, or not a file");
            return Err(error.with_hint("choose another --output").in_file(path.display()));
        }
        Ok(Self { given: path.to_owned(), place })
    }

    pub fn path(&self) -> &Path {
        &self.given
    }

    /// If `write` fails, whatever was at the path stays as it was.
    pub fn replace<T>(&self, write: impl FnOnce(&File) -> Result<T>) -> Result<T> {
        let draft = self.draft().map_err(|error| self.blame(error))?;
        let written = write(draft.as_file())?;
        draft.persist(&self.place).map_err(|error| self.blame_replacing(error.into()))?;
        Ok(written)
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.place.parent().unwrap_or(&self.place);
        // Made as any new file is, since a temporary one is for its owner's eyes alone.
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Ok(existing) = self.place.metadata() {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(draft)
    }

    /// Windows does not replace a file that Excel, say, has open, and says only that access is denied.
    fn blame_replacing(&self, error: io::Error) -> Error {
        let error = self.blame(error);
        if cfg!(windows) && self.place.exists() {
            error.with_hint("close the file if another program has it open")
        } else {
            error
        }
    }

    fn blame(&self, error: io::Error) -> Error {
        Error::from(error).in_file(self.given.display())
    }
}

/// The file need not exist, but its folder must.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|missing| {
        let absolute = std::path::absolute(path)?;
        let (folder, name) = absolute.parent().zip(absolute.file_name()).ok_or(missing)?;
        Ok(folder.canonicalize()?.join(name))
    })
}
