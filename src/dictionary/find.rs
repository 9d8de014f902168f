//! Searches a dictionary without SQL.

use rusqlite::params;

use super::named::Dictionary;
use super::tier::Tier;
use crate::error::{Error, Result, quoted};
use crate::reading::{
    Final, Initial, PinyinPattern, Reading, Syllable, Tone, Word, is_han, simplified, zhuyin_as_pinyin,
};
use crate::text::half_width;

/// On `idiom`: where its word first stands in the dictionary's files. One that its user added comes last.
pub(super) const PLACE_IN_FILES: &str =
    "(SELECT min(c.id) FROM layer_claim c WHERE c.word = idiom.word AND c.dictionary_id = idiom.dictionary_id) NULLS LAST";

/// Room for the longest word in pinyin, with tones and spaces.
const MAX_PATTERN_LENGTH: usize = "zhuang1 ".len() * Word::MAX_LENGTH;

#[derive(Clone, Copy, Debug)]
enum Part {
    Initial(Initial),
    Final(Final),
    Tone(Tone),
}

/// A part that one syllable must have. It is written `POSITION=VALUE`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PartAt {
    /// From 1; from the end if negative.
    position: isize,
    part: Part,
}

impl PartAt {
    pub fn initial(text: &str) -> Result<Self> {
        Self::parse("initial", text, |value| Initial::parse(value).map(Part::Initial))
    }

