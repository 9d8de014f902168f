//! Wordle's part of the database: the pre-filter, and the stored ranking of openers.
//!
//! The pre-filter may keep too much, but never drops a word that exact marking would keep.

use std::collections::BTreeSet;

use rusqlite::{Row, params, params_from_iter};
use rustc_hash::FxHashMap;

use super::clue::Hint;
use super::narrow::{Guessable, Observations, Turn};
use super::rules::{Channel, Mark, Marking, PLACES, ReadChar, ReadWord, Rules};
use super::strategy::ranking::Opener;
use crate::dictionary::Dictionary;
use crate::dictionary::derived::Basis;
use crate::error::{Error, Result};
use crate::reading::{Reading, Sound, Syllable, Word};

/// More index searches than this cost more than marking the rows that they would remove.
const MOST_SEARCHES: usize = 3;

/// The characters that a game marks.
const CHARACTERS: &str = "coalesce(simplified, word)";

const SELECT_ENTRIES: &str = "SELECT word, simplified, pinyin, frequency, tier, (
    SELECT group_concat(position || ' ' || pinyin || ' ' || basis)
    FROM idiom_char INDEXED BY idiom_char_others JOIN syllable ON id = syllable_id
    WHERE idiom_id = idiom.id AND rank > 0)
FROM idiom";

#[derive(Clone, Debug)]
pub(crate) struct Prefilter {
    pub sql: String,
    pub parameters: Vec<String>,
}

/// What a search fixes. Each keeps more rows than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Breadth {
    Syllable,
    PartInPlace,
    PartElsewhere,
    ToneInPlace,
}

/// A search of the syllable indexes, which finds some of the words that can be the answer.
struct IndexSearch {
    breadth: Breadth,
    condition: String,
}

impl Prefilter {
    pub(super) fn new(dictionary: &Dictionary<'_>, observations: &Observations) -> Self {
        let mut filter = Self {
            sql: format!("{SELECT_ENTRIES}\nWHERE length(word) = 4 AND misspelling_of IS NULL"),
            parameters: Vec::new(),
        };
        let mut searches = Vec::new();
        let mut maybe_shared = BTreeSet::new();
        for turn in &observations.turns {
            searches.extend(index_searches(observations.marking, turn));
            if observations.marking.rules != Rules::Plain {
                maybe_shared.extend(filter.require_characters(turn));
            }
        }
        for hint in &observations.hints {
            match hint {
                Hint::Character(character) => filter.require(&format!("instr({CHARACTERS}, ?)"), *character),
                Hint::Syllable(sound, _) => searches.push(IndexSearch {
                    breadth: Breadth::Syllable,
                    condition: format!("toneless = '{}'", sound.as_str()),
                }),
            }
        }
        searches.sort_by_key(|search| search.breadth);
        let select = |search: &IndexSearch| {
            format!(
                "SELECT idiom_id FROM syllable CROSS JOIN idiom_char ON syllable_id = id WHERE {}",
                search.condition
            )
        };
        let selects: Vec<String> = searches.iter().take(MOST_SEARCHES).map(select).collect();
        if selects.is_empty() {
            filter.sql += &format!("\n  AND dictionary_id = {}", dictionary.id);
            return filter;
        }
        // The plus keeps SQLite from walking the whole dictionary instead of these rows.
        filter.sql += &format!(
            "\n  AND +dictionary_id = {} AND id IN (\n    {}",
            dictionary.id,
            selects.join("\n    INTERSECT ")
        );
        // A character in both words can borrow a reading or hide marks, so such words are all kept.
        if !maybe_shared.is_empty() {
            filter.sql += &format!(
                "\n    UNION SELECT id FROM idiom WHERE dictionary_id = {} AND {CHARACTERS} GLOB ?",
                dictionary.id
            );
            filter.parameters.push(format!("*[{}]*", String::from_iter(maybe_shared)));
        }
        filter.sql.push(')');
        filter
    }

