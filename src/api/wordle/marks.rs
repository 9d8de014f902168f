//! Marking a guess, and the tiles that show it.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use crate::api::database::Database;
use crate::error::Result;
use crate::reading::Word;
use crate::wordle::clue::{Clue, Guess, Seen};
use crate::wordle::narrow::Guessable;
use crate::wordle::rules::{Channel, Mark, Rules, Tiles};
use crate::wordle::strategy::Method;

/// The order in which a tile is read.
const PARTS: [Channel; 5] =
    [Channel::Initial, Channel::Final, Channel::Tone, Channel::Char, Channel::Syllable];

/// Two words for [`Database::wordle_marks`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MarkRequest {
    /// Any four characters, with their pinyin after them if the game reads them otherwise.
    #[setters(skip)]
    pub guess: String,
    /// The same for the answer.
    #[setters(skip)]
    pub answer: String,
    /// Whose marking to follow.
    pub rules: Rules,
}

impl MarkRequest {
    /// Asks how 汉兜 marks this guess.
    pub fn new(guess: impl Into<String>, answer: impl Into<String>) -> Self {
        Self { guess: guess.into(), answer: answer.into(), ..Self::default() }
    }
}

/// A guess with its marks: `1` right place, `2` elsewhere, `0` absent, `-` nothing shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MarkedGuess {
    /// The four marks on the tones.
    pub tone: String,
    /// Those on the initials.
    pub initial: String,
    /// Those on the finals.
    pub r#final: String,
    /// Those on the characters.
    pub char: String,
    /// Those on the whole syllables, which only the bot has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub syllable: Option<String>,
    /// The guess, simplified.
    pub guess: Word,
    /// All of that as one clue.
    pub clue: String,
    /// The same, as the game draws it.
    pub tiles: Vec<Tile>,
}

/// One character of a guess, as the game draws it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tile {
    /// The character.
    pub char: char,
    /// The syllable that the game gives it, with its tone mark.
    pub pinyin: String,
    /// The parts that the game marks, in reading order.
    pub parts: Vec<TilePart>,
}

/// One part of a tile that has a mark of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TilePart {
    /// Which part it is.
    pub channel: Channel,
    /// What it shows, such as `zh`, `ang` or `4`.
    pub text: String,
    /// `None` if it is not known.
    pub mark: Option<Mark>,
}

impl Database {
    /// Marks a guess against an answer.
    pub fn wordle_marks(&self, request: &MarkRequest) -> Result<MarkedGuess> {
        let guess = request.guess.parse()?;
        let answer = request.answer.parse()?;
        self.with_advisor(Method::default().rules(request.rules), |advisor| {
            Ok(marked(request.rules, &advisor.look_up(&guess)?, &advisor.look_up(&answer)?))
        })
    }

    /// The tiles of a clue, or of a guess that has no marks yet. A hint has none.
    pub fn wordle_tiles(&self, line: &str, rules: Rules) -> Result<Vec<Tile>> {
        let unmarked = line.parse().map(|guess: Guess| Clue::Marked(guess, Seen::default()));
        let Clue::Marked(guess, seen) = unmarked.or_else(|_| line.parse())? else { return Ok(Vec::new()) };
        let entry = self.with_advisor(Method::default().rules(rules), |advisor| advisor.look_up(&guess))?;
        Ok(tiles(rules, &entry.tiles, &seen))
    }
}

pub(super) fn marked(rules: Rules, guess: &Guessable, answer: &Guessable) -> MarkedGuess {
    let feedback = rules.mark(&guess.tiles, &answer.tiles);
    let seen = Seen::from(feedback);
    MarkedGuess {
        tone: feedback.text(Channel::Tone),
        initial: feedback.text(Channel::Initial),
        r#final: feedback.text(Channel::Final),
        char: feedback.text(Channel::Char),
        syllable: rules.channels().contains(&Channel::Syllable).then(|| feedback.text(Channel::Syllable)),
        guess: guess.word.clone(),
        clue: format!("{} {}", guess.word, seen.text(rules)),
        tiles: tiles(rules, &rules.displayed(&guess.tiles, &answer.tiles), &seen),
    }
}

fn tiles(rules: Rules, word: &Tiles, seen: &Seen) -> Vec<Tile> {
    let mut tiles = Vec::new();
    for (place, tile) in word.0.into_iter().enumerate() {
        let part =
            |channel| TilePart { channel, text: rules.label(channel, tile), mark: seen.at(channel, place) };
        let marked_channels = PARTS.into_iter().filter(|channel| rules.channels().contains(channel));
        // Only the original solver marks a missing initial.
        let parts = marked_channels.map(part).filter(|part| rules == Rules::Plain || !part.text.is_empty());
        tiles.push(Tile {
            char: tile.character,
            pinyin: tile.syllable.marked().to_owned(),
            parts: parts.collect(),
        });
    }
    tiles
}

/// The clue for a guess whose tiles a person has marked.
pub(crate) fn clue_line(guess: &str, tiles: &[Tile], rules: Rules) -> String {
    let mut seen = Seen::default();
    for (place, tile) in tiles.iter().enumerate() {
        for part in &tile.parts {
            seen.0[part.channel as usize][place] = part.mark;
        }
    }
    format!("{guess} {}", seen.text(rules))
}
