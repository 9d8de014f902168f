//! What a row of the table is, and how a host runs one without knowing its types.
//!
//! A host reads a request into a [`Call`], asks what that costs, and runs it when it has room.

mod answer;
mod cost;
mod request;
mod row;
#[cfg(feature = "schema")]
mod schemas;

pub use answer::Document;
pub(crate) use answer::{APKG, DOCX, HTML, JSON, PNG, TEXT, XLSX};
pub use cost::Cost;
pub(super) use cost::{bulk, quick, search, write};
pub(super) use request::NoRequest;
pub use request::{FilePath, read_request};
pub use row::{Call, Operation, Reach};
