//! Importing, exporting and changing dictionaries.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::database::Database;
use crate::dictionary::change::Editor;
use crate::dictionary::entry::Pinyin;
use crate::dictionary::export::Format;
use crate::dictionary::import::{ImportReport, Importer, Options};
use crate::dictionary::spool::spool_if_stream;
use crate::dictionary::{Override, seed};
use crate::error::Result;
use crate::reading::{Reading, Word};
use crate::store::Store;

pub(crate) enum ImportSource {
    /// A file, or a folder of them.
    Path(PathBuf),
    /// A download or a pipe, already saved, so that the database is not locked while it arrives.
    Received { name: String, file: File },
}

impl ImportSource {
    /// Reads a named pipe to its end.
    pub fn at(path: &Path) -> Result<Self> {
        Ok(match spool_if_stream(path)? {
            Some(file) => Self::Received { name: path.display().to_string(), file },
            None => Self::Path(path.to_owned()),
        })
    }
}

/// How a word stands after a change.
#[derive(Serialize)]
pub(crate) struct EditedWord {
    pub word: Word,
    /// `None` if it is not in the dictionary now.
    pub pinyin: Option<Pinyin>,
}

impl Database {
    /// Loads a word list, or a folder of them. Bad records are counted and left out, and the
    /// listener hears of each.
    pub fn import(&self, path: impl AsRef<Path>) -> Result<ImportReport> {
        self.import_all(&[ImportSource::at(path.as_ref())?], Options::default())
    }

    pub(crate) fn import_all(&self, sources: &[ImportSource], options: Options) -> Result<ImportReport> {
        self.change(|change| {
            let mut importer = Importer::new(change, &self.dictionary, options)?;
            for source in sources {
                match source {
                    ImportSource::Path(path) => importer.path(path)?,
                    ImportSource::Received { name, file } => importer.stream(name, file)?,
                }
            }
            Ok(importer.finish())
        })
    }

    pub(crate) fn import_built_in(&self) -> Result<ImportReport> {
        self.change(|change| seed::import_built_in(change, &self.dictionary))
    }

    /// True once, in a database that was built from older lists than this release has.
    pub(crate) fn take_news_of_lists(&self) -> bool {
        let mut is_first_to_tell = false;
        let note = |store: &Store| seed::note_edition_known(store).map(|is_new| is_first_to_tell = is_new);
        self.read(seed::has_news).unwrap_or(false) && self.save_if_free(note) && is_first_to_tell
    }

    /// Fails if no change could be saved, so that a caller need not fetch files in vain.
    pub(crate) fn require_writable(&self) -> Result<()> {
        self.writable().map(drop)
    }

    pub(crate) fn require_dictionary(&self) -> Result<()> {
        self.read_dictionary(|_, _| Ok(()))
    }

    /// Returns how many idioms it wrote.
    pub(crate) fn export(&self, format: Format, mut output: impl Write) -> Result<usize> {
        self.read_dictionary(|dictionary, _| dictionary.export(format, &mut output))
    }

    pub(crate) fn remove_dictionary(&self) -> Result<()> {
        self.change(|change| change.remove(&self.dictionary))
    }

    /// Adds a word, or sets the reading or meaning of a listed one.
    pub(crate) fn set_word(
        &self,
        word: &str,
        pinyin: Option<&str>,
        meaning: Option<String>,
    ) -> Result<EditedWord> {
        let word: Word = word.parse()?;
        let reading = pinyin.map(|pinyin| Reading::of(&word, pinyin)).transpose()?;
        self.change(|change| {
            let dictionary = change.open(&self.dictionary)?;
            let word = dictionary.stored_form(&word)?.or(dictionary.overridden_form(&word)?).unwrap_or(word);
            dictionary.set_word(&word, reading, meaning)?;
            edited(&dictionary, word)
        })
    }

    pub(crate) fn remove_word(&self, word: &str) -> Result<EditedWord> {
        let word: Word = word.parse()?;
        let removed = self.change(|change| change.open(&self.dictionary)?.remove_word(&word))?;
        removed.map(|word| EditedWord { word, pinyin: None }).ok_or_else(|| self.unknown_word(&word))
    }

    pub(crate) fn reset_word(&self, word: &str) -> Result<EditedWord> {
        let word: Word = word.parse()?;
        self.change(|change| {
            let dictionary = change.open(&self.dictionary)?;
            let word = dictionary.overridden_form(&word)?.unwrap_or(word);
            dictionary.reset_word(&word)?;
            edited(&dictionary, word)
        })
    }

    pub(crate) fn overrides(&self) -> Result<Vec<Override>> {
        self.read_dictionary(|dictionary, _| dictionary.overrides())
    }
}

fn edited(dictionary: &Editor<'_>, word: Word) -> Result<EditedWord> {
    let entry = dictionary.entry(&word)?.filter(|entry| entry.word == word);
    Ok(EditedWord { word, pinyin: entry.map(|entry| entry.pinyin) })
}