    fn require(&mut self, condition: &str, character: char) {
        self.sql += &format!("\n  AND {condition}");
        self.parameters.push(character.to_string());
    }

    /// Returns the guess's characters that the answer may have.
    fn require_characters(&mut self, turn: &Turn) -> Vec<char> {
        let characters = turn.readings[0].0.characters();
        let mark = |place| turn.seen.at(Channel::Char, place);
        let possible: Vec<char> = (0..PLACES)
            .filter(|place| mark(*place) != Some(Mark::Absent))
            .map(|place| characters[place])
            .collect();
        for (place, character) in characters.into_iter().enumerate() {
            match mark(place) {
                Some(Mark::Exact) => {
                    self.require(&format!("substr({CHARACTERS}, {}, 1) = ?", place + 1), character)
                }
                Some(Mark::Elsewhere) => self.require(&format!("instr({CHARACTERS}, ?)"), character),
                _ if !possible.contains(&character) => {
                    self.require(&format!("NOT instr({CHARACTERS}, ?)"), character)
                }
                _ => {}
            }
        }
        possible
    }

    pub(super) fn entries(&self, dictionary: &Dictionary<'_>) -> Result<Vec<Guessable>> {
        dictionary.store.readable_rows(&self.sql, params_from_iter(&self.parameters), entry_of)
    }
}

fn index_searches(marking: Marking, turn: &Turn) -> Vec<IndexSearch> {
    let search = |channel: Channel, place: usize| {
        let (breadth, relation) = match (marking.shown_as(channel), turn.seen.at(channel, place)?) {
            // The bot's tone changes are not in the index.
            (Channel::Tone, Mark::Exact) if marking.rules != Rules::Bot => (Breadth::ToneInPlace, "="),
            (Channel::Initial | Channel::Final | Channel::Symbol, Mark::Exact) => (Breadth::PartInPlace, "="),
            (Channel::Initial | Channel::Final | Channel::Symbol, Mark::Elsewhere) => {
                (Breadth::PartElsewhere, "!=")
            }
            _ => return None,
        };
        let shown_as = marking.shown_as(channel);
        let column = if shown_as == Channel::Symbol { "toneless".to_owned() } else { channel.to_string() };
        let mut values = BTreeSet::new();
        for tile in turn.readings.iter().map(|reading| reading.0.0[place]) {
            let shown = marking.value(channel, tile)?;
            let has_it = |&syllable: &Syllable| {
                let mut of_its_kind =
                    Channel::ALL.into_iter().filter(|other| marking.shown_as(*other) == shown_as);
                of_its_kind.any(|other| marking.value(other, ReadChar { syllable, ..tile }) == Some(shown))
            };
            let alike = Sound::all().map(|sound| sound.with(tile.syllable.tone)).filter(has_it);
            values.extend(alike.map(|Syllable { sound, tone }| match shown_as {
                Channel::Symbol => format!("'{}'", sound.as_str()),
                Channel::Initial => format!("'{}'", sound.initial().as_str()),
                Channel::Final => format!("'{}'", sound.written_final().as_str()),
                _ => tone.number().to_string(),
            }));
        }
        Some(IndexSearch {
            breadth,
            condition: format!(
                "{column} IN ({}) AND position {relation} {}",
                Vec::from_iter(values).join(", "),
                place + 1
            ),
        })
    };
    Channel::ALL
        .into_iter()
        .flat_map(|channel| (0..PLACES).filter_map(move |place| search(channel, place)))
        .collect()
}

