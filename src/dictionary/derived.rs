//! The rows that follow from an idiom's own: its syllables and its edges.

use std::sync::LazyLock;

use rusqlite::{ToSql, params, params_from_iter};

use super::audit::{audit, is_toneless};
use super::idiom::Idiom;
use super::{DictName, Dictionary, IdiomId, LinkRule};
use crate::error::Result;
use crate::reading::{Reading, Sound, Syllable, Tone, default_reading, miscounted, split_by_characters};
use crate::store::{Store, stored_as_text};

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

stored_as_text!(Basis);

/// The syllables that each character may have, the chosen one first.
fn plausible_syllables(idiom: &Idiom) -> Vec<Vec<(Syllable, Option<Basis>)>> {
    let characters: Vec<char> = idiom.word.chars().collect();
    let differing = idiom.source.pinyin.as_ref().filter(|pinyin| **pinyin != idiom.reading.to_string());
    let written = differing
        .map(|pinyin| split_by_characters(pinyin, &idiom.word))
        .filter(|written| written.len() == characters.len() && !is_toneless(written));
    let mut places: Vec<Vec<(Syllable, Option<Basis>)>> = Vec::with_capacity(characters.len());
    for (place, (&character, &chosen)) in characters.iter().zip(idiom.reading.iter()).enumerate() {
        let source = written.as_ref().and_then(|written| written[place].syllable());
        let first_place = characters[..place].iter().position(|earlier| *earlier == character);
        let repeats =
            first_place.iter().flat_map(|first| &places[*first]).map(|earlier| (earlier.0, Basis::Repeat));
        let others = [(source, Basis::Source), (default_reading(character), Basis::Default)];
        let mut syllables = vec![(chosen, None)];
        for (syllable, basis) in
            others.into_iter().filter_map(|(syllable, basis)| Some((syllable?, basis))).chain(repeats)
        {
            if syllables.iter().all(|known| known.0 != syllable) {
                syllables.push((syllable, Some(basis)));
            }
        }
        places.push(syllables);
    }
    places
}

fn ends(idiom: &Idiom, rule: LinkRule) -> (String, String) {
    match idiom.given_links() {
        Some(given) if rule == LinkRule::Sound => (given.head.clone(), given.tail.clone()),
        _ => rule.ends(&idiom.word, &idiom.reading),
    }
}

/// A syllable's row. It stays the same as long as initials and finals are only ever appended.
fn syllable_id(Syllable { sound, tone }: Syllable) -> u32 {
    1000 * u32::from(sound.initial().number())
        + 10 * u32::from(sound.written_final().number())
        + u32::from(tone.number())
}

pub(super) fn list_syllables(store: &Store) -> Result<()> {
    for syllable in Sound::all().flat_map(|sound| Tone::ALL.map(|tone| sound.with(tone))) {
        let Syllable { sound, tone } = syllable;
        store.run(
            "INSERT OR IGNORE INTO syllable (id, pinyin, toneless, initial, final, tone)
             VALUES (?, ?, ?, ?, ?, ?)",
            params![
                syllable_id(syllable),
                syllable.marked(),
                sound.as_str(),
                sound.initial().as_str(),
                sound.written_final().as_str(),
                tone.number()
            ],
        )?;
    }
    Ok(())
}

pub(super) fn insert(dictionary: &Dictionary<'_>, idiom: &Idiom) -> Result<()> {
    // `OR FAIL` spares SQLite a journal for each statement; any error undoes the whole transaction.
    static INSERT_CHARS: LazyLock<[String; 8]> = LazyLock::new(|| {
        let insert =
            "INSERT OR FAIL INTO idiom_char (idiom_id, position, rank, char, syllable_id, basis) VALUES";
        std::array::from_fn(|more| format!("{insert} {}", vec!["(?1, ?, ?, ?, ?, ?)"; more + 1].join(", ")))
    });
    let mut rows = Vec::new();
    for (position, (character, syllables)) in
        (1..).zip(idiom.word.as_str().split_inclusive(|_| true).zip(plausible_syllables(idiom)))
    {
        rows.extend(
            (0..)
                .zip(syllables)
                .map(|(rank, (syllable, basis))| (position, rank, character, syllable_id(syllable), basis)),
        );
    }
    // Several rows to a statement, since starting one costs as much as a row.
    for rows in rows.chunks(INSERT_CHARS.len()) {
        let values = rows.iter().flat_map(|row| [&row.0 as &dyn ToSql, &row.1, &row.2, &row.3, &row.4]);
        dictionary.store.run(
            &INSERT_CHARS[rows.len() - 1],
            params_from_iter([&idiom.id as &dyn ToSql].into_iter().chain(values)),
        )?;
    }
    let [sound, tone, character] = LinkRule::ALL.map(|rule| ends(idiom, rule));
    dictionary
        .store
        .run(
            "INSERT OR FAIL INTO edge (idiom_id, dictionary_id, rule, head, tail)
         VALUES (?1, ?2, 'char', ?3, ?4), (?1, ?2, 'sound', ?5, ?6), (?1, ?2, 'tone', ?7, ?8)",
            params![idiom.id, dictionary.id, character.0, character.1, sound.0, sound.1, tone.0, tone.1],
        )
        .map(drop)
}

