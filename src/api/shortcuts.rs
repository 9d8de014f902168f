//! The commonest questions, asked with plain arguments instead of a request.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::database::Database;
use super::hand::SearchRequest;
use super::solitaire::{PlayerKind, SolitaireMove};
use super::wordle::{AdviceRequest, MarkRequest, Method};
use crate::dictionary::LinkRule;
use crate::error::{Problem, Result};
use crate::solitaire::engine::Budget;
use crate::solitaire::players::Settings;
use crate::wordle::advisor::Standing;
use crate::wordle::rules::Rules;

/// An idiom's entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Idiom {
    /// Its characters, without punctuation.
    pub word: String,
    /// The audited reading, with tone marks and spaces.
    pub pinyin: String,
    /// How often it is used; 0 if that is not known.
    pub frequency: u64,
    /// Its meaning, if one has been imported.
    pub explanation: Option<String>,
}

/// What to guess next in Wordle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WordleAdvice {
    /// `None` if no word comes near the clues.
    pub guess: Option<String>,
    /// The possible answers, the likeliest first.
    pub candidates: Vec<String>,
    /// How far the clues have got.
    pub standing: Standing,
}

/// The game so far.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct CluesRequest {
    /// One for each guess.
    #[serde(default)]
    clues: Vec<String>,
    /// Whose marking to follow.
    #[serde(default)]
    rules: Rules,
}

impl CluesRequest {
    pub fn advice(database: &Database, request: &Self) -> Result<WordleAdvice> {
        database.wordle_advice(&Vec::from_iter(request.clues.iter().map(String::as_str)), request.rules)
    }
}

/// A digest to find.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct DigestRequest {
    /// 32 hexadecimal digits.
    pub md5: String,
}

impl Database {
    /// Looks up an idiom, in simplified or traditional characters.
    pub fn idiom(&self, word: &str) -> Result<Option<Idiom>> {
        let word = word.parse()?;
        let entry = self.read_dictionary(|dictionary, _| dictionary.entry(&word))?;
        Ok(entry.map(|entry| Idiom {
            word: entry.word.into(),
            pinyin: entry.pinyin.to_string(),
            frequency: entry.frequency,
            explanation: entry.explanation,
        }))
    }

    /// The best reply to a game so far that `time` is enough to find.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let database = miti::Database::open(folder.path().join("miti.db"))?;
    /// use miti::{LinkRule, Verdict};
    ///
    /// let time = std::time::Duration::from_millis(20);
    /// let reply = database.solitaire_move(&["一心一意"], LinkRule::Char, time)?;
    /// assert_eq!(reply.verdict, Verdict::Win);
    /// assert!(reply.idiom.is_some_and(|idiom| idiom.starts_with('意')));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solitaire_move(&self, history: &[&str], rule: LinkRule, time: Duration) -> Result<SolitaireMove> {
        let graph = self.graph(rule)?;
        let settings = Settings { budget: Budget::Time(time), depth: 0, seed: 0 };
        self.choose(PlayerKind::Best, settings, &self.replay(&graph, history)?)
    }

    /// Marks a guess, and returns the clue: `IDIOM TONE INITIAL FINAL CHAR`. Either word may have
    /// its pinyin after it.
    pub fn wordle_mark(&self, guess: &str, answer: &str, rules: Rules) -> Result<String> {
        Ok(self.wordle_marks(&MarkRequest::new(guess, answer).rules(rules))?.clue)
    }

    /// The guess that takes the fewest tries on average, given the clues so far.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let database = miti::Database::open(folder.path().join("miti.db"))?;
    /// let rules = miti::WordleRules::Handle;
    /// let clue = database.wordle_mark("春风得意", "画蛇添足", rules)?;
    /// let advice = database.wordle_advice(&[&clue], rules)?;
    /// assert!(advice.candidates.iter().any(|word| word == "画蛇添足"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn wordle_advice(&self, clues: &[&str], rules: Rules) -> Result<WordleAdvice> {
        let request = AdviceRequest::new(clues.iter().copied()).top(0).method(Method::default().rules(rules));
        let advice = self.wordle_next(&request)?;
        Ok(WordleAdvice {
            guess: advice.guess.map(String::from),
            candidates: advice.candidates.into_iter().map(String::from).collect(),
            standing: advice.standing,
        })
    }

    /// Searches the ready hands for the one with this digest. An interrupted search is continued.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let database = miti::Database::open(folder.path().join("miti.db"))?;
    /// let hand = database.find_ready_hand("00292f857a061413ccdcdf49262ef611")?;
    /// assert_eq!(hand.as_deref(), Some("1s1s1s1s2s2s2s2s3s3s3s3s4s"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_ready_hand(&self, md5: &str) -> Result<Option<String>> {
        let search = self.hand_search(&SearchRequest::new([md5]))?;
        // `None` must mean that every hand was tried.
        if !search.status.is_finished() {
            return Err(Problem::Cancelled.into());
        }
        Ok(search.matches.into_iter().next().map(|found| found.hand))
    }
}