fn entry_of(row: &Row<'_>) -> Result<Guessable> {
    let (word, simplified, reading, frequency, tier, others): (Word, Option<Word>, _, _, _, Option<String>) =
        row.try_into()?;
    let other = |text: &str| {
        let mut parts = text.split(' ');
        Some((
            parts.next()?.parse::<usize>().ok()?.checked_sub(1)?,
            Syllable::from_canonical(parts.next()?)?,
            parts.next()?.parse().ok()?,
        ))
    };
    let others = others.iter().flat_map(|text| text.split(',')).filter_map(other).collect();
    let tiles = ReadWord::new(simplified.as_ref().unwrap_or(&word), &reading)?;
    Ok(Guessable { word, frequency, tier, tiles, others })
}

/// Every four-character idiom that is spelt right. One query for all the other syllables is far
/// quicker than the pre-filter's for each word.
pub(super) fn all_entries(dictionary: &Dictionary<'_>) -> Result<Vec<Guessable>> {
    let query = "SELECT idiom_id, position - 1, pinyin, basis
         FROM idiom_char INDEXED BY idiom_char_others CROSS JOIN syllable ON id = syllable_id WHERE rank > 0";
    let mut others: FxHashMap<i64, Vec<_>> = FxHashMap::default();
    let rows: Vec<(i64, usize, Reading, Basis)> =
        dictionary.store.readable_rows(query, [], |row| row.try_into())?;
    for (idiom, place, reading, basis) in rows {
        others.entry(idiom).or_default().extend(reading.first().map(|syllable| (place, *syllable, basis)));
    }
    let query = "SELECT id, word, simplified, pinyin, frequency, tier FROM idiom
         WHERE +dictionary_id = ? AND length(word) = 4 AND misspelling_of IS NULL";
    dictionary.store.readable_rows(query, [dictionary.id], |row| {
        let (id, word, simplified, reading, frequency, tier): (i64, Word, Option<Word>, _, _, _) =
            row.try_into()?;
        let tiles = ReadWord::new(simplified.as_ref().unwrap_or(&word), &reading)?;
        Ok::<_, Error>(Guessable {
            word,
            frequency,
            tier,
            tiles,
            others: others.remove(&id).unwrap_or_default(),
        })
    })
}

pub(super) fn entry(dictionary: &Dictionary<'_>, word: &Word) -> Result<Option<Guessable>> {
    let query = format!("{SELECT_ENTRIES} WHERE dictionary_id = ? AND word = ?");
    dictionary.store.first_row(&query, params![dictionary.id, word], |row| Ok(entry_of(row)))?.transpose()
}

pub(super) fn ranking(dictionary: &Dictionary<'_>, name: &str, most: usize) -> Result<Vec<Opener>> {
    let query = "SELECT word, feedbacks, lower_bound, mean, entropy, is_proven FROM opener
         WHERE dictionary_id = ? AND ranking = ? ORDER BY rank LIMIT ?";
    dictionary.store.rows(query, params![dictionary.id, name, i64::try_from(most).unwrap_or(-1)], |row| {
        let (word, feedbacks, lower_bound, mean, entropy, is_proven) = row.try_into()?;
        Ok(Opener { word, feedbacks, lower_bound, mean, entropy, is_proven })
    })
}

pub(super) fn save_ranking(dictionary: &Dictionary<'_>, name: &str, ranking: &[Opener]) -> Result<()> {
    let mut insert = dictionary.store.prepare(
        "INSERT OR REPLACE INTO opener (dictionary_id, ranking, rank, word, feedbacks, lower_bound, mean,
             entropy, is_proven)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    for (rank, Opener { word, feedbacks, lower_bound, mean, entropy, is_proven }) in (1..).zip(ranking) {
        insert.execute(params![
            dictionary.id,
            name,
            rank,
            word,
            feedbacks,
            lower_bound,
            mean,
            entropy,
            is_proven
        ])?;
    }
    Ok(())
}

