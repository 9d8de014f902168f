//! Files that the user names, in any usual encoding; `-` is standard input.

use std::fs::File;
use std::io;
use std::path::Path;
use std::str::FromStr;

use crate::api::import::{decode, read_bytes, read_text};
use crate::error::{Error, Result};
use crate::text::half_width;

pub fn read_file(path: &Path, max_bytes: u64) -> Result<String> {
    if path == "-" {
        return read_text("standard input", io::stdin(), max_bytes);
    }
    let file = File::open(path).map_err(|error| Error::from(error).in_file(path.display()))?;
    read_text(&path.display().to_string(), file, max_bytes)
}

/// A text with its line ends as they are, so that places in it are those of the file.
pub fn read_prose(path: &Path, max_bytes: u64) -> Result<String> {
    let name = if path == "-" { "standard input".to_owned() } else { path.display().to_string() };
    let input: Box<dyn io::Read> = match path == "-" {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(|error| Error::from(error).in_file(&name))?),
    };
    let bytes = read_bytes(&name, input, max_bytes)?;
    if let Some(kind) = infer::get(&bytes).filter(|kind| {
        kind.matcher_type() != infer::MatcherType::Text && (bytes.contains(&0) || kind.extension() == "pdf")
    }) {
        let reason = format!("{name} is a .{} file, not plain text", kind.extension());
        return Err(Error::bad_file(reason).with_hint("save it as plain text, or paste it into the page"));
    }
    Ok(decode(&name, bytes, None).map_err(|error| Error::bad_file(error).with_hint("save it as UTF-8"))?.0)
}

/// The items of a file that has one a line. Each is tried as a `T` here, where its line is known.
pub fn read_list<T: FromStr<Err = Error>>(path: &Path, max_bytes: u64) -> Result<Vec<String>> {
    let checked = |(number, line): (u64, &str)| match line.parse::<T>() {
        Ok(_) => Ok(line.to_owned()),
        Err(error) => Err(error.at_line(path.display(), number)),
    };
    listed_lines(&read_file(path, max_bytes)?).map(checked).collect()
}

/// The lines of a list that are neither blank nor comments, each with its number.
pub fn listed_lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

pub fn is_yes(line: &str) -> bool {
    ["y", "yes", "是", "好"].contains(&half_width(line).to_lowercase().as_str())
}
