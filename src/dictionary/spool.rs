//! Saves a stream to a temporary file, so that a slow pipe does not keep the database locked.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use super::format::{Encoding, check_stream};
use crate::error::{Error, Result};

/// The stream is parsed as it arrives, so one that breaks a limit is refused without being stored whole.
pub(crate) fn spool(name: &str, input: impl Read, encoding: Option<Encoding>) -> Result<File> {
    let mut tee = Tee { input, copy: tempfile::tempfile()? };
    check_stream(name, &mut tee, encoding)?;
    tee.copy.rewind()?;
    Ok(tee.copy)
}

/// Spools a named pipe or a device. `None` for anything else.
pub(crate) fn spool_if_stream(path: &Path, encoding: Option<Encoding>) -> Result<Option<File>> {
    if !fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Ok(None);
    }
    let name = path.display().to_string();
    spool(&name, File::open(path).map_err(|error| Error::from(error).in_file(&name))?, encoding).map(Some)
}

/// Copies all that is read from it.
struct Tee<R> {
    input: R,
    copy: File,
}

impl<R: Read> Read for Tee<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.copy.write_all(&buffer[..length])?;
        Ok(length)
    }
}
