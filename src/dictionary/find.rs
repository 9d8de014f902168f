//! Searches a dictionary without SQL.

use rusqlite::params;

use super::Dictionary;
use super::lookup::Entry;
use crate::error::{Error, Result, quoted};
use crate::reading::{Final, Initial, PinyinPattern, Syllable, Tone, Word, is_han, simplified};
use crate::text::half_width;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Initial(Initial),
    Final(Final),
    Tone(Tone),
}

/// A part that one syllable must have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PartAt {
    /// From 1; from the end if negative.
    pub position: isize,
    pub part: Part,
}

impl PartAt {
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
pub(crate) struct Search {
    /// Characters with `?` and `*`, pinyin, or an abbreviation.
    pub pattern: Option<String>,
    pub parts: Vec<PartAt>,
    /// Texts that the explanation must all contain.
    pub meaning: Vec<String>,
    pub length: Option<usize>,
}

impl Dictionary<'_> {
    /// The idioms that meet every condition, the commonest first.
    pub fn search(&self, search: &Search) -> Result<Vec<Entry>> {
        let pattern = half_width(search.pattern.as_deref().unwrap_or("*"));
        if pattern.chars().count() > 8 * Word::MAX_LENGTH {
            return Err(Error::input(format!("the pattern {} is longer than any idiom", quoted(&pattern))));
        }
        let is_pinyin = pattern.contains(|character: char| character.is_alphabetic() && !is_han(character));
        if is_pinyin && pattern.contains(is_han) {
            return Err(Error::input(format!("{} mixes characters and pinyin", quoted(&pattern)))
                .with_hint("write ? for a character, and add --initial or --final"));
        }
        let pinyin = is_pinyin.then(|| PinyinPattern::new(&pattern));
        let query = format!(
            "{} WHERE dictionary_id = ? AND word GLOB ? AND length(word) = \
                 coalesce(?, length(word)) ORDER BY frequency DESC, word",
            Entry::SELECT
        );
        let glob = if is_pinyin { "*".to_owned() } else { glob_of(&pattern) };
        let mut entries = self.store.rows(&query, params![self.id, glob, search.length], Entry::from_row)?;

        let simplify = |text: &String| {
            text.chars().map(|character| *simplified(character).first().unwrap_or(&character)).collect()
        };
        let meanings: Vec<[String; 2]> =
            search.meaning.iter().map(|text| [text.clone(), simplify(text)]).collect();
        entries.retain(|entry| {
            let explanation = entry.meaning.explanation.as_deref().unwrap_or_default();
            pinyin.as_ref().is_none_or(|pinyin| pinyin.matches(&entry.pinyin))
                && search.parts.iter().all(|part| part.holds(&entry.pinyin))
                && meanings.iter().all(|forms| forms.iter().any(|form| explanation.contains(form)))
        });
        Ok(entries)
    }

    pub fn has_meanings(&self) -> Result<bool> {
        let query = "SELECT 1 FROM meaning CROSS JOIN idiom ON id = idiom_id WHERE dictionary_id = ?";
        Ok(self.store.first_row(query, [self.id], |_| Ok(()))?.is_some())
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
