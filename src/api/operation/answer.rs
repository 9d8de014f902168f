//! An answer is typed data, which is written as JSON, or a file.

use std::io::Write;

use serde::Serialize;

use crate::error::Result;

pub(crate) const JSON: &str = "application/json";
pub(crate) const TEXT: &str = "text/plain; charset=utf-8";
pub(crate) const HTML: &str = "text/html; charset=utf-8";
pub(crate) const PNG: &str = "image/png";
pub(crate) const APKG: &str = "application/apkg";
pub(crate) const DOCX: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
pub(crate) const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/// A type that has a JSON schema, in a build that has schemas.
#[cfg(feature = "schema")]
pub(super) use schemars::JsonSchema as Described;
#[cfg(not(feature = "schema"))]
pub(in crate::api) trait Described {}
#[cfg(not(feature = "schema"))]
impl<T> Described for T {}

pub(in crate::api) trait Answer {
    /// Returns the media type of what it wrote.
    fn deliver(self, output: &mut dyn Write) -> Result<&'static str>;

    /// `None` for a file.
    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> Option<schemars::Schema>;
}

impl<T: Serialize + Described> Answer for T {
    fn deliver(self, output: &mut dyn Write) -> Result<&'static str> {
        serde_json::to_writer(output, &self)?;
        Ok(JSON)
    }

    #[cfg(feature = "schema")]
    fn schema(generator: &mut schemars::SchemaGenerator) -> Option<schemars::Schema> {
        Some(generator.subschema_for::<T>())
    }
}

type WriteRows = dyn FnOnce(&mut dyn Write) -> Result<usize> + Send;

/// A file that is made while it is written, so that it is never whole in memory.
pub struct Document {
    media_type: &'static str,
    write: Box<WriteRows>,
}

impl Document {
    pub(in crate::api) fn new(
        media_type: &'static str,
        write: impl FnOnce(&mut dyn Write) -> Result<usize> + Send + 'static,
    ) -> Self {
        Self { media_type, write: Box::new(write) }
    }

    /// Returns how many rows it has.
    pub fn write_to(self, mut output: impl Write) -> Result<usize> {
        (self.write)(&mut output)
    }
}

impl Answer for Document {
    fn deliver(self, output: &mut dyn Write) -> Result<&'static str> {
        (self.write)(output).map(|_| self.media_type)
    }

    #[cfg(feature = "schema")]
    fn schema(_: &mut schemars::SchemaGenerator) -> Option<schemars::Schema> {
        None
    }
}
