//! How a saved round stands, as its players may see it.

use serde::{Deserialize, Serialize};

use super::marks::{MarkedGuess, Tile, marked};
use crate::api::database::Database;
use crate::api::lookup::Misspelling;
use crate::error::Result;
use crate::language::{Language, phrase};
use crate::reading::Word;
use crate::wordle::hosted::{Day, PlayedWord, RoundEnding, RoundId, SavedRound, tables};
use crate::wordle::round::{HINTS, hints};
use crate::wordle::rules::{Mark, Marking};
use crate::wordle::symbols::Symbols;

/// How a saved round of 汉兜 stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct HostedRound {
    /// Its number.
    pub round: RoundId,
    /// Its date, if it is a day's round.
    pub daily: Option<String>,
    /// Null until the round is over.
    pub answer: Option<Word>,
    /// Its meaning.
    pub explanation: Option<String>,
    /// Why the round is over.
    pub ending: Option<RoundEnding>,
    /// Whether the last guess is the answer.
    pub solved: bool,
    /// Whether a guess must be an idiom of the dictionary.
    pub strict: bool,
    /// How many guesses it allows.
    pub tries: usize,
    /// 0 once the round is over.
    pub tries_left: usize,
    /// Each guess with its marks.
    pub guesses: Vec<MarkedGuess>,
    /// Whether the guess of this request had been made before, and so cost no try.
    pub repeated: bool,
    /// Syllables and characters that the answer has.
    pub hints: Vec<String>,
    /// How many more there are.
    pub hints_left: usize,
    /// The guesses that are nonstandard forms. They are marked as they were written.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub misspelt: Vec<Misspelling>,
    /// Whether it went on after a resignation or after all the hints, and so scores nothing.
    pub has_shown_answer: bool,
    /// For a day's round in a room: the days in a row that the room has solved, up to this one or the one before.
    pub streak: Option<usize>,
    /// Once it is over, its result as text that gives nothing away.
    pub share: Option<String>,
}

impl Database {
    /// `symbols` stand in for the round's own.
    pub(super) fn standing(&self, saved: &SavedRound, symbols: Option<Symbols>) -> Result<HostedRound> {
        let marking =
            Marking { symbols: symbols.unwrap_or(saved.marking.symbols), ..saved.marking }.checked()?;
        let mark =
            |(guess, _): &(PlayedWord, _)| Ok(marked(marking, &guess.word()?, &guess.0, &saved.answer.0));
        let guesses: Vec<MarkedGuess> = saved.guesses.iter().map(mark).collect::<Result<_>>()?;
        let answer = saved.ending.map(|_| saved.answer.word()).transpose()?;
        let database = self.in_dictionary_of(saved);
        // The round outlasts its dictionary.
        let gloss = answer.as_ref().and_then(|answer| database.gloss(answer.as_str()).ok());
        let (answer, explanation) =
            gloss.map_or((answer, None), |gloss| (Some(gloss.word), gloss.explanation));
        let streak = |(room, day): (_, Day)| {
            self.read_games(|store| Ok(day.streak(&tables::days_solved(store, room)?)))
        };
        let round = HostedRound {
            round: saved.id,
            daily: saved.daily.map(|day| day.to_string()),
            explanation,
            ending: saved.ending,
            solved: saved.ending == Some(RoundEnding::Solved),
            strict: saved.is_strict,
            tries: saved.tries,
            tries_left: if answer.is_some() { 0 } else { saved.tries.saturating_sub(guesses.len()) },
            repeated: false,
            hints: hints(&saved.answer.0, marking.symbols).take(saved.hints_after.len()).collect(),
            hints_left: HINTS.saturating_sub(saved.hints_after.len()),
            misspelt: database.misspelt_among(guesses.iter().map(|marked| marked.guess.as_str())),
            has_shown_answer: saved.has_shown_answer,
            streak: saved.room.as_ref().zip(saved.daily).map(streak).transpose()?,
            share: None,
            answer,
            guesses,
        };
        Ok(HostedRound { share: saved.ending.map(|_| share(&round, saved, self.language)), ..round })
    }

    pub(super) fn in_dictionary_of(&self, saved: &SavedRound) -> Self {
        Self { dictionary: saved.dictionary.clone(), ..self.clone() }
    }
}

impl Mark {
    pub(crate) fn square(self) -> char {
        match self {
            Self::Exact => '🟩',
            Self::Elsewhere => '🟧',
            Self::Absent | Self::Hidden => '⬜',
        }
    }
}

/// Green if all of it is right, orange if any of it is in the answer.
fn square(tile: &Tile) -> char {
    let marks = || tile.parts.iter().filter_map(|part| part.mark);
    let is_near = marks().any(|mark| matches!(mark, Mark::Exact | Mark::Elsewhere));
    if marks().all(|mark| mark == Mark::Exact) {
        Mark::Exact
    } else if is_near {
        Mark::Elsewhere
    } else {
        Mark::Absent
    }
    .square()
}

fn share(round: &HostedRound, saved: &SavedRound, language: Language) -> String {
    let score = if round.solved { round.guesses.len().to_string() } else { "X".to_owned() };
    let heading = [
        Some(language.say(phrase!("round.name"))),
        round.daily.clone(),
        Some(format!("{score}/{}", round.tries)),
        (!round.hints.is_empty()).then(|| format!("💡{}", round.hints.len())),
        (saved.has_shown_answer || saved.is_replay).then(|| "👀".to_owned()),
        round.streak.filter(|days| *days > 1 && saved.is_fairly_solved()).map(|days| format!("🔥{days}")),
    ];
    let heading = Vec::from_iter(heading.into_iter().flatten()).join(" ");
    let rows = round.guesses.iter().map(|guess| guess.tiles.iter().map(square).collect());
    Vec::from_iter([heading].into_iter().chain(rows)).join("\n")
}
