//! Writes a dictionary's idioms in the formats that other programs read.
//!
//! Keys beyond a format's own carry what it has no place for, so that a file imports back the same.

use std::io::Write;

use rusqlite::{Row, params};
use serde_json::{Map, Value, json};

use super::audit::Origin;
use super::claim::Meaning;
use super::derived;
use super::find::PLACE_IN_FILES;
use super::idiom::Idiom;
use super::link::LinkRule;
use super::named::Dictionary;
use super::tags::{TagKind, Tags};
use crate::error::Result;
use crate::reading::Word;
use crate::store::query::json_of;
use crate::text::{is_placeholder, printable_json, with_formula_guard};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    serde::Deserialize,
    strum::VariantArray,
    strum::EnumMessage,
    strum::IntoStaticStr,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum DictFormat {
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
const CSV_COLUMNS: [&str; 15] = [
    "word", "pinyin", "frequency", "explanation", "derivation", "example", "first", "last", "trusted",
    "english", "similar", "opposite", "traditional", "sentiment", "themes",
];

impl Dictionary<'_> {
    /// Returns how many idioms it wrote.
    pub fn export(&self, format: DictFormat, mut output: impl Write) -> Result<usize> {
        if format == DictFormat::Csv {
            let mut writer = csv::Writer::from_writer(output);
            writer.write_record(CSV_COLUMNS)?;
            let count = self.each_record(format, |record| {
                Ok(writer.write_record(CSV_COLUMNS.map(|column| cell(record.get(column))))?)
            })?;
            writer.flush()?;
            return Ok(count);
        }
        let is_keyed = format != DictFormat::Xinhua;
        write!(output, "{}", if is_keyed { '{' } else { '[' })?;
        let mut separator = "";
        let count = self.each_record(format, |record| {
            let key =
                if is_keyed { format!("{}: ", printable_json(&record["word"])?) } else { String::new() };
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
        format: DictFormat,
        mut write: impl FnMut(Map<String, Value>) -> Result<()>,
    ) -> Result<usize> {
        let mut statement = self.store.prepare(&format!(
            "SELECT {}, {} FROM idiom JOIN (SELECT word AS own, {1} FROM idioms WHERE dict = ?2) ON own = word
             WHERE dictionary_id = ?1 ORDER BY {} word",
            Idiom::COLUMNS,
            Meaning::COLUMNS,
            if self.keeps_order_of_files()? { format!("{PLACE_IN_FILES},") } else { String::new() },
        ))?;
        let mut rows = statement.query(params![self.id, self.name])?;
        let mut count = 0;
        while let Some(row) = rows.next()? {
            write(match Idiom::from_row(row).and_then(|idiom| Ok((idiom, Meaning::from_row(row)?))) {
                Ok((idiom, meaning)) => record(format, &idiom, meaning, self.tags(&idiom.word)?),
                Err(_) => {
                    self.warn_of_broken_row(row, "was written as it stands");
                    as_it_stands(row)?
                }
            })?;
            count += 1;
        }
        Ok(count)
    }
}

/// A row that plain SQL has broken is no idiom, but an export must not lose it.
fn as_it_stands(row: &Row<'_>) -> Result<Map<String, Value>> {
    let columns = ["word", "pinyin", "frequency", "explanation", "derivation", "example", "english"];
    columns.into_iter().map(|name| Ok((name.to_owned(), json_of(&row.get_ref(name)?)))).collect()
}

fn record(format: DictFormat, idiom: &Idiom, meaning: Meaning, tags: Tags) -> Map<String, Value> {
    let Idiom { word, reading, source, .. } = idiom;
    let is_verbatim = meaning.texts().into_iter().flatten().any(|text| is_placeholder(text));
    let none = (matches!(format, DictFormat::Xinhua | DictFormat::Wordle) && !is_verbatim).then_some("无");
    let text = |text: &Option<String>| json!(text.as_deref().or(none));
    let listed = |kind| json!(Some(tags.values(kind)).filter(|values| !values.is_empty()));
    let is_other_spelling = |form: &Word| form != word && form.len() == word.len();
    let mut fields = Vec::new();
    if format == DictFormat::Contest || idiom.given_links().is_some() {
        let ends = derived::ends(idiom, LinkRule::Sound);
        fields.extend([("first", json!(ends.head)), ("last", json!(ends.tail))]);
    }
    fields.push(("word", json!(word)));
    if format == DictFormat::Wordle {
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
        ("similar", listed(TagKind::Similar)),
        ("opposite", listed(TagKind::Opposite)),
        ("sentiment", json!(meaning.sentiment)),
        ("themes", listed(TagKind::Theme)),
        ("verbatim", json!(is_verbatim.then_some(true))),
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
        None | Some(Value::Null) => String::new(),
        Some(other) => other.to_string(),
    }
}
