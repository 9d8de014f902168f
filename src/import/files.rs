//! Finds the word lists in a path: a file, an archive or a folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::format::{self, Input};
use super::importer::Importer;
use crate::error::{Error, Result};

/// Where the checkouts of chinese-xinhua, chinese-dictionary and handle keep their lists.
#[rustfmt::skip]
const SUBFOLDERS: [&str; 9] = [
    "", "data", "src/data", "character", "idiom", "word", "data/character", "data/idiom", "data/word",
];

/// Whether a file must be a word list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expectation {
    Named,
    /// It lies among others, and is passed over if it is something else.
    Found,
}

impl Importer<'_> {
    pub fn path(&mut self, path: &Path) -> Result<()> {
        if !path.is_dir() {
            return self.open(path, Expectation::Named).map(drop);
        }
        let name = path.display().to_string();
        let mut has_list = false;
        for file in lists_in(path).map_err(|error| error.in_file(&name))? {
            has_list |= self.open(&file, Expectation::Found)?;
        }
        require_list(&name, has_list)
    }

    /// Loads a file that has no path.
    pub fn received(&mut self, name: &str, file: &File) -> Result<()> {
        self.file(Input { name, path: None, bytes: file }, Expectation::Named).map(drop)
    }

    /// Tells whether it was a word list, as do the two below.
    fn open(&mut self, path: &Path, expectation: Expectation) -> Result<bool> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Error::from(error).in_file(&name))?;
        format::require_within(&name, file.metadata()?.len(), format::MAX_FILE_BYTES)?;
        self.file(Input { name: &name, path: Some(path), bytes: &file }, expectation)
    }

    fn file(&mut self, input: Input<'_, &File>, expectation: Expectation) -> Result<bool> {
        let Some(files) = format::unpack(input.name, input.bytes)? else {
            return self.unpacked(input, expectation);
        };
        let expectation = if files.len() == 1 { expectation } else { Expectation::Found };
        let mut has_list = false;
        for (name, file) in &files {
            has_list |= self.unpacked(Input { name, path: None, bytes: file }, expectation)?;
        }
        require_list(input.name, has_list).map(|()| true)
    }

    fn unpacked(&mut self, input: Input<'_, &File>, expectation: Expectation) -> Result<bool> {
        if expectation == Expectation::Found && !format::is_word_list(input, &self.options.for_reading()) {
            self.warn(&Error::bad_file(format!("{} is not a word list; passed over", input.name)));
            return Ok(false);
        }
        self.list(input).map(|()| true)
    }
}

fn require_list(name: &str, has_list: bool) -> Result<()> {
    if has_list { Ok(()) } else { Err(Error::bad_file(format!("{name} has no word lists"))) }
}

fn lists_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in SUBFOLDERS.map(|subfolder| folder.join(subfolder)).iter().filter(|folder| folder.is_dir()) {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.is_file() && format::has_list_extension(&path) {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}
