//! Tells a file's container from its content, and hands it to that container's reader.

use std::io::{Read, Seek};
use std::path::Path;

use super::signature::{SAVE_AS_TEXT, Signature, Unreadable};
use super::{anki, cedict, delimited, dump, excel, json, loose, riddles, rime, sqlite};
use crate::error::{Error, Problem, Result};
use crate::import::format::decode::Encoding;
use crate::import::format::decode::Text;
use crate::import::format::limits::MAX_FILE_BYTES;
use crate::import::format::table::Tables;

/// Returns the encoding, if the file is text.
pub(in crate::import::format) fn read(
    name: &str,
    path: Option<&Path>,
    input: &mut (impl Read + Seek),
    encoding: Option<Encoding>,
    tables: &mut dyn Tables,
) -> Result<Option<Encoding>> {
    let head = Signature::head_of(input).map_err(|error| Error::from(error).in_file(name))?;
    input.rewind()?;
    match Signature::of(&head) {
        Signature::Text => return read_text(name, input, encoding, tables).map(Some),
        Signature::Sqlite => sqlite::read(name, path, input, tables)?,
        Signature::Zip if excel::is_workbook(input) => excel::read(name, input, tables)?,
        Signature::OldOffice => excel::read_old(name, input, tables)?,
        Signature::Zip | Signature::Gzip => {
            return Err(
                Unreadable { what: "an archive within an archive", remedy: "unpack it first" }.refuse(name)
            );
        }
        Signature::Other(extension) => {
            let problem =
                Problem::UnreadableFormat { name: name.to_owned(), format: format!("a .{extension} file") };
            return Err(Error::from(problem)
                .with_hint("unpack it if it is an archive, or save the list as text or CSV"));
        }
        Signature::Unreadable(format) => return Err(format.refuse(name)),
    }
    Ok(None)
}

fn read_text(
    name: &str,
    input: impl Read,
    encoding: Option<Encoding>,
    tables: &mut dyn Tables,
) -> Result<Encoding> {
    let mut text = Text::new(name, input, MAX_FILE_BYTES, encoding)?;
    let preview = text.preview();
    if let Some(markup) = markup(preview) {
        return Err(markup.refuse(name));
    } else if let Some(start) = json::start(preview) {
        json::read(&mut text, start, tables)?;
    } else if dump::recognises(preview) {
        dump::read(&mut text, tables)?;
    } else if let Some(header) = rime::Header::of(preview) {
        rime::read(&mut text, header, tables)?;
    } else if cedict::recognises(preview) {
        cedict::read(&mut text, tables)?;
    } else if let Some(header) = anki::Header::of(preview) {
        anki::read(&mut text, header, tables)?;
    } else if let Some(separator) = delimited::separator(preview) {
        delimited::read(&mut text, separator, tables)?;
    } else if riddles::recognises(preview) {
        riddles::read(&mut text, tables)?;
    } else {
        loose::read(&mut text, tables)?;
    }
    Ok(text.encoding)
}

/// A note of Anki's may open with a tag too, but has a tab on that line.
fn markup(preview: &str) -> Option<Unreadable> {
    let first_line = preview.trim_start().lines().next()?.to_lowercase();
    let tag = first_line.strip_prefix('<')?;
    let is_page = ["!doctype html", "html"].iter().any(|start| tag.starts_with(start));
    if !is_page && (first_line.contains('\t') || !tag.starts_with(|next: char| next.is_ascii_graphic())) {
        return None;
    }
    Some(if tag.starts_with("?xml") && !preview.contains("<html") {
        Unreadable { what: "an XML document", remedy: SAVE_AS_TEXT }
    } else {
        Unreadable {
            what: "a web page (HTML)",
            remedy: "the download may have been blocked; save the raw file, not its page",
        }
    })
}
