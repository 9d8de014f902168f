//! Marking a guess, and the tiles that show it.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use crate::api::database::Database;
use crate::error::Result;
use crate::reading::Word;
use crate::wordle::clue::{Clue, Guess, Seen};
use crate::wordle::rules::{Channel, Mark, Marking, PLACES, ReadWord, Rules, SYMBOL_CHANNELS};
use crate::wordle::strategy::Method;
use crate::wordle::symbols::Symbols;

/// The order in which a tile is read.
const PARTS: [Channel; 5] =
    [Channel::Initial, Channel::Final, Channel::Tone, Channel::Char, Channel::Syllable];
const PARTS_WITH_SYMBOLS: [Channel; 5] =
    [SYMBOL_CHANNELS[0], SYMBOL_CHANNELS[1], SYMBOL_CHANNELS[2], Channel::Tone, Channel::Char];

/// Two words for [`Database::wordle_marks`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    /// What the game is set to show.
    pub symbols: Symbols,
}

/// A line for [`Database::wordle_tiles`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TilesRequest {
    /// A clue, or a guess that has no marks yet.
    #[setters(skip)]
    pub clue: String,
    /// Whose marking to follow.
    pub rules: Rules,
    /// What the game is set to show.
    pub symbols: Symbols,
}

impl TilesRequest {
    /// Asks how 汉兜 draws this line.
    pub fn new(clue: impl Into<String>) -> Self {
        Self { clue: clue.into(), ..Self::default() }
    }
}

impl MarkRequest {
    /// Asks how 汉兜 marks this guess.
    pub fn new(guess: impl Into<String>, answer: impl Into<String>) -> Self {
        Self { guess: guess.into(), answer: answer.into(), ..Self::default() }
    }
}

/// A guess whose tiles a person has marked.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ClueRequest {
    /// The word.
    pub guess: String,
    /// As `wordle/tiles` gave them, with their marks set.
    pub tiles: Vec<Tile>,
    /// Which game it is.
    #[serde(flatten)]
    pub method: Method,
}

/// A clue as text.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct ClueLine {
    /// It can be given to `wordle/next`.
    clue: String,
}

/// A guess with its marks: `1` right place, `2` elsewhere, `0` absent, `-` nothing shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MarkedGuess {
    /// The four marks on the tones.
    pub tone: String,
    /// Those on the initials; empty outside pinyin.
    pub initial: String,
    /// Those on the finals; empty outside pinyin.
    pub r#final: String,
    /// Outside pinyin, those on each tile's symbols, between commas.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symbols: Option<String>,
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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TilePart {
    /// Which part it is.
    pub channel: Channel,
    /// What it shows, such as `zh`, `ang` or `4`.
    pub text: String,
    /// `None` if it is not known.
    pub mark: Option<Mark>,
    /// Whether the tile's other parts are in their right place whenever this one is.
    #[serde(default)]
    pub decisive: bool,
}

impl Database {
    /// Marks a guess against an answer.
    pub fn wordle_marks(&self, request: &MarkRequest) -> Result<MarkedGuess> {
        let guess = request.guess.parse()?;
        let answer = request.answer.parse()?;
        let method = Method::default().rules(request.rules).symbols(request.symbols);
        self.with_advisor(method, |advisor| {
            let guess = advisor.look_up(&guess)?;
            Ok(marked(method.marking(), &guess.word, &guess.tiles, &advisor.look_up(&answer)?.tiles))
        })
    }

    pub(crate) fn wordle_clue(&self, request: &ClueRequest) -> Result<ClueLine> {
        Ok(ClueLine { clue: clue_line(&request.guess, &request.tiles, request.method) })
    }

    /// The tiles of a clue, or of a guess that has no marks yet. A hint has none.
    pub fn wordle_tiles(&self, request: &TilesRequest) -> Result<Vec<Tile>> {
        let method = Method::default().rules(request.rules).symbols(request.symbols);
        let marking = method.marking();
        let unmarked = |error| {
            request.clue.parse().map(|guess: Guess| Clue::Marked(guess, Seen::default())).or(Err(error))
        };
        let Clue::Marked(guess, seen) = Clue::parse(&request.clue, marking).or_else(unmarked)? else {
            return Ok(Vec::new());
        };
        let entry = self.with_advisor(method, |advisor| advisor.look_up(&guess))?;
        Ok(tiles(marking, &entry.tiles, &seen))
    }
}

pub(super) fn marked(marking: Marking, word: &Word, guess: &ReadWord, answer: &ReadWord) -> MarkedGuess {
    let feedback = marking.mark(guess, answer);
    let seen = Seen::from(feedback);
    let in_pinyin = |channel| if marking.has_symbols() { String::new() } else { feedback.text(channel) };
    MarkedGuess {
        tone: feedback.text(Channel::Tone),
        initial: in_pinyin(Channel::Initial),
        r#final: in_pinyin(Channel::Final),
        symbols: marking.has_symbols().then(|| seen.symbols_text()),
        char: feedback.text(Channel::Char),
        syllable: (marking.rules == Rules::Bot).then(|| feedback.text(Channel::Syllable)),
        guess: word.clone(),
        clue: format!("{word} {}", seen.text(marking)),
        tiles: tiles(marking, &marking.displayed(guess, answer), &seen),
    }
}

fn tiles(marking: Marking, word: &ReadWord, seen: &Seen) -> Vec<Tile> {
    let order = if marking.has_symbols() { PARTS_WITH_SYMBOLS } else { PARTS };
    let mut tiles = Vec::new();
    for (place, tile) in word.0.into_iter().enumerate() {
        let part = |channel| TilePart {
            channel: marking.shown_as(channel),
            text: marking.label(channel, tile),
            mark: seen.at(channel, place),
            decisive: channel == Channel::Char,
        };
        let marked_channels = order.into_iter().filter(|channel| marking.channels().contains(channel));
        // Only the original solver marks a missing initial.
        let parts =
            marked_channels.map(part).filter(|part| marking.rules == Rules::Plain || !part.text.is_empty());
        tiles.push(Tile {
            char: tile.character,
            pinyin: tile.syllable.marked().to_owned(),
            parts: parts.collect(),
        });
    }
    tiles
}

/// The clue for a guess whose tiles a person has marked. The guess may have its pinyin after it.
pub fn clue_line(guess: &str, tiles: &[Tile], method: Method) -> String {
    let mut seen = Seen::default();
    for (place, tile) in tiles.iter().take(PLACES).enumerate() {
        let (symbols, others): (Vec<_>, Vec<_>) =
            tile.parts.iter().partition(|part| part.channel == Channel::Symbol);
        for part in others {
            seen.0[part.channel as usize][place] = part.mark;
        }
        for (index, channel) in SYMBOL_CHANNELS.into_iter().enumerate().filter(|_| !symbols.is_empty()) {
            seen.0[channel as usize][place] = symbols.get(index).map_or(Some(Mark::Hidden), |part| part.mark);
        }
    }
    format!("{guess} {}", seen.text(method.marking()))
}
