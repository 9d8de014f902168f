//! Answers and files in the script and the language of whoever reads them.

use std::io::Write;

use serde::Serialize;
use serde_json::Value;

use super::database::Database;
use crate::dictionary::entry::Entry;
use crate::dictionary::transcribe::in_traditional;
use crate::error::Result;
use crate::language::Language;
use crate::sheet::{SheetFormat, write_records};

impl Language {
    /// The text as a reader of this language writes it. Idioms get their audited forms.
    pub(crate) fn in_own_script(self, text: &str) -> String {
        if self == Self::TraditionalChinese { in_traditional(text) } else { text.to_owned() }
    }

    /// Writes a file for a reader of this language: its header, and its idioms in their script.
    pub(crate) fn write_records(
        self,
        format: SheetFormat,
        columns: &[&str],
        records: impl IntoIterator<Item = Result<impl Serialize>>,
        output: impl Write,
    ) -> Result<usize> {
        // A card shows no header, and its styles go by the English names.
        let header: Vec<String> = columns
            .iter()
            .map(|name| if format == SheetFormat::Anki { (*name).to_owned() } else { self.column(name) })
            .collect();
        let records = records.into_iter().map(|record| {
            let mut record = serde_json::to_value(record?)?;
            record
                .get_mut("word")
                .into_iter()
                .filter(|_| self == Self::TraditionalChinese)
                .for_each(make_traditional);
            Ok(record)
        });
        write_records(format, &header, columns, records, output)
    }
}

impl Database {
    pub(super) fn in_script(&self, text: &str) -> String {
        self.language.in_own_script(text)
    }

    pub(super) fn text_in_script(&self, text: Option<String>) -> Option<String> {
        if self.language == Language::TraditionalChinese { text.as_deref().map(in_traditional) } else { text }
    }

    /// Its `word` stays as it is stored, since programs look it up again.
    pub(super) fn entry_in_script(&self, mut entry: Entry) -> Entry {
        let Entry { explanation, derivation, example, plain_meaning, plain_example, .. } = &mut entry;
        for text in [explanation, derivation, example, plain_meaning, plain_example] {
            *text = self.text_in_script(text.take());
        }
        entry
    }
}

/// Turns every text of an answer, its words too, but for what its caller wrote or named.
pub(super) fn make_traditional(answer: &mut Value) {
    const AS_GIVEN: [&str; 6] = ["written", "dict", "label", "value", "source", "name"];
    match answer {
        Value::String(text) => *text = in_traditional(text),
        Value::Array(tiles) if tiles.iter().all(|tile| tile["parts"].is_array()) => {
            make_tiles_traditional(tiles)
        }
        Value::Array(items) => items.iter_mut().for_each(make_traditional),
        Value::Object(members) => members
            .iter_mut()
            .filter(|(key, _)| !AS_GIVEN.contains(&key.as_str()))
            .for_each(|(_, value)| make_traditional(value)),
        _ => {}
    }
}

/// Which form a character takes depends on the others of its word.
fn make_tiles_traditional(tiles: &mut [Value]) {
    let word = in_traditional(&String::from_iter(tiles.iter().filter_map(|tile| tile["char"].as_str())));
    for (tile, character) in tiles.iter_mut().zip(word.chars()) {
        tile["char"] = character.to_string().into();
        for part in
            tile["parts"].as_array_mut().into_iter().flatten().filter(|part| part["channel"] == "char")
        {
            part["text"] = character.to_string().into();
        }
    }
}
