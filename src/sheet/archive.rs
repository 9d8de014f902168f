//! The ZIP archive that a Word file or an Anki package is.

use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::error::Result;

pub(crate) fn write_zip(files: &[(&str, impl AsRef<[u8]>)], mut output: impl Write) -> Result<()> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name, SimpleFileOptions::default()).map_err(io::Error::from)?;
        archive.write_all(content.as_ref())?;
    }
    Ok(output.write_all(archive.finish().map_err(io::Error::from)?.get_ref())?)
}
