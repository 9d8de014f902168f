//! When two spellings are the same word: when their simplified forms are equal.
//!
//! A dictionary keeps each word in the script that it first came in, and finds it by either.

use std::sync::LazyLock;

use rusqlite::params;
use rustc_hash::FxHashMap;

use super::builtin;
use super::named::Dictionary;
use crate::error::Result;
use crate::reading::{Word, default_reading, simplified};

/// The built-in idioms that simplifying character by character would miss, by what it gives instead.
/// Some keep a rare traditional character, and some are spelt in a way of their own in Taiwan.
static IRREGULAR: LazyLock<FxHashMap<Word, Word>> = LazyLock::new(|| {
    let as_listed = builtin::idioms().filter(|idiom| has_other_form(idiom)).map(|idiom| (idiom, idiom));
    let in_taiwan = hanconv::RawDictionary::STPhrases.iter().filter(|(phrase, _)| builtin::is_listed(phrase));
    let mut irregular = FxHashMap::default();
    for (idiom, spelling) in as_listed.chain(in_taiwan) {
        if let (Ok(idiom), Ok(spelling)) = (idiom.parse::<Word>(), spelling.parse::<Word>()) {
            let forms = spelling.simplifications().into_iter().filter(|form| form.len() == idiom.len());
            irregular.extend(forms.filter(|form| *form != idiom).map(|form| (form, idiom.clone())));
        }
    }
    irregular
});

/// By their labelled traditional forms, some of which no table knows: 洩 for 泄.
static LABELLED: LazyLock<FxHashMap<&str, &str>> =
    LazyLock::new(|| builtin::traditional_forms().map(|(word, traditional)| (traditional, word)).collect());

/// The word in simplified characters.
///
/// A character can have several: 乾 is 干 in 乾淨 but stays in 乾坤. The built-in idioms decide
/// where they have the word, and a table of phrases where they do not.
pub(crate) fn simplified_form(word: &Word) -> Word {
    if let Some(labelled) = LABELLED.get(word.as_str()).filter(|_| !builtin::is_listed(word.as_str())) {
        return converted(word, labelled);
    }
    if !has_other_form(word.as_str()) || builtin::is_listed(word.as_str()) {
        return word.clone();
    }
    let forms = word.simplifications();
    let listed = forms.iter().filter_map(|form| Some((builtin::listing(form)?, form)));
    if let Some((_, form)) = listed.min_by_key(|(listing, _)| listing.misspelling_of.is_some()) {
        return form.clone();
    }
    if !word.chars().any(is_only_traditional) {
        return word.clone();
    }
    let irregular = forms.iter().find_map(|form| IRREGULAR.get(form));
    irregular.cloned().unwrap_or_else(|| converted(word, &hanconv::tw2s(word)))
}

/// The word as it is written in Taiwan, unless it is traditional already.
pub(crate) fn traditional_form(word: &Word) -> Word {
    match builtin::traditional_form(word.as_str()) {
        Some(labelled) => converted(word, labelled),
        None if simplified_form(word) == *word => converted(word, &hanconv::s2tw(word)),
        None => word.clone(),
    }
}

fn has_other_form(text: &str) -> bool {
    text.chars().any(|character| !simplified(character).is_empty())
}

/// Unlike 乾 and 著, which belong to both scripts.
fn is_only_traditional(character: char) -> bool {
    let forms = simplified(character);
    !forms.is_empty() && !forms.contains(&character)
}

/// The word with each character replaced by that of `text`, if that is one that can be read.
fn converted(word: &Word, text: &str) -> Word {
    let choose = |(old, new)| if default_reading(new).is_some() { new } else { old };
    let form = word.chars().zip(text.chars()).map(choose).collect::<String>().parse().ok();
    form.filter(|_| text.chars().count() == word.len()).unwrap_or_else(|| word.clone())
}

/// The words that a dictionary has only in traditional characters, by their simplified forms.
pub(crate) struct Spellings(FxHashMap<Word, Word>);

impl Spellings {
    pub fn other_than_simplified(&self, simplified: &Word) -> Option<&Word> {
        self.0.get(simplified)
    }

    pub fn of(&self, simplified: Word) -> Word {
        self.0.get(&simplified).cloned().unwrap_or(simplified)
    }
}

impl Dictionary<'_> {
    /// A word that its user has removed keeps its spelling, so that no import brings it back in the other.
    pub(crate) fn spellings(&self) -> Result<Spellings> {
        let query = "SELECT simplified, word FROM idiom i WHERE dictionary_id = ?1 AND simplified NOT NULL
             AND NOT EXISTS (SELECT 1 FROM idiom WHERE dictionary_id = ?1 AND word = i.simplified)";
        let stored: Vec<(Word, Word)> = self.store.readable_rows(query, [self.id], |row| row.try_into())?;
        let query = "SELECT word FROM override WHERE dictionary_id = ? AND action = 'remove'";
        let removed: Vec<Word> = self.store.readable_rows(query, [self.id], |row| row.get(0))?;
        Ok(Spellings(removed.into_iter().map(|word| (simplified_form(&word), word)).chain(stored).collect()))
    }

    /// The word as this dictionary writes it, if it has the word in either script.
    pub fn stored_form(&self, word: &Word) -> Result<Option<Word>> {
        let query = "SELECT word FROM idiom WHERE dictionary_id = ?1 AND word = ?2
             UNION ALL SELECT word FROM idiom WHERE dictionary_id = ?1 AND word = ?3
             UNION ALL SELECT word FROM idiom WHERE dictionary_id = ?1 AND simplified = ?3";
        self.store.first_row(query, params![self.id, word, simplified_form(word)], |row| row.get(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn traditional_forms_follow_the_sense_and_lead_back() {
        for (word, traditional) in [
            ("子丑寅卯", "子丑寅卯"),
            ("蓬头散发", "蓬頭散髮"),
            ("毁誉参半", "毀譽參半"),
            ("水泄不通", "水洩不通"),
        ] {
            assert_eq!(traditional_form(&word.parse().unwrap()), traditional);
        }
        let right_form = |word: &Word| {
            builtin::listing(word)
                .and_then(|listing| listing.misspelling_of)
                .map_or(word.to_string(), str::to_owned)
        };
        for (word, traditional) in builtin::traditional_forms().filter(|(_, form)| !builtin::is_listed(form))
        {
            assert_eq!(
                right_form(&simplified_form(&traditional.parse().unwrap())),
                right_form(&word.parse().unwrap())
            );
        }
    }

    #[test]
    fn a_character_with_two_simplified_forms_gets_the_right_one() {
        for (written, simplified) in [
            ("扭轉乾坤", "扭转乾坤"),
            ("外強中乾", "外强中干"),
            ("著手成春", "着手成春"),
            ("見微知著", "见微知著"),
            ("利慾薰心", "利欲熏心"),
            ("尤雲殢雨", "尤云殢雨"),
            ("怎么回事", "怎么回事"),
            ("乾坤大挪移", "乾坤大挪移"),
            ("乾淨的著作", "干净的著作"),
        ] {
            assert_eq!(simplified_form(&written.parse().unwrap()), simplified);
        }
    }
}
