//! Marks that may have been entered wrongly.

use serde::{Deserialize, Serialize};

use crate::language::{Language, phrase};
use crate::wordle::clue::Clue;
use crate::wordle::narrow::{Contradiction, Observations};
use crate::wordle::rules::{Channel, Mark};

/// What one mark of a clue would have to be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Correction {
    /// Which of the request's clues, from 1.
    pub clue: usize,
    /// Which of its tiles, from 1.
    pub place: usize,
    /// That tile's character.
    pub char: char,
    /// Which part of the tile.
    pub channel: Channel,
    /// What that part shows.
    pub text: String,
    /// The mark that it would have.
    pub mark: Mark,
    /// The whole clue with that mark, and with what follows from it for the rest of the tile.
    pub corrected: String,
}

/// The likeliest mistake in the clues.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Slip {
    /// How to mend it.
    #[serde(flatten)]
    pub correction: Correction,
    /// The chance that just this mark is wrong.
    pub probability: f64,
}

impl Correction {
    /// `None` for a contradicted hint. `clues` are those that the observations was made of.
    pub(super) fn of(
        contradiction: Contradiction,
        observations: &Observations,
        clues: &[Clue],
    ) -> Option<Self> {
        let Contradiction::Mark { turn, channel, place, due } = contradiction else { return None };
        let marked = (1..).zip(clues).filter_map(|(number, clue)| match clue {
            Clue::Marked(guess, seen) => Some((number, guess, *seen)),
            Clue::Hint(_) => None,
        });
        let (number, guess, mut seen) = marked.into_iter().nth(turn)?;
        seen.correct(channel, place, due);
        let displayed = guess.displayed.as_ref().map(|reading| format!(" {reading}")).unwrap_or_default();
        let tile = observations.turns[turn].likeliest_tiles().0[place];
        Some(Self {
            clue: number,
            place: place + 1,
            char: tile.character,
            channel: observations.marking.shown_as(channel),
            text: observations.marking.label(channel, tile),
            mark: due,
            corrected: format!("{} {}{displayed}", guess.word, seen.text(observations.marking)),
        })
    }

    /// The part that it is about, such as "the tone of 铸".
    pub fn part(&self, language: Language) -> String {
        language.say(phrase!(format!("part.{}", self.channel), char = self.char, text = self.text))
    }

    /// The colour that 汉兜 gives its mark.
    pub fn colour(&self, language: Language) -> String {
        language.say(match self.mark {
            Mark::Exact => phrase!("colour.exact"),
            Mark::Elsewhere => phrase!("colour.elsewhere"),
            Mark::Absent | Mark::Hidden => phrase!("colour.absent"),
        })
    }
}

impl Slip {
    /// Such as "In clue 1, the tone of 铸 is probably orange."
    pub fn describe(&self, language: Language) -> String {
        let Self { correction, probability } = self;
        let part = correction.part(language);
        let colour = correction.colour(language);
        language.say(if *probability >= 0.5 {
            phrase!("wordle.probable-slip", clue = correction.clue, part = part, colour = colour)
        } else {
            phrase!("wordle.possible-slip", clue = correction.clue, part = part, colour = colour)
        })
    }
}
