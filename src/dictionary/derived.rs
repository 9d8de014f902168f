//! What follows from an idiom's own row: its other script, its syllables and its edges.

use std::sync::LazyLock;

use rusqlite::{ToSql, params, params_from_iter};

use super::audit::is_toneless;
use super::identity::{simplified_form, traditional_form};
use super::idiom::{Idiom, IdiomId};
use super::link::{Ends, LinkRule};
use super::named::{DictId, Dictionary};
use crate::error::Result;
use crate::reading::{Sound, Syllable, Tone, Word, default_reading, split_by_characters, zhuyin};
use crate::store::{Store, stored_as_integer, stored_as_text};

/// Why a game might use a syllable other than the chosen one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Basis {
    /// The source wrote it.
    Source,
    /// It is the character's default.
    Default,
    /// The character has it earlier in the word.
    Repeat,
}

/// A syllable's row. It stays the same as long as initials and finals are only ever appended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct SyllableId(u32);

stored_as_text!(Basis);
stored_as_integer!(SyllableId);

impl From<Syllable> for SyllableId {
    /// In decimal: the initial, two digits for the final, and one for the tone.
    fn from(Syllable { sound, tone }: Syllable) -> Self {
        let initial = u32::from(sound.initial().number());
        let written_final = u32::from(sound.written_final().number());
        Self(1000 * initial + 10 * written_final + u32::from(tone.number()))
    }
}

/// A word in each script, where that differs from it.
#[derive(PartialEq, Eq)]
pub(crate) struct Scripts {
    pub simplified: Option<String>,
    pub traditional: Option<String>,
}

impl Scripts {
    /// A source may have written the word in traditional characters of its own choice.
    pub fn of(word: &Word, as_written: Option<&str>) -> Self {
        let simplified = simplified_form(word);
        let is_traditional =
            |form: &Word| form != word && simplified == *word && simplified_form(form) == *word;
        let given = as_written.and_then(|written| written.parse().ok()).filter(is_traditional);
        let if_other = |form: Word| (form != *word).then(|| form.into());
        Self {
            simplified: if_other(simplified),
            traditional: if_other(given.unwrap_or_else(|| traditional_form(word))),
        }
    }
}

/// One row of `idiom_char`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct CharRow {
    position: usize,
    /// 0 for the chosen syllable, which alone has no basis.
    rank: usize,
    character: String,
    syllable: SyllableId,
    basis: Option<Basis>,
}

/// The syllables that each character may have, the chosen one first.
fn char_rows(idiom: &Idiom) -> Vec<CharRow> {
    let characters: Vec<char> = idiom.word.chars().collect();
    let differing = idiom.source.pinyin.as_ref().filter(|pinyin| **pinyin != idiom.reading.to_string());
    let written = differing
        .map(|pinyin| split_by_characters(pinyin, &idiom.word))
        .filter(|written| written.len() == characters.len() && !is_toneless(written));
    let defaults: Vec<_> = simplified_form(&idiom.word).chars().map(default_reading).collect();
    let mut rows: Vec<CharRow> = Vec::new();
    for (place, (&character, &chosen)) in characters.iter().zip(idiom.reading.iter()).enumerate() {
        let mut plausible = vec![(SyllableId::from(chosen), None)];
        if let Some(source) = written.as_ref().and_then(|written| written[place].syllable()) {
            plausible.push((source.into(), Some(Basis::Source)));
        }
        if let Some(default) = defaults[place] {
            plausible.push((default.into(), Some(Basis::Default)));
        }
        if let Some(first_place) = characters[..place].iter().position(|earlier| *earlier == character) {
            let earlier = rows.iter().filter(|row| row.position == first_place + 1);
            plausible.extend(earlier.map(|row| (row.syllable, Some(Basis::Repeat))));
        }
        let start = rows.len();
        for (syllable, basis) in plausible {
            if rows[start..].iter().all(|row| row.syllable != syllable) {
                let rank = rows.len() - start;
                rows.push(CharRow {
                    position: place + 1,
                    rank,
                    character: character.into(),
                    syllable,
                    basis,
                });
            }
        }
    }
    rows
}

pub(crate) fn ends(idiom: &Idiom, rule: LinkRule) -> Ends {
    match idiom.given_links() {
        Some(given) if rule == LinkRule::Sound => Ends { head: given.head.clone(), tail: given.tail.clone() },
        _ => rule.ends(&idiom.word, &idiom.reading),
    }
}

