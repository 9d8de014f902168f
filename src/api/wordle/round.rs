//! A round that its caller keeps, and its review.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::marks::{MarkedGuess, marked};
use crate::api::database::Database;
use crate::api::lookup::Misspelling;
use crate::api::seed::seed_or_new;
use crate::dictionary::Tier;
use crate::error::{Problem, Result};
use crate::reading::Word;
use crate::wordle::advisor::Advisor;
use crate::wordle::narrow::Guessable;
use crate::wordle::round::{self, Comparison, HINTS, TRIES};
use crate::wordle::rules::Rules;
use crate::wordle::strategy::Method;
use crate::wordle::symbols::Symbols;

/// A round so far, for [`Database::wordle_round`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct RoundRequest {
    /// Any four characters. Leave it out to draw a common idiom, and give that from then on.
    #[setters(into)]
    pub answer: Option<String>,
    /// Draws it from the idioms of this tier or commoner.
    pub tier: Option<Tier>,
    /// Makes the drawing repeat.
    pub seed: Option<u64>,
    /// The player's guesses, in order.
    pub guesses: Vec<String>,
    /// A new guess, after those. It is refused, and so costs no try, if it has been made before.
    #[setters(into)]
    pub guess: Option<String>,
    /// How many hints the player has asked for. There are eight.
    pub hints: usize,
    /// Whose marking to follow.
    pub rules: Rules,
    /// What the game is set to show.
    pub symbols: Symbols,
}

/// How a round stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Round {
    /// For the caller to keep from the player until the round is over.
    pub answer: Word,
    /// Its meaning.
    pub explanation: Option<String>,
    /// Whether the last guess is the answer.
    pub solved: bool,
    /// 0 once the round is over.
    pub tries_left: usize,
    /// Each guess with its marks.
    pub guesses: Vec<MarkedGuess>,
    /// Syllables and characters that the answer has.
    pub hints: Vec<String>,
    /// How many more there are.
    pub hints_left: usize,
    /// The guesses that are nonstandard forms. They are marked as they were written.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub misspelt: Vec<Misspelling>,
}

/// A round that has been played, for [`Database::wordle_review`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReviewRequest {
    /// The answer.
    #[setters(skip)]
    pub answer: String,
    /// The player's guesses, in order.
    #[setters(skip)]
    pub guesses: Vec<String>,
    /// For each hint that the player took, how many guesses they had made by then.
    pub hints_after: Vec<usize>,
    /// Which game it was, and how the best guesses are chosen.
    #[serde(flatten)]
    pub method: Method,
}

impl ReviewRequest {
    /// Asks about this round of 汉兜.
    pub fn new(answer: impl Into<String>, guesses: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            answer: answer.into(),
            guesses: guesses.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }
}

/// Each guess of a round beside the best one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Review {
    /// The answer.
    pub answer: Word,
    /// Whether the player found it.
    pub solved: bool,
    /// In order.
    pub guesses: Vec<Comparison>,
}

impl Database {
    /// Marks the guesses of a round, and gives its hints.
    pub fn wordle_round(&self, request: &RoundRequest) -> Result<Round> {
        let method = Method::default().rules(request.rules).symbols(request.symbols);
        self.with_advisor(method, |advisor| {
            let answer = match &request.answer {
                Some(answer) => advisor.look_up(&answer.parse()?)?,
                None => round::draw_answer(advisor, request.tier, seed_or_new(request.seed))?,
            };
            let guesses =
                look_up_guesses(advisor, request.guesses.iter().chain(&request.guess), &answer, TRIES)?;
            if request.guess.is_some() {
                require_new(&guesses)?;
            }
            let solved = is_solved(&guesses, &answer);
            Ok(Round {
                explanation: self.text_in_script(advisor.dictionary().explanation(&answer.word)?),
                misspelt: self.misspelt_among(guesses.iter().map(|guess| guess.word.as_str())),
                solved,
                tries_left: if solved { 0 } else { TRIES - guesses.len() },
                guesses: guesses
                    .iter()
                    .map(|guess| marked(method.marking(), &guess.word, &guess.tiles, &answer.tiles))
                    .collect(),
                hints: round::hints(&answer.tiles, request.symbols).take(request.hints).collect(),
                hints_left: HINTS.saturating_sub(request.hints),
                answer: answer.word,
            })
        })
    }

    /// Sets each guess of a round beside the one that miti would have made.
    pub fn wordle_review(&self, request: &ReviewRequest) -> Result<Review> {
        self.review_within(request, TRIES)
    }

    pub(super) fn review_within(&self, request: &ReviewRequest, tries: usize) -> Result<Review> {
        self.with_advisor(request.method, |advisor| {
            let answer = advisor.look_up(&request.answer.parse()?)?;
            let guesses = look_up_guesses(advisor, &request.guesses, &answer, tries)?;
            Ok(Review {
                solved: is_solved(&guesses, &answer),
                guesses: round::review(advisor, &guesses, &request.hints_after, &answer)?,
                answer: answer.word,
            })
        })
    }
}

/// Refuses a guess after the round has ended.
fn look_up_guesses<'a>(
    advisor: &Advisor<'_>,
    texts: impl IntoIterator<Item = &'a String>,
    answer: &Guessable,
    tries: usize,
) -> Result<Vec<Guessable>> {
    let mut guesses = Vec::new();
    for (turn, text) in (1..).zip(texts) {
        if guesses.len() == tries || is_solved(&guesses, answer) {
            return Err(Problem::RoundOver { guesses: guesses.len() }.into());
        }
        let guess = text.parse().and_then(|guess| advisor.look_up(&guess));
        guesses.push(guess.map_err(|error| error.at_turn("guess", turn))?);
    }
    Ok(guesses)
}

/// The same characters in another reading get other marks, and so are a new guess.
fn require_new(guesses: &[Guessable]) -> Result<()> {
    match guesses.split_last() {
        Some((last, earlier)) if earlier.iter().any(|guess| guess.tiles == last.tiles) => {
            Err(Problem::AlreadyPlayed { word: last.word.to_string() }.into())
        }
        _ => Ok(()),
    }
}

fn is_solved(guesses: &[Guessable], answer: &Guessable) -> bool {
    guesses.last().is_some_and(|last| last.word == answer.word)
}
