//! Hands a file to the reader of its kind.

use std::io::Cursor;
use std::path::Path;

use super::delimited::{self, Separator};
use super::signature::{SAVE_AS_TEXT, Signature, Unreadable};
use super::{anki, dictionaries, dump, json, runs, sqlite, typed, workbook};
use crate::error::{Error, Problem, Result};
use crate::import::decode::{Encoding, decode, with_plain_line_ends};
use crate::import::grid::Grid;

/// A file that is no archive.
pub(in crate::import) struct Input<'a> {
    pub name: String,
    /// Where it lies, if it is a file with a name.
    pub path: Option<&'a Path>,
    pub bytes: Vec<u8>,
}

pub(in crate::import) enum Contents {
    Grids(Vec<Grid>),
    /// Text that does not say how it is to be cut.
    Plain(String),
}

/// One way to cut plain text.
#[derive(Clone, Copy)]
pub(in crate::import) enum Cut {
    Delimited(Separator),
    /// A word a line, with whatever is said of it.
    Typed,
    /// Nothing but words, any number on a line.
    Runs,
}

impl Cut {
    /// Those that are worth trying. Of two that score alike, the earlier is taken.
    pub fn all_for(text: &str) -> impl Iterator<Item = Self> {
        let marks = Separator::MARKS.into_iter().filter(|mark| text.contains(mark)).map(Separator::Mark);
        let spaces = [Separator::WideSpaces, Separator::Spaces].map(Self::Delimited);
        marks.map(Self::Delimited).chain([Self::Typed, Self::Runs]).chain(spaces)
    }

    /// `width` is how many columns the user has named.
    pub fn apply(self, file: &str, text: &str, width: Option<usize>) -> Result<Grid> {
        match self {
            Self::Delimited(separator) => delimited::read(file, text, separator, width),
            Self::Typed => typed::read(file, text),
            Self::Runs => runs::read(file, text),
        }
    }
}

/// Also returns the encoding, if the file is text.
pub(in crate::import) fn open(
    Input { name, path, bytes }: Input<'_>,
    encoding: Option<Encoding>,
) -> Result<(Contents, Option<Encoding>)> {
    let grids = match Signature::of(&bytes) {
        Signature::Text => {
            let (text, encoding) = decode(&name, bytes, encoding)?;
            return Ok((of_text(&name, with_plain_line_ends(text))?, Some(encoding)));
        }
        Signature::Sqlite => sqlite::read(&name, path, &bytes)?,
        Signature::Zip if workbook::is_workbook(&bytes) => workbook::read(&name, Cursor::new(&bytes))?,
        Signature::OldOffice => workbook::read_old(&name, Cursor::new(&bytes))?,
        Signature::Zip | Signature::Gzip => {
            return Err(
                Unreadable { what: "an archive within an archive", remedy: "unpack it first" }.refuse(&name)
            );
        }
        Signature::Other(extension) => {
            let problem = Problem::UnreadableFormat { name, format: format!("a .{extension} file") };
            return Err(Error::from(problem)
                .with_hint("unpack it if it is an archive, or save the list as text or CSV"));
        }
        Signature::Unreadable(format) => return Err(format.refuse(&name)),
    };
    Ok((Contents::Grids(grids), None))
}

fn of_text(file: &str, text: String) -> Result<Contents> {
    if let Some(markup) = markup(&text) {
        return Err(markup.refuse(file));
    }
    let readers = [anki::read, json::read, dump::read, dictionaries::read_rime, dictionaries::read_cedict];
    match readers.iter().find_map(|read| read(file, &text)) {
        Some(grids) => grids.map(Contents::Grids),
        None => Ok(Contents::Plain(text)),
    }
}

/// A note of Anki's may open with a tag too, but has a tab on that line.
fn markup(text: &str) -> Option<Unreadable> {
    let first_line = text.trim_start().strip_prefix('<')?.lines().next()?.to_lowercase();
    let is_page = ["!doctype html", "html"].iter().any(|start| first_line.starts_with(start));
    if !is_page
        && (first_line.contains('\t') || !first_line.starts_with(|next: char| next.is_ascii_graphic()))
    {
        return None;
    }
    Some(if first_line.starts_with("?xml") && !text.contains("<html") {
        Unreadable { what: "an XML document", remedy: SAVE_AS_TEXT }
    } else {
        Unreadable {
            what: "a web page (HTML)",
            remedy: "the download may have been blocked; save the raw file, not its page",
        }
    })
}