pub(super) fn delete(store: &Store, id: IdiomId) -> Result<()> {
    store.run("DELETE FROM idiom_char WHERE idiom_id = ?", [id])?;
    store.run("DELETE FROM edge WHERE idiom_id = ?", [id]).map(drop)
}

/// The dictionaries whose idioms were changed by plain SQL.
pub(super) fn stale_dictionaries(store: &Store) -> Result<Vec<DictName>> {
    store.rows("SELECT name FROM dictionary WHERE stale", [], |row| row.get(0))
}

pub(crate) fn refresh(store: &Store) -> Result<()> {
    store.write(|| {
        stale_dictionaries(store)?.iter().try_for_each(|name| rebuild(&Dictionary::open(store, name)?))
    })
}

/// Derives every row again, and drops whatever the solvers have cached for this dictionary.
pub(crate) fn rebuild(dictionary: &Dictionary<'_>) -> Result<()> {
    let store = dictionary.store;
    store.write(|| {
        store.run("UPDATE dictionary SET revision = revision + 1 WHERE id = ?", [dictionary.id])?;
        list_syllables(store)?;
        mend_readings(dictionary)?;
        for_each_idiom(dictionary, |idiom| {
            delete(store, idiom.id)?;
            // A row that plain SQL has broken must not lock its user out; `mismatches` reports it.
            if idiom.reading.len() == idiom.word.len() {
                store.run(
                    "UPDATE idiom SET abbreviation = ?2 WHERE id = ?1 AND abbreviation != ?2",
                    params![idiom.id, idiom.reading.abbreviation()],
                )?;
                insert(dictionary, &idiom)?;
            }
            Ok(())
        })?;
        dictionary.mark_fresh()
    })
}

/// Normalises pinyin that plain SQL has written, and restores the source's where it is no reading.
fn mend_readings(dictionary: &Dictionary<'_>) -> Result<()> {
    let query = "SELECT id, word, pinyin, source_pinyin FROM idiom WHERE dictionary_id = ?";
    let rows: Vec<(IdiomId, String, String, Option<String>)> =
        dictionary.store.rows(query, [dictionary.id], |row| row.try_into())?;
    for (id, word, pinyin, source) in rows {
        let Ok(word) = word.parse() else { continue };
        let reading = Reading::of(&word, &pinyin)
            .or_else(|_| audit(&word, source.as_deref()).map(|audited| audited.reading));
        if let Some(reading) = reading.ok().filter(|reading| reading.to_string() != pinyin) {
            dictionary.store.run("UPDATE idiom SET pinyin = ? WHERE id = ?", params![reading, id])?;
        }
    }
    Ok(())
}

/// What is wrong with the derived rows, a line for each idiom.
pub(crate) fn mismatches(dictionary: &Dictionary<'_>) -> Result<Vec<String>> {
    let mut problems = Vec::new();
    let unreadable = for_each_idiom(dictionary, |idiom| {
        if idiom.reading.len() != idiom.word.len() {
            problems.push(miscounted(&idiom.word, idiom.reading.len()).to_string());
        } else if !is_in_step(dictionary.store, &idiom)? {
            problems.push(format!("the syllables or edges of {} do not follow from its reading", idiom.word));
        }
        Ok(())
    })?;
    problems.extend(unreadable);
    Ok(problems)
}

fn is_in_step(store: &Store, idiom: &Idiom) -> Result<bool> {
    let query = "SELECT char || initial || final || tone FROM idiom_char JOIN syllable ON id = syllable_id
                 WHERE idiom_id = ? ORDER BY position, rank";
    let stored: Vec<String> = store.rows(query, [idiom.id], |row| row.get(0))?;
    let places = idiom.word.chars().zip(plausible_syllables(idiom));
    let derived = places.flat_map(|(character, syllables)| {
        syllables.into_iter().map(move |(syllable, _)| format!("{character}{}", syllable.numbered()))
    });
    let mut in_step = stored.into_iter().eq(derived);
    for rule in LinkRule::ALL {
        let query = "SELECT head, tail FROM edge WHERE idiom_id = ? AND rule = ?";
        in_step &=
            store.first_row(query, params![idiom.id, rule], |row| row.try_into())? == Some(ends(idiom, rule));
    }
    Ok(in_step)
}

/// Visits the idioms that can be read, and returns a complaint about each of the others.
fn for_each_idiom(
    dictionary: &Dictionary<'_>,
    mut visit: impl FnMut(Idiom) -> Result<()>,
) -> Result<Vec<String>> {
    let mut statement =
        dictionary.store.prepare(&format!("SELECT {} FROM idiom WHERE dictionary_id = ?", Idiom::COLUMNS))?;
    let mut rows = statement.query([dictionary.id])?;
    let mut unreadable = Vec::new();
    while let Some(row) = rows.next()? {
        match Idiom::from_row(row) {
            Ok(idiom) => visit(idiom)?,
            Err(error) => unreadable
                .push(format!("the row of {} cannot be read: {error}", row.get::<_, String>("word")?)),
        }
    }
    Ok(unreadable)
}