/// Checks that each stored ranking holds all of the dictionary's words, or just its best.
pub(crate) fn mismatches(dictionary: &Dictionary<'_>) -> Result<Vec<String>> {
    dictionary.store.rows(
        "SELECT 'the ranking \"' || ranking || '\" does not match the idioms'
         FROM opener LEFT JOIN idiom USING (dictionary_id, word) WHERE dictionary_id = ?1 GROUP BY ranking
         HAVING count(*) != count(DISTINCT id)
             OR count(*) NOT IN (1, (SELECT count(*) FROM idiom
                                     WHERE dictionary_id = ?1 AND length(word) = 4 AND misspelling_of IS NULL))",
        [dictionary.id],
        |row| row.get(0),
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::testing::{cases, with_dictionary};
    use crate::wordle::clue::{Clue, Seen};
    use crate::wordle::testing::{any_marking, lines};

    proptest! {
        #![proptest_config(cases(12))]

        #[test]
        fn the_prefilter_keeps_every_word_that_exact_marking_keeps(
            lines in lines(150..200),
            marking in any_marking(),
            seed: u64,
        ) {
            with_dictionary(&lines.join("\n"), |dictionary| {
                let all = Prefilter::new(dictionary, &Observations::default()).entries(dictionary).unwrap();
                let random = &mut rand_pcg::Pcg64::seed_from_u64(seed);
                let mut dropped = 0;
                for _ in 0..60 {
                    let answer = all.choose(random).unwrap();
                    let mut observations = Observations { marking, ..Observations::default() };
                    let as_read = answer.readings(marking).choose(random).unwrap().0;
                    for guess in all.sample(random, 2).take(1 + seed as usize % 2) {
                        let readings = guess.readings(marking);
                        let mut seen = Seen::from(marking.mark(&readings.choose(random).unwrap().0, &as_read));
                        for mark in seen.0.as_flattened_mut() {
                            if *mark == Some(Mark::Hidden) || random.random_bool(0.4) {
                                *mark = mark
                                    .filter(|mark| *mark == Mark::Hidden)
                                    .and(Mark::ALL.choose(random).copied());
                            }
                        }
                        observations.turns.push(Turn { word: guess.word.clone(), readings, seen });
                    }
                    let tile = as_read.0[random.random_range(0..PLACES)];
                    observations.hints.extend(
                        [Hint::Character(tile.character), Hint::Syllable(tile.syllable.sound, None)]
                            .get(random.random_range(0..6)),
                    );

                    let kept = Prefilter::new(dictionary, &observations).entries(dictionary).unwrap();
                    dropped += all.len() - kept.len();
                    let fitting = |entries| {
                        observations
                            .fitting(entries)
                            .into_iter()
                            .map(|candidate| candidate.entry.word)
                            .collect::<BTreeSet<_>>()
                    };
                    let exactly = fitting(all.clone());
                    assert!(exactly.contains(&answer.word));
                    assert_eq!(fitting(kept), exactly);
                }
                assert!(dropped > 0);
            });
        }
    }

    #[test]
    fn the_prefilter_searches_the_initial_final_and_tone_indexes() {
        with_dictionary("研经铸史", |dictionary| {
            let Ok(Clue::Marked(guess, seen)) =
                Clue::parse("研经铸史 0010 0020 0100 0000", Marking::default())
            else {
                panic!()
            };
            let readings = entry(dictionary, &guess.word).unwrap().unwrap().readings(Marking::default());
            let filter = Prefilter::new(
                dictionary,
                &Observations {
                    turns: vec![Turn { word: guess.word, readings, seen }],
                    ..Observations::default()
                },
            );
            let plan = dictionary.store.plan(&filter.sql, params_from_iter(&filter.parameters));
            for index in [
                "syllable_by_initial (initial=?)",
                "syllable_by_final (final=?)",
                "syllable_by_tone (tone=?)",
                "idiom_char_by_syllable (syllable_id=? AND position=?)",
            ] {
                assert!(plan.contains(&format!("USING COVERING INDEX {index}")), "{plan}");
            }
            assert!(!plan.contains("SCAN"), "{plan}");
        });
    }
}