pub(crate) fn list_syllables(store: &Store) -> Result<()> {
    for syllable in Sound::all().flat_map(|sound| Tone::ALL.map(|tone| sound.with(tone))) {
        let Syllable { sound, tone } = syllable;
        store.run(
            "INSERT INTO syllable (id, pinyin, toneless, initial, final, tone, zhuyin)
             VALUES (?, ?, ?, ?, ?, ?, ?7) ON CONFLICT DO UPDATE SET zhuyin = ?7 WHERE zhuyin != ?7",
            params![
                SyllableId::from(syllable),
                syllable.marked(),
                sound.as_str(),
                sound.initial().as_str(),
                sound.written_final().as_str(),
                tone.number(),
                zhuyin(&[syllable])
            ],
        )?;
    }
    Ok(())
}

/// An idiom's syllables and edges.
#[derive(PartialEq, Eq)]
pub(crate) struct Rows {
    chars: Vec<CharRow>,
    edges: [Ends; 3],
}

impl Rows {
    pub fn of(idiom: &Idiom) -> Self {
        Self { chars: char_rows(idiom), edges: LinkRule::ALL.map(|rule| ends(idiom, rule)) }
    }

    /// `OR FAIL` spares SQLite a journal for each statement; any error undoes the whole transaction.
    pub fn insert(&self, dictionary: &Dictionary<'_>, id: IdiomId) -> Result<()> {
        // Starting a statement costs as much as a row, so there is one for each number of rows.
        static INSERT_CHARS: LazyLock<[String; 8]> = LazyLock::new(|| {
            let insert =
                "INSERT OR FAIL INTO idiom_char (idiom_id, position, rank, char, syllable_id, basis) VALUES";
            std::array::from_fn(|more| {
                format!("{insert} {}", vec!["(?1, ?, ?, ?, ?, ?)"; more + 1].join(", "))
            })
        });
        for rows in self.chars.chunks(INSERT_CHARS.len()) {
            let mut values: Vec<&dyn ToSql> = vec![&id];
            for row in rows {
                values.extend([
                    &row.position as &dyn ToSql,
                    &row.rank,
                    &row.character,
                    &row.syllable,
                    &row.basis,
                ]);
            }
            dictionary.store.run(&INSERT_CHARS[rows.len() - 1], params_from_iter(values))?;
        }
        let [sound, tone, char] = &self.edges;
        dictionary.store.run(
            "INSERT OR FAIL INTO edge (idiom_id, dictionary_id, rule, head, tail)
             VALUES (?1, ?2, 'char', ?3, ?4), (?1, ?2, 'sound', ?5, ?6), (?1, ?2, 'tone', ?7, ?8)",
            params![id, dictionary.id, char.head, char.tail, sound.head, sound.tail, tone.head, tone.tail],
        )?;
        Ok(())
    }
}

pub(crate) fn delete(store: &Store, id: IdiomId) -> Result<()> {
    store.run("DELETE FROM idiom_char WHERE idiom_id = ?", [id])?;
    store.run("DELETE FROM edge WHERE idiom_id = ?", [id]).map(drop)
}

/// Whether the stored rows are just those that [`Rows::insert`] would write.
pub(crate) fn is_in_step(dictionary: &Dictionary<'_>, idiom: &Idiom) -> Result<bool> {
    let query = "SELECT position, rank, char, syllable_id, basis FROM idiom_char
                 WHERE idiom_id = ? ORDER BY position, rank";
    let chars: Vec<Option<CharRow>> = dictionary.store.rows(query, [idiom.id], |row| {
        let row = row.try_into().ok();
        Ok(row.map(|(position, rank, character, syllable, basis)| CharRow {
            position,
            rank,
            character,
            syllable,
            basis,
        }))
    })?;
    let query = "SELECT dictionary_id, rule, head, tail FROM edge WHERE idiom_id = ?";
    let edges: Vec<bool> = dictionary.store.rows(query, [idiom.id], |row| {
        let is_right = |(owner, rule, head, tail): (DictId, LinkRule, String, String)| {
            owner == dictionary.id && ends(idiom, rule) == Ends { head, tail }
        };
        Ok(row.try_into().is_ok_and(is_right))
    })?;
    Ok(chars.into_iter().eq(char_rows(idiom).into_iter().map(Some)) && edges == [true; LinkRule::ALL.len()])
}
