//! The built-in senses, and each learner's answers with what is due again.

use fsrs::{FSRS, MemoryState};
use rusqlite::params;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::question::QuestionKind;
use super::senses::{Sense, Senses};
use crate::dictionary::builtin;
use crate::dictionary::tags::TagKind;
use crate::error::{Error, Result};
use crate::reading::Word;
use crate::room::tables::{Feat, award};
use crate::room::{Name, Room};
use crate::store::Store;

const DAY_SECONDS: i64 = 86_400;
/// An idiom is due when the chance that it is still known has fallen to this.
const RETENTION: f32 = 0.9;

pub(crate) fn senses(store: &Store) -> Result<Senses> {
    let query =
        "SELECT word, meaning, english, sentiment FROM builtin_entry WHERE meaning NOT NULL ORDER BY word";
    let mut all = store.readable_rows(query, [], |row| {
        let (word, meaning, english, sentiment) = row.try_into()?;
        let tier = builtin::listing(&word).ok_or(rusqlite::Error::QueryReturnedNoRows)?.tier;
        let (themes, similar, opposite) = Default::default();
        Ok::<_, rusqlite::Error>(Sense { word, tier, meaning, english, sentiment, themes, similar, opposite })
    })?;
    let mut by_word: FxHashMap<Word, &mut Sense> =
        all.iter_mut().map(|sense| (sense.word.clone(), sense)).collect();
    store.readable_rows(
        "SELECT word, kind, value FROM builtin_tag ORDER BY word, kind, place",
        [],
        |row| {
            match (by_word.get_mut(&row.get::<_, Word>(0)?), row.get(1)?) {
                (Some(sense), TagKind::Theme) => sense.themes.push(row.get(2)?),
                (Some(sense), TagKind::Similar) => sense.similar.push(row.get(2)?),
                (Some(sense), TagKind::Opposite) => sense.opposite.push(row.get(2)?),
                _ => {}
            }
            Ok::<_, rusqlite::Error>(())
        },
    )?;
    Ok(Senses::new(all))
}

/// Someone whose answers are remembered.
pub(crate) struct Learner {
    pub room: Room,
    pub name: Option<Name>,
}

/// One answer, as it is recorded.
pub(crate) struct Attempt<'a> {
    pub word: &'a Word,
    pub kind: QuestionKind,
    pub is_correct: bool,
    /// An attempt with the mark of an earlier one is that one, sent again.
    pub mark: Option<&'a str>,
}

/// How a learner stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct QuizRecord {
    /// How many questions they have answered.
    pub answered: u64,
    /// How many of them right.
    pub correct: u64,
    /// The idioms that they have missed and that are due again, the longest due first.
    pub due: Vec<Word>,
}

pub(crate) fn now(store: &Store) -> Result<i64> {
    Ok(store.query_row("SELECT unixepoch()", [], |row| row.get(0))?)
}

impl Learner {
    fn key(&self) -> (&Room, Name) {
        (&self.room, self.name.clone().unwrap_or_default())
    }

    pub fn record(&self, store: &Store, now: i64) -> Result<QuizRecord> {
        let (room, name) = self.key();
        let counts =
            "SELECT count(*), count(*) FILTER (WHERE correct) FROM quiz_answer WHERE room = ? AND name = ?";
        let (answered, correct) = store.query_row(counts, params![room, name], |row| row.try_into())?;
        let due =
            "SELECT word FROM quiz_card WHERE room = ? AND name = ? AND due_at <= ? ORDER BY due_at, word";
        let due = store.readable_rows(due, params![room, name, now], |row| row.get(0))?;
        Ok(QuizRecord { answered, correct, due })
    }

    /// A missed idiom is due at once, and after each right answer later and later.
    pub fn note(&self, store: &Store, attempt: &Attempt<'_>, now: i64) -> Result<()> {
        let ((room, name), Attempt { word, kind, is_correct, mark }) = (self.key(), attempt);
        let insert = "INSERT OR IGNORE INTO quiz_answer (room, name, word, kind, correct, attempt, answered_at) VALUES (?, ?, ?, ?, ?, ?, ?)";
        if store.run(insert, params![room, name, word, kind, is_correct, mark, now])? == 0 {
            return Ok(());
        }
        self.name
            .iter()
            .filter(|_| *is_correct)
            .try_for_each(|name| award(store, room, name, Feat::Answer))?;
        let query = "SELECT stability, difficulty, reviewed_at FROM quiz_card WHERE room = ? AND name = ? AND word = ?";
        let card: Option<(f32, f32, i64)> =
            store.first_row(query, params![room, name, word], |row| row.try_into())?;
        if card.is_none() && *is_correct {
            return Ok(());
        }
        let memory = card.map(|(stability, difficulty, _)| MemoryState { stability, difficulty });
        let days =
            card.map_or(0, |(.., reviewed_at)| ((now - reviewed_at) / DAY_SECONDS).try_into().unwrap_or(0));
        let states = FSRS::default().next_states(memory, RETENTION, days).map_err(Error::damaged_data)?;
        let (memory, days) = match is_correct {
            true => (states.good.memory, states.good.interval.round().max(1.0) as i64),
            false => (states.again.memory, 0),
        };
        let values =
            params![room, name, word, memory.stability, memory.difficulty, now, now + days * DAY_SECONDS];
        store.run("REPLACE INTO quiz_card VALUES (?, ?, ?, ?, ?, ?, ?)", values).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::with_dictionary;

    #[test]
    fn a_missed_idiom_comes_back_at_growing_intervals() {
        with_dictionary("一心一意", |dictionary| {
            let (store, learner) =
                (dictionary.store, Learner { room: Room::OWN.parse().unwrap(), name: None });
            let word = "一心一意".parse().unwrap();
            let answer = |is_correct, day: i64| {
                let attempt = Attempt { word: &word, kind: QuestionKind::Blank, is_correct, mark: None };
                learner.note(store, &attempt, day * DAY_SECONDS).unwrap();
                (day..day + 999)
                    .find(|later| !learner.record(store, later * DAY_SECONDS).unwrap().due.is_empty())
            };
            assert_eq!([answer(true, 0), answer(false, 0)], [None, Some(0)]);
            let days: Vec<i64> = std::iter::successors(Some(0), |day| answer(true, *day)).take(6).collect();
            let waits: Vec<i64> = days.windows(2).map(|pair| pair[1] - pair[0]).collect();
            assert!(waits[0] == 1 && waits.is_sorted_by(|a, b| a < b), "{waits:?}");
            assert_eq!(answer(false, 500), Some(500));
        });
    }
}