    pub fn r#final(text: &str) -> Result<Self> {
        Self::parse("final", text, |value| Final::parse(&value.replace('ü', "v")).map(Part::Final))
    }

    pub fn tone(text: &str) -> Result<Self> {
        Self::parse("tone", text, |value| Tone::from_digit(value.parse().ok()?).map(Part::Tone))
    }

    fn parse(field: &'static str, text: &str, parse_part: fn(&str) -> Option<Part>) -> Result<Self> {
        let refused =
            |why: &str| Error::invalid_request(field, why).at(format!("the {field} {}", quoted(text)));
        let plain = half_width(text).to_lowercase();
        let (position, value) = plain
            .split_once(['=', ':'])
            .ok_or_else(|| refused("expected a position and a value, such as 1=zh"))?;
        let position = match position {
            "last" => Some(-1),
            number => number.parse().ok().filter(|position| *position != 0),
        };
        Ok(Self {
            position: position.ok_or_else(|| refused("a position is a number from 1, or `last`"))?,
            part: parse_part(value).ok_or_else(|| refused("pinyin has no such part"))?,
        })
    }

    fn holds(&self, syllables: &[Syllable]) -> bool {
        let place = if self.position < 0 {
            syllables.len().checked_add_signed(self.position)
        } else {
            self.position.unsigned_abs().checked_sub(1)
        };
        place.and_then(|place| syllables.get(place)).is_some_and(|syllable| match self.part {
            Part::Initial(initial) => syllable.sound.initial() == initial,
            Part::Final(wanted) => {
                [syllable.sound.written_final(), syllable.sound.spoken_final()].contains(&wanted)
            }
            Part::Tone(tone) => syllable.tone == tone,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Conditions<'a> {
    /// Characters with `?` and `*`, pinyin, zhuyin, or an abbreviation.
    pub pattern: Option<&'a str>,
    pub parts: Vec<PartAt>,
    /// Texts that the explanation must all contain.
    pub meaning: Vec<&'a str>,
    /// Each a value, or `NAME=VALUE`.
    pub labels: &'a [String],
    pub length: Option<u8>,
    pub tier: Option<Tier>,
}

impl Dictionary<'_> {
    /// The idioms that meet every condition, the commonest first. A misspelt one must be asked for whole.
    pub fn matches(&self, conditions: &Conditions<'_>) -> Result<Vec<String>> {
        let pattern = half_width(&zhuyin_as_pinyin(conditions.pattern.unwrap_or("*")));
        if pattern.chars().count() > MAX_PATTERN_LENGTH {
            return Err(Error::too_large(format!(
                "the pattern {} is longer than any idiom",
                quoted(&pattern)
            )));
        }
        let is_pinyin = pattern.contains(|character: char| character.is_alphabetic() && !is_han(character));
        if is_pinyin && pattern.contains(is_han) {
            let reason = format!("{} mixes characters and pinyin", quoted(&pattern));
            return Err(Error::invalid_request("pattern", reason));
        }
        let pinyin = is_pinyin.then(|| PinyinPattern::new(&pattern));
        let glob = if is_pinyin { "*".to_owned() } else { glob_of(&pattern) };
        let simplify = |text: &str| {
            text.chars().map(|character| *simplified(character).first().unwrap_or(&character)).collect()
        };
        let meanings: Vec<[String; 2]> =
            conditions.meaning.iter().map(|text| [text.to_string(), simplify(text)]).collect();
        let is_in_order = !conditions.labels.is_empty() || self.keeps_order_of_files()?;
        let mut statement = self.store.prepare_cached(&format!(
            "SELECT word, pinyin,
                    iif(?6, (SELECT concat_ws(char(10), explanation, english) FROM idioms WHERE dict = ?7 AND word = idiom.word), NULL)
             FROM idiom
             WHERE id IN (SELECT id FROM idiom WHERE dictionary_id = ?1 AND word GLOB ?2
                   UNION ALL SELECT id FROM idiom WHERE dictionary_id = ?1 AND simplified GLOB ?2)
               AND length(word) = coalesce(?3, length(word)) AND tier <= coalesce(?4, tier)
               AND (misspelling_of IS NULL OR word = ?5)
             ORDER BY {} frequency DESC, tier, word",
            if is_in_order { format!("{PLACE_IN_FILES},") } else { String::new() }
        ))?;
        let needs_meanings = !meanings.is_empty();
        let mut rows = statement.query(params![
            self.id,
            glob,
            conditions.length,
            conditions.tier,
            pattern,
            needs_meanings,
            self.name
        ])?;
        let mut matches = Vec::new();
        while let Some(row) = rows.next()? {
            let reading: Reading = row.get(1).unwrap_or_default();
            let meaning = row.get_ref(2)?.as_str().unwrap_or_default();
            if pinyin.as_ref().is_none_or(|pinyin| pinyin.matches(&reading))
                && conditions.parts.iter().all(|part| part.holds(&reading))
                && meanings.iter().all(|forms| forms.iter().any(|form| meaning.contains(form)))
            {
                matches.push(row.get(0)?);
            }
        }
        Ok(matches)
    }

    pub fn has_meanings(&self) -> Result<bool> {
        self.store.has_row("SELECT 1 FROM idioms WHERE dict = ? AND explanation NOT NULL", [&self.name])
    }

    /// Whether it is a list such as a class has: a short one, with no counts to order it by.
    pub(super) fn keeps_order_of_files(&self) -> Result<bool> {
        const LONGEST: usize = 5_000;
        let query = "SELECT 1 FROM (SELECT frequency FROM idiom WHERE dictionary_id = ?1 LIMIT ?2 + 1)
             HAVING count(*) <= ?2 AND max(frequency) = 0";
        Ok(self.built_in_layer()?.is_none() && self.store.has_row(&query.replace("SELECT 1", "SELECT count(*)"), params![self.id, LONGEST])?)
    }
}

/// Each character also stands for its simplified forms. Without wildcards it matches anywhere.
fn glob_of(pattern: &str) -> String {
    let piece = |character: char| match character {
        '?' | '_' | '.' => "?".to_owned(),
        '*' | '%' => "*".to_owned(),
        _ if is_han(character) || character.is_numeric() => {
            format!("[{character}{}]", String::from_iter(simplified(character)))
        }
        _ => String::new(),
    };
    let glob: String = pattern.chars().map(piece).collect();
    if glob.contains(['?', '*']) { glob } else { format!("*{glob}*") }
}
