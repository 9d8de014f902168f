//! Files that the user names, in any usual encoding; `-` is standard input.

use std::fs::File;
use std::io;
use std::path::Path;
use std::str::FromStr;

use crate::api::import::read_text;
use crate::error::{Error, Result};
use crate::text::half_width;

pub fn read_file(path: &Path, max_bytes: u64) -> Result<String> {
    if path == "-" {
        return read_text("standard input", io::stdin(), max_bytes);
    }
    let file = File::open(path).map_err(|error| Error::from(error).in_file(path.display()))?;
    read_text(&path.display().to_string(), file, max_bytes)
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
