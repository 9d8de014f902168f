//! Tells a binary format from its first bytes, including those that miti can only name.

use std::io::{self, Read};

use crate::error::{Error, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::dictionary::format) enum Signature {
    Text,
    Sqlite,
    /// Also the wrapping of a workbook or an Anki package.
    Zip,
    Gzip,
    /// Microsoft Office's format before 2007.
    OldOffice,
    Unreadable(Unreadable),
}

/// A format that miti does not read, and what to do about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::dictionary::format) struct Unreadable {
    pub what: &'static str,
    pub remedy: &'static str,
}

impl Unreadable {
    pub fn refuse(self, name: &str) -> Error {
        let problem = Problem::UnreadableFormat { name: name.to_owned(), format: self.what };
        Error::from(problem).with_hint(self.remedy)
    }
}

pub(super) const SAVE_AS_TEXT: &str = "save the list as plain text or CSV";
pub(super) const SAVE_AS_SHEET: &str = "save it as .xlsx or CSV";
const UNPACK: &str = "unpack it, and import the list inside";
const EXPORT: &str = "export it as text from the program that uses it";

const fn unreadable(what: &'static str, remedy: &'static str) -> Signature {
    Signature::Unreadable(Unreadable { what, remedy })
}

/// Each mark with its offset in the file.
const MARKS: [(usize, &[u8], Signature); 24] = [
    (0, b"SQLite format 3\0", Signature::Sqlite),
    (0, b"PK\x03\x04", Signature::Zip),
    (0, b"PK\x05\x06", Signature::Zip),
    (0, b"\x1f\x8b", Signature::Gzip),
    (0, b"\xd0\xcf\x11\xe0", Signature::OldOffice),
    (0, b"%PDF-", unreadable("a PDF document", SAVE_AS_TEXT)),
    (0, b"{\\rtf", unreadable("an RTF document", SAVE_AS_TEXT)),
    (0, b"\x40\x15\0\0", unreadable("a Sogou cell dictionary (.scel)", EXPORT)),
    (0, b"biptbdsw", unreadable("a Baidu dictionary (.bdict)", EXPORT)),
    (4, b"<\0D\0i\0c\0t\0", unreadable("an MDict dictionary (.mdx)", EXPORT)),
    (0, b"StarDict's dict", unreadable("a StarDict dictionary", EXPORT)),
    (4, b"Standard Jet DB", unreadable("an Access database", SAVE_AS_SHEET)),
    (4, b"Standard ACE DB", unreadable("an Access database", SAVE_AS_SHEET)),
    (0, b"PAR1", unreadable("a Parquet file", SAVE_AS_SHEET)),
    (0, b"PGDMP", unreadable("a PostgreSQL archive", "turn it into SQL with pg_restore")),
    (0, b"Rar!\x1a", unreadable("a RAR archive", UNPACK)),
    (0, b"7z\xbc\xaf", unreadable("a 7-Zip archive", UNPACK)),
    (4, b"1AY&SY", unreadable("a bzip2 archive", UNPACK)),
    (0, b"\xfd7zXZ", unreadable("an xz archive", UNPACK)),
    (0, b"\x28\xb5\x2f\xfd", unreadable("a Zstandard archive", UNPACK)),
    (257, b"ustar", unreadable("a tar archive", UNPACK)),
    (0, b"\x89PNG", unreadable("a PNG image", SAVE_AS_TEXT)),
    (0, b"\xff\xd8\xff", unreadable("a JPEG image", SAVE_AS_TEXT)),
    (
        0,
        b"version https://git-lfs",
        unreadable("a Git LFS pointer", "fetch the file itself with `git lfs pull`"),
    ),
];

impl Signature {
    /// Enough of a file's start for [`Self::of`].
    pub fn head_of(input: &mut impl Read) -> io::Result<Vec<u8>> {
        const HEAD_BYTES: u64 = 512;
        let mut head = Vec::new();
        input.take(HEAD_BYTES).read_to_end(&mut head)?;
        Ok(head)
    }

    pub fn of(head: &[u8]) -> Self {
        let has = |offset: usize, mark: &[u8]| head.get(offset..).is_some_and(|rest| rest.starts_with(mark));
        MARKS.iter().find(|(offset, mark, _)| has(*offset, mark)).map_or(Self::Text, |(_, _, found)| *found)
    }
}
