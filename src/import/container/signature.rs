//! Tells a binary format from its first bytes, including those that miti can only name.

use crate::error::{Error, Problem};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Signature {
    Text,
    Sqlite,
    /// Also the wrapping of a workbook or an Anki package.
    Zip,
    Gzip,
    /// Microsoft Office's format before 2007.
    OldOffice,
    Unreadable(Unreadable),
    /// Any other that is known, by its usual extension.
    Other(&'static str),
}

/// A format that miti does not read, and what to do about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Unreadable {
    pub what: &'static str,
    pub remedy: &'static str,
}

impl Unreadable {
    pub fn refuse(self, name: &str) -> Error {
        let problem = Problem::UnreadableFormat { name: name.to_owned(), format: self.what.to_owned() };
        Error::from(problem).with_hint(self.remedy)
    }
}

pub(super) const SAVE_AS_TEXT: &str = "save the list as plain text or CSV";
pub(super) const SAVE_AS_SHEET: &str = "save it as .xlsx or CSV";
const EXPORT: &str = "export it as text from the program that uses it";

const fn unreadable(what: &'static str, remedy: &'static str) -> Signature {
    Signature::Unreadable(Unreadable { what, remedy })
}

/// The formats that `infer` does not know, each with the offset of its mark.
const MARKS: [(usize, &[u8], Signature); 9] = [
    (0, b"\x40\x15\0\0", unreadable("a Sogou cell dictionary (.scel)", EXPORT)),
    (0, b"biptbdsw", unreadable("a Baidu dictionary (.bdict)", EXPORT)),
    (4, b"<\0D\0i\0c\0t\0", unreadable("an MDict dictionary (.mdx)", EXPORT)),
    (0, b"StarDict's dict", unreadable("a StarDict dictionary", EXPORT)),
    (4, b"Standard Jet DB", unreadable("an Access database", SAVE_AS_SHEET)),
    (4, b"Standard ACE DB", unreadable("an Access database", SAVE_AS_SHEET)),
    (0, b"PAR1", unreadable("a Parquet file", SAVE_AS_SHEET)),
    (0, b"PGDMP", unreadable("a PostgreSQL archive", "turn it into SQL with pg_restore")),
    (
        0,
        b"version https://git-lfs",
        unreadable("a Git LFS pointer", "fetch the file itself with `git lfs pull`"),
    ),
];

impl Signature {
    pub fn of(bytes: &[u8]) -> Self {
        const HEAD_BYTES: usize = 512;
        let head = &bytes[..bytes.len().min(HEAD_BYTES)];
        let has = |offset: usize, mark: &[u8]| head.get(offset..).is_some_and(|rest| rest.starts_with(mark));
        if let Some((_, _, found)) = MARKS.iter().find(|(offset, mark, _)| has(*offset, mark)) {
            return found.clone();
        }
        match infer::get(head).map(|kind| kind.extension()) {
            _ if infer::archive::is_zip(head) => Self::Zip,
            Some("gz") => Self::Gzip,
            Some("sqlite") => Self::Sqlite,
            Some("doc" | "xls" | "ppt" | "msi") => Self::OldOffice,
            // A mark as short as BM or MZ may also start a line of text.
            Some(other) if head.contains(&0) || matches!(other, "pdf" | "rtf" | "bz2") => Self::Other(other),
            _ => Self::Text,
        }
    }
}
