//! What to guess next.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::corrections::{Correction, Slip};
use crate::api::database::Database;
use crate::api::operation::Cost;
use crate::dictionary::entry::Pinyin;
use crate::error::Result;
use crate::reading::Word;
use crate::wordle::advisor::{Advisor, FilterReport, Standing};
use crate::wordle::clue::Clue;
use crate::wordle::knowledge::Known;
use crate::wordle::narrow::{Contradiction, Observations};
use crate::wordle::rivals::{Chances, Weighed};
use crate::wordle::strategy::Method;

/// A slip that is less likely is not worth a player's second look.
const LEAST_CHANCE_OF_SLIP: f64 = 0.2;

/// The game so far, for [`Database::wordle_next`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AdviceRequest {
    /// One for each guess, up to 50 with the hints.
    #[setters(skip)]
    pub clues: Vec<String>,
    /// Characters or syllables that the game says are somewhere in the answer.
    pub hints: Vec<String>,
    /// How many candidates to describe. By default 10.
    pub top: usize,
    /// Whether to return the SQL pre-filters.
    pub explain: bool,
    /// Which game it is, and how to choose.
    #[serde(flatten)]
    pub method: Method,
}

impl Default for AdviceRequest {
    fn default() -> Self {
        Self { clues: Vec::new(), hints: Vec::new(), top: 10, explain: false, method: Method::default() }
    }
}

impl AdviceRequest {
    /// Asks for the best guess in 汉兜 after these clues.
    pub fn new(clues: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { clues: clues.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// The first guess may need the openers ranked.
    pub(in crate::api) fn cost(&self, _: &Database) -> Cost {
        if self.clues.is_empty() && self.hints.is_empty() { Cost::Search } else { Cost::Quick }
    }

    fn parsed(&self) -> Result<Vec<Clue>> {
        let clues = (1..).zip(&self.clues).map(|(turn, line)| {
            Clue::parse(line, self.method.marking()).map_err(|error| error.at_turn("clue", turn))
        });
        clues.chain(self.hints.iter().map(|hint| hint.parse().map(Clue::Hint))).collect()
    }
}

/// What the clues leave, and what to guess.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Advice {
    /// `None` if the marks contradict one another.
    pub guess: Option<Word>,
    /// Its reading.
    pub pinyin: Option<Pinyin>,
    /// For the first guess of a game: whether no other can do better.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opener_proven: Option<bool>,
    /// How far the clues have got.
    pub standing: Standing,
    /// Whether the last clue is a win.
    pub won: bool,
    /// How many candidates there are.
    pub remaining: usize,
    /// All of them, the likeliest first.
    pub candidates: Vec<Word>,
    /// The first few, described.
    pub likeliest: Vec<Candidate>,
    /// Whether they come from the built-in phrases, since no idiom fits.
    pub from_phrases: bool,
    /// How likely each explanation of the clues is; `None` before the first, and after a win.
    pub chances: Option<Chances>,
    /// A mark that may well be wrong.
    pub slip: Option<Slip>,
    /// What the clues say of each channel, whatever any list holds.
    pub known: Vec<Known>,
    /// The SQL that narrowed each list, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prefilters: Option<Vec<Prefilter>>,
}

/// A possible answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Candidate {
    /// The word.
    pub word: Word,
    /// Its chance of being the answer, beside all that else could explain the clues.
    pub probability: f64,
    /// False for a word that was built from characters.
    pub listed: bool,
    /// What the marks that it goes against would have to be.
    pub corrections: Vec<Correction>,
    /// The marks that it goes against, in English; none if it fits.
    pub contradicts: Vec<String>,
    /// Its reading.
    pub pinyin: Pinyin,
    /// Its meaning.
    pub explanation: Option<String>,
}

/// A query that kept all the words of a list that can be the answer, and perhaps more.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Prefilter {
    /// The list.
    pub dict: String,
    /// The query.
    pub sql: String,
    /// The values of its `?` parameters.
    pub parameters: Vec<String>,
    /// How many words it kept.
    pub rows: usize,
}

impl Database {
    /// The candidates that the clues leave, and the guess that takes the fewest tries on average.
    pub fn wordle_next(&self, request: &AdviceRequest) -> Result<Advice> {
        let clues = request.parsed()?;
        self.with_advisor(request.method, |advisor| {
            let observations = advisor.observations(&clues)?;
            let narrowed = advisor.narrow(&observations)?;
            let suggestion = advisor.suggest(&observations, &narrowed)?;
            let read =
                suggestion.as_ref().and_then(|suggestion| advisor.dictionary().read(&suggestion.word).ok());
            let likeliest = narrowed.candidates.iter().take(request.top);
            Ok(Advice {
                pinyin: read.map(|(_, reading)| Pinyin(reading)),
                opener_proven: suggestion.as_ref().and_then(|suggestion| suggestion.is_proven_opener),
                guess: suggestion.map(|suggestion| suggestion.word),
                standing: narrowed.standing,
                won: observations.turns.last().is_some_and(|turn| turn.seen.is_win()),
                remaining: narrowed.candidates.len(),
                candidates: narrowed
                    .candidates
                    .iter()
                    .map(|found| found.candidate.entry.word.clone())
                    .collect(),
                likeliest: likeliest
                    .map(|found| describe(self, advisor, &observations, &clues, found))
                    .collect::<Result<_>>()?,
                from_phrases: narrowed.from_phrases,
                chances: narrowed.chances,
                slip: narrowed.slip.filter(|(_, chance)| *chance >= LEAST_CHANCE_OF_SLIP).and_then(
                    |(slip, probability)| {
                        Some(Slip { correction: Correction::of(slip, &observations, &clues)?, probability })
                    },
                ),
                known: observations.knowledge(),
                prefilters: request
                    .explain
                    .then(|| narrowed.filters.into_iter().map(Prefilter::of).collect()),
            })
        })
    }
}

impl Prefilter {
    fn of(FilterReport { dictionary, filter, rows_kept }: FilterReport) -> Self {
        Self { dict: dictionary.to_string(), sql: filter.sql, parameters: filter.parameters, rows: rows_kept }
    }
}

fn describe(
    database: &Database,
    advisor: &Advisor<'_>,
    observations: &Observations,
    clues: &[Clue],
    weighed: &Weighed,
) -> Result<Candidate> {
    let entry = &weighed.candidate.entry;
    let in_words = |contradiction: &Contradiction| match *contradiction {
        Contradiction::Mark { turn, channel, place, due } => {
            let channel = observations.marking.shown_as(channel);
            format!("{} {channel} {} would be {}", observations.turns[turn].word, place + 1, due.symbol())
        }
        Contradiction::Hint(hint) => format!("the hint {hint}"),
    };
    Ok(Candidate {
        word: entry.word.clone(),
        probability: weighed.probability,
        listed: weighed.is_listed || advisor.dictionary().entry_or_phrase(&entry.word)?.is_some(),
        corrections: weighed
            .candidate
            .contradictions
            .iter()
            .filter_map(|found| Correction::of(*found, observations, clues))
            .collect(),
        contradicts: weighed.candidate.contradictions.iter().map(in_words).collect(),
        pinyin: Pinyin(entry.tiles.0.iter().map(|tile| tile.syllable).collect()),
        explanation: database.text_in_script(advisor.dictionary().explanation(&entry.word)?),
    })
}
