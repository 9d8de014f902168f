//! Writes a dictionary's idioms in the formats that other programs read.
//!
//! Keys beyond a format's own carry what it has no place for, so that a file imports back the same.

use std::io::Write;

use serde_json::{Map, Value, json};

use super::audit::Origin;
use super::catalogue::Dictionary;
use super::derived;
use super::idiom::{Idiom, Meaning};
use super::link::LinkRule;
use super::related::Related;
use crate::error::Result;
use crate::reading::Word;
use crate::text::{printable_json, with_formula_guard};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::EnumMessage, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Format {
    /// chinese-xinhua's idiom.json
    Xinhua,
    /// The solitaire contest's idiom.json
    Contest,
    /// The original Wordle solver's idioms_data.json
    Wordle,
    /// CSV with a header
    Csv,
}

#[rustfmt::skip]
const CSV_COLUMNS: [&str; 13] = [
    "word", "pinyin", "frequency", "explanation", "derivation", "example", "first", "last", "trusted",
    "english", "similar", "opposite", "traditional",
];

impl Dictionary<'_> {
    /// Returns how many idioms it wrote.
    pub fn export(&self, format: Format, mut output: impl Write) -> Result<usize> {
        if format == Format::Csv {
            let mut writer = csv::Writer::from_writer(output);
            writer.write_record(CSV_COLUMNS)?;
            let count = self.each_record(format, |_, record| {
                Ok(writer.write_record(CSV_COLUMNS.map(|column| cell(record.get(column))))?)
            })?;
            writer.flush()?;
            return Ok(count);
        }
        let is_keyed = format != Format::Xinhua;
        write!(output, "{}", if is_keyed { '{' } else { '[' })?;
        let mut separator = "";
        let count = self.each_record(format, |idiom, record| {
            let key = if is_keyed { format!("\"{}\": ", idiom.word) } else { String::new() };
            write!(output, "{separator}\n{key}{}", printable_json(&record)?)?;
            separator = ",";
            Ok(())
        })?;
        writeln!(output, "\n{}", if is_keyed { '}' } else { ']' })?;
        output.flush()?;
        Ok(count)
    }

    fn each_record(
        &self,
        format: Format,
        mut write: impl FnMut(&Idiom, Map<String, Value>) -> Result<()>,
    ) -> Result<usize> {
        let mut statement = self.store.prepare(&format!(
            "SELECT {}, explanation, english, derivation, example FROM idiom LEFT JOIN meaning ON idiom_id = id
             WHERE dictionary_id = ? ORDER BY word",
            Idiom::COLUMNS
        ))?;
        let mut rows = statement.query([self.id])?;
        let mut count = 0;
        while let Some(row) = rows.next()? {
            let meaning = Meaning::from_row(row)?;
            // A row that plain SQL has broken is no idiom; the check of the database reports it.
            let Ok(idiom) = Idiom::from_row(row) else { continue };
            write(&idiom, record(format, &idiom, meaning, self.related(&idiom.word)?))?;
            count += 1;
        }
        Ok(count)
    }
}

fn record(format: Format, idiom: &Idiom, meaning: Meaning, related: Related) -> Map<String, Value> {
    let Idiom { word, reading, source, .. } = idiom;
    let none = matches!(format, Format::Xinhua | Format::Wordle).then_some("无");
    let text = |text: &Option<String>| json!(text.as_deref().or(none));
    let listed = |words: Vec<Word>| if words.is_empty() { Value::Null } else { json!(words) };
    let is_other_spelling = |form: &Word| form != word && form.len() == word.len();
    let mut fields = Vec::new();
    if format == Format::Contest || idiom.given_links().is_some() {
        let ends = derived::ends(idiom, LinkRule::Sound);
        fields.extend([("first", json!(ends.head)), ("last", json!(ends.tail))]);
    }
    fields.push(("word", json!(word)));
    if format == Format::Wordle {
        let pinyin: Vec<String> = reading
            .iter()
            .map(|syllable| format!("{}{}", syllable.marked(), syllable.tone.number()))
            .collect();
        let characters =
            (1..).zip(word.chars().zip(reading.iter())).map(|(position, (character, syllable))| {
                json!({
                    "char": character,
                    "initial": syllable.sound.initial().as_str(),
                    "final": syllable.sound.written_final().as_str(),
                    "tone": syllable.tone.number(),
                    "position": position,
                })
            });
        fields.extend([
            ("pinyin", json!(pinyin.join(" "))),
            ("pinyin_initials", json!(reading.abbreviation())),
            ("characters", characters.collect()),
            ("source", text(&meaning.derivation)),
        ]);
    } else {
        fields.extend([
            ("pinyin", json!(reading)),
            ("abbreviation", json!(reading.abbreviation())),
            ("derivation", text(&meaning.derivation)),
        ]);
    }
    fields.extend([
        ("explanation", text(&meaning.explanation)),
        ("example", text(&meaning.example)),
        ("frequency", json!(source.frequency)),
        ("trusted", json!((idiom.origin == Origin::User).then_some(true))),
        ("english", json!(meaning.english)),
        ("similar", listed(related.similar)),
        ("opposite", listed(related.opposite)),
        (
            "traditional",
            json!(source.word.iter().filter_map(|written| written.parse().ok()).find(is_other_spelling)),
        ),
    ]);
    fields
        .into_iter()
        .filter(|(_, value)| !value.is_null())
        .map(|(key, value)| (key.to_owned(), value))
        .collect()
}

fn cell(value: Option<&Value>) -> String {
    match value {
        Some(Value::String(text)) => with_formula_guard(text).into_owned(),
        Some(Value::Array(words)) => words.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("、"),
        Some(other) => other.to_string(),
        None => String::new(),
    }
}
