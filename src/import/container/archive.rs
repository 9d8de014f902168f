//! Unpacks gzip and zip archives, and Anki's packages.
//!
//! The sizes that an archive declares may be false, so the bytes are counted as they come out.

use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use ruzstd::decoding::StreamingDecoder;
use zip::ZipArchive;

use super::signature::{SAVE_AS_SHEET, SAVE_AS_TEXT, Signature, Unreadable};
use crate::error::{Error, Result};
use crate::import::limits::{MAX_UNPACKED_BYTES, MIB, damaged, require_few_tables};

const LIST_EXTENSIONS: &str =
    "csv json jsonl ndjson tsv txt u8 dict.yaml sql xlsx xls db sqlite sqlite3 apkg";
pub(super) const WORKBOOK_PART: &str = "xl/workbook.xml";
/// The newest first: beside it, a package has a collection for older programs with only a notice in it.
const ANKI_COLLECTIONS: [&str; 3] = ["collection.anki21b", "collection.anki21", "collection.anki2"];

/// Formats that are zip archives inside, each with a part that only it has.
const DOCUMENTS: [(&str, Unreadable); 5] = [
    ("word/document.xml", Unreadable { what: "a Word document", remedy: SAVE_AS_TEXT }),
    ("ppt/presentation.xml", Unreadable { what: "a PowerPoint presentation", remedy: SAVE_AS_TEXT }),
    ("xl/workbook.bin", Unreadable { what: "a binary Excel workbook (.xlsb)", remedy: SAVE_AS_SHEET }),
    ("content.xml", Unreadable { what: "an OpenDocument file", remedy: SAVE_AS_SHEET }),
    ("META-INF/container.xml", Unreadable { what: "an EPUB book", remedy: SAVE_AS_TEXT }),
];

/// Whether a file in a folder or an archive is worth looking into.
pub(in crate::import) fn has_list_extension(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let has = |extension: &str| name.strip_suffix(extension).is_some_and(|stem| stem.ends_with('.'));
    !name.starts_with(['.', '~']) && LIST_EXTENSIONS.split(' ').any(has)
}

/// Each file with its name.
type Files = Vec<(String, Vec<u8>)>;

/// The files in an archive that may be lists. `None` for anything but an archive.
pub(in crate::import) fn unpack(name: &str, bytes: &[u8]) -> Result<Option<Files>> {
    let mut allowance = Allowance::new(name);
    match Signature::of(bytes) {
        Signature::Gzip => Ok(Some(vec![(name.to_owned(), allowance.save(MultiGzDecoder::new(bytes))?)])),
        Signature::Zip => unzip(name, bytes, allowance),
        _ => Ok(None),
    }
}

fn unzip(name: &str, bytes: &[u8], mut allowance: Allowance<'_>) -> Result<Option<Files>> {
    let mut archive = open_zip(name, bytes)?;
    let has = |part: &str| archive.index_for_name(part).is_some();
    if has(WORKBOOK_PART) {
        return Ok(None);
    }
    if let Some((_, document)) = DOCUMENTS.iter().find(|(part, _)| has(part)) {
        return Err(document.refuse(name));
    }
    if let Some(collection) = ANKI_COLLECTIONS.into_iter().find(|part| has(part)) {
        let packed = archive.by_name(collection).map_err(|error| allowance.fault(error))?;
        let file = if collection == ANKI_COLLECTIONS[0] {
            allowance.save(StreamingDecoder::new(packed).map_err(|error| allowance.fault(error))?)?
        } else {
            allowance.save(packed)?
        };
        return Ok(Some(vec![(name.to_owned(), file)]));
    }
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| allowance.fault(error))?;
        let inner_name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if entry.is_file() && has_list_extension(Path::new(&inner_name)) {
            require_few_tables(name, files.len() + 1)?;
            allowance.expect(entry.size())?;
            files.push((format!("{name}/{inner_name}"), allowance.save(entry)?));
        }
    }
    Ok(Some(files))
}

pub(super) fn open_zip<'a>(name: &str, bytes: &'a [u8]) -> Result<ZipArchive<Cursor<&'a [u8]>>> {
    ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(name, "archive or workbook", error))
}

/// Unpacks a whole archive into nothing, to see that another library may safely do so.
pub(super) fn require_small(name: &str, bytes: &[u8]) -> Result<()> {
    let mut archive = open_zip(name, bytes)?;
    let mut allowance = Allowance::new(name);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| allowance.fault(error))?;
        allowance.expect(entry.size())?;
        allowance.copy(entry, io::sink())?;
    }
    Ok(())
}

/// How many more bytes may come out of an archive.
struct Allowance<'a> {
    name: &'a str,
    bytes_left: u64,
}

impl<'a> Allowance<'a> {
    fn new(name: &'a str) -> Self {
        Self { name, bytes_left: MAX_UNPACKED_BYTES }
    }

    fn expect(&self, bytes: u64) -> Result<()> {
        if bytes <= self.bytes_left {
            return Ok(());
        }
        let reason = format!("{} unpacks to more than {} MiB", self.name, MAX_UNPACKED_BYTES / MIB);
        Err(Error::too_large(reason).with_hint("unpack the list, or save it as CSV"))
    }

    fn copy(&mut self, packed: impl Read, mut output: impl Write) -> Result<()> {
        let length = io::copy(&mut packed.take(self.bytes_left + 1), &mut output)
            .map_err(|error| self.fault(error))?;
        self.expect(length).map(|()| self.bytes_left -= length)
    }

    fn save(&mut self, packed: impl Read) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.copy(packed, &mut bytes).map(|()| bytes)
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Error {
        Error::bad_file(format!("this archive cannot be unpacked ({cause})")).in_file(self.name)
    }
}
