//! How each game marks a guess, written plainly. The fast code is held to this.
//!
//! A word is four *tiles*, each a character with its syllable. A *channel* is one part of the tiles,
//! such as their tones, and each channel is marked by itself as a game of Wordle would be.
//! In zhuyin and shuangpin a tile has up to three *symbols* instead of an initial and a final. They are
//! marked together, and kept in the channels of [`SYMBOL_CHANNELS`].

use super::symbols::{MOST_SYMBOLS, Symbols};
use crate::error::{Error, Problem, Result};
use crate::reading::{Final, Initial, Reading, Sound, Syllable, Word};

/// The tiles in a word.
pub(crate) const PLACES: usize = 4;
pub(super) const CHANNELS: usize = 5;

/// Whose marking to follow.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::VariantArray,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::Display,
    strum::EnumString,
    serde::Serialize,
    serde::Deserialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Rules {
    /// The web game 汉兜 (antfu/handle)
    #[default]
    Handle,
    /// The chat bot nonebot-plugin-handle
    Bot,
    /// The original solver: tone, initial and final only
    Plain,
}

/// A part of a tile that is marked by itself, in the order of a typed clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Channel {
    /// The tone, 0 to 4.
    Tone,
    /// The consonant that a syllable starts with.
    Initial,
    /// The rest of the syllable.
    Final,
    /// The character.
    Char,
    /// The whole syllable, without its tone.
    Syllable,
    /// One symbol of zhuyin or shuangpin.
    Symbol,
}

/// Where a tile's first, second and third symbols are kept.
pub(crate) const SYMBOL_CHANNELS: [Channel; MOST_SYMBOLS] =
    [Channel::Initial, Channel::Final, Channel::Syllable];

/// A game, and what it is set to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marking {
    pub rules: Rules,
    pub symbols: Symbols,
}

impl Channel {
    pub(crate) const ALL: [Self; CHANNELS] =
        [Self::Tone, Self::Initial, Self::Final, Self::Char, Self::Syllable];
}

/// What the game says of one part of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mark {
    /// The answer does not have it.
    Absent,
    /// The answer has it in this place.
    Exact,
    /// The answer has it in another place.
    Elsewhere,
    /// The game shows nothing there.
    Hidden,
}

impl Mark {
    pub(crate) const ALL: [Self; 4] = [Self::Absent, Self::Exact, Self::Elsewhere, Self::Hidden];

    pub(crate) fn symbol(self) -> char {
        ['0', '1', '2', '-'][self as usize]
    }
}

/// Four marks for each channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Feedback(pub [[Mark; PLACES]; CHANNELS]);

impl Feedback {
    pub fn text(&self, channel: Channel) -> String {
        self.0[channel as usize].iter().map(|mark| mark.symbol()).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ReadChar {
    pub character: char,
    pub syllable: Syllable,
}

/// A word in one of its readings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ReadWord(pub [ReadChar; PLACES]);

impl ReadWord {
    pub fn new(word: &Word, reading: &Reading) -> Result<Self> {
        let tiles: Vec<ReadChar> = word
            .chars()
            .zip(reading.iter())
            .map(|(character, &syllable)| ReadChar { character, syllable })
            .collect();
        tiles.try_into().map(Self).map_err(|_| wrong_length(word))
    }

    pub fn characters(&self) -> [char; PLACES] {
        self.0.map(|tile| tile.character)
    }

    /// Each character that `source` has takes the reading of its first place there.
    fn borrowing_from(&self, source: &Self) -> Self {
        let in_source = |tile: ReadChar| source.0.into_iter().find(|other| other.character == tile.character);
        Self(self.0.map(|tile| in_source(tile).unwrap_or(tile)))
    }
}

pub(super) fn wrong_length(word: &Word) -> Error {
    Problem::WrongLength { word: word.to_string(), characters: word.len() }.into()
}

impl From<Rules> for Marking {
    fn from(rules: Rules) -> Self {
        Self { rules, symbols: Symbols::Pinyin }
    }
}

impl Marking {
    /// Only 汉兜 has symbols.
    pub fn checked(self) -> Result<Self> {
        if self.has_symbols() && self.rules != Rules::Handle {
            return Err(Error::invalid_request(
                "symbols",
                format!("the rules {} have only pinyin", self.rules),
            ));
        }
        Ok(self)
    }

    pub fn has_symbols(self) -> bool {
        self.symbols != Symbols::Pinyin
    }

    pub fn channels(self) -> &'static [Channel] {
        match self.rules {
            _ if self.has_symbols() => &Channel::ALL,
            Rules::Plain => &[Channel::Tone, Channel::Initial, Channel::Final],
            Rules::Handle => &[Channel::Tone, Channel::Initial, Channel::Final, Channel::Char],
            Rules::Bot => &Channel::ALL,
        }
    }

    /// What the player sees in a channel.
    pub fn shown_as(self, channel: Channel) -> Channel {
        if self.has_symbols() && SYMBOL_CHANNELS.contains(&channel) { Channel::Symbol } else { channel }
    }

    fn symbol(self, channel: Channel, sound: Sound) -> Option<char> {
        self.symbols.of(sound)[SYMBOL_CHANNELS.iter().position(|kept_in| *kept_in == channel)?]
    }

    /// Only 汉兜 hears the ü in `ju`; the others go by the spelling.
    fn final_of(self, sound: Sound) -> Final {
        if self.rules == Rules::Handle { sound.spoken_final() } else { sound.written_final() }
    }

    /// What a tile shows in a channel, as a number that is only good for comparing.
    #[inline(always)]
    pub(super) fn value(self, channel: Channel, tile: ReadChar) -> Option<u32> {
        let Syllable { sound, tone } = tile.syllable;
        match self.shown_as(channel) {
            Channel::Symbol => self.symbol(channel, sound).map(u32::from),
            Channel::Tone => Some(tone.number().into()),
            Channel::Initial => {
                let is_shown = self.rules == Rules::Plain || sound.initial() != Initial::NONE;
                is_shown.then(|| sound.initial().number().into())
            }
            Channel::Final => Some(self.final_of(sound).number().into()),
            Channel::Char => (self.rules != Rules::Plain).then_some(tile.character.into()),
            Channel::Syllable => (self.rules == Rules::Bot).then(|| sound.number().into()),
        }
    }

    /// The same, for people.
    pub fn label(self, channel: Channel, tile: ReadChar) -> String {
        let Syllable { sound, tone } = tile.syllable;
        match self.shown_as(channel) {
            Channel::Symbol => self.symbol(channel, sound).into_iter().collect(),
            Channel::Tone => tone.number().to_string(),
            Channel::Initial => sound.initial().as_str().to_owned(),
            Channel::Final => self.final_of(sound).as_str().replace('v', "ü"),
            Channel::Char => tile.character.to_string(),
            Channel::Syllable => sound.as_str().to_owned(),
        }
    }

    /// The guess as the game displays it against this answer.
    pub fn displayed(self, guess: &ReadWord, answer: &ReadWord) -> ReadWord {
        if self.rules == Rules::Handle { guess.borrowing_from(answer) } else { *guess }
    }

    pub fn mark(self, guess: &ReadWord, answer: &ReadWord) -> Feedback {
        let guess = self.displayed(guess, answer);
        let answer = self.displayed(answer, answer);
        // Written out, so that each channel is compiled by itself. Every listed word is marked for each suggestion.
        let mut marks = [
            self.mark_channel(Channel::Tone, &guess, &answer),
            self.mark_channel(Channel::Initial, &guess, &answer),
            self.mark_channel(Channel::Final, &guess, &answer),
            self.mark_channel(Channel::Char, &guess, &answer),
            self.mark_channel(Channel::Syllable, &guess, &answer),
        ];
        if self.has_symbols() {
            for (place, of_tile) in self.mark_symbols(&guess, &answer).into_iter().enumerate() {
                for (channel, mark) in SYMBOL_CHANNELS.into_iter().zip(of_tile) {
                    marks[channel as usize][place] = mark;
                }
            }
        }
        // The bot says no more of a tile whose character is right.
        for place in 0..PLACES {
            if self.rules == Rules::Bot && guess.0[place].character == answer.0[place].character {
                for channel in &mut marks {
                    channel[place] = Mark::Hidden;
                }
                marks[Channel::Char as usize][place] = Mark::Exact;
            }
        }
        Feedback(marks)
    }

    /// Symbols are left hidden, for [`Self::mark_symbols`].
    #[inline(always)]
    fn mark_channel(self, channel: Channel, guess: &ReadWord, answer: &ReadWord) -> [Mark; PLACES] {
        if self.shown_as(channel) == Channel::Symbol
            || (channel == Channel::Syllable && self.rules != Rules::Bot)
        {
            return [Mark::Hidden; PLACES];
        }
        let mut guessed = [None; PLACES];
        let mut actual = [None; PLACES];
        for place in 0..PLACES {
            guessed[place] = self.value(channel, guess.0[place]);
            actual[place] = self.value(channel, answer.0[place]);
        }
        two_passes(guessed, actual)
    }

    /// A symbol is exact if the answer's tile has it anywhere. The others are matched, left to right,
    /// against one pool: the answer's symbols that the guess lacks in their own place.
    fn mark_symbols(self, guess: &ReadWord, answer: &ReadWord) -> [[Mark; MOST_SYMBOLS]; PLACES] {
        let symbols = |tiles: &ReadWord| tiles.0.map(|tile| self.symbols.of(tile.syllable.sound));
        let guess = symbols(guess);
        let answer = symbols(answer);
        let mut pool = answer;
        for (left, guessed) in pool.iter_mut().zip(guess) {
            *left = left.map(|symbol| symbol.filter(|_| !guessed.contains(&symbol)));
        }
        std::array::from_fn(|place| {
            guess[place].map(|symbol| {
                match pool.as_flattened_mut().iter_mut().find(|left| **left == symbol) {
                    _ if symbol.is_none() => Mark::Hidden,
                    _ if answer[place].contains(&symbol) => Mark::Exact,
                    Some(unmatched) => {
                        *unmatched = None;
                        Mark::Elsewhere
                    }
                    None => Mark::Absent,
                }
            })
        })
    }
}

/// Exact places first, then left to right against what is left.
pub(super) fn two_passes<T: PartialEq + Copy>(
    guess: [Option<T>; PLACES],
    mut answer: [Option<T>; PLACES],
) -> [Mark; PLACES] {
    let mut marks = [Mark::Absent; PLACES];
    for place in 0..PLACES {
        if guess[place].is_none() {
            marks[place] = Mark::Hidden;
        } else if guess[place] == answer[place] {
            marks[place] = Mark::Exact;
            answer[place] = None;
        }
    }
    for (mark, value) in marks.iter_mut().zip(guess).filter(|(mark, _)| **mark == Mark::Absent) {
        if let Some(unmatched) = answer.iter_mut().find(|left| **left == value) {
            *mark = Mark::Elsewhere;
            *unmatched = None;
        }
    }
    marks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wordle::testing::tiles;

    fn marked(rules: Rules, guess: &str, answer: &str) -> String {
        let rules = Marking::from(rules);
        let feedback = rules.mark(&tiles(guess), &tiles(answer));
        rules.channels().iter().map(|channel| feedback.text(*channel)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_value_can_be_both_elsewhere_and_absent() {
        assert_eq!(
            two_passes([1, 1, 1, 2].map(Some), [3, 1, 2, 1].map(Some)).map(Mark::symbol),
            ['2', '1', '0', '2']
        );
    }

    #[test]
    fn only_handle_hears_the_umlaut_in_ju() {
        let guess = "居高临下 ju1 gao1 lin2 xia4";
        let answer = "绿水青山 lv4 shui3 qing1 shan1";
        assert_eq!(marked(Rules::Handle, guess, answer), "2202 0020 1000 0000");
        assert_eq!(marked(Rules::Plain, guess, answer), "2202 0020 0000");
    }

    #[test]
    fn only_handle_borrows_readings() {
        let guess = "好人好事 hao3 ren2 hao3 shi4";
        let answer = "好善恶恶 hao4 shan4 wu4 e4";
        assert_eq!(marked(Rules::Handle, guess, answer), "1011 1002 1000 1000");
        assert_eq!(marked(Rules::Bot, guess, answer), "-001 -002 -000 1000 -000");
        assert_eq!(marked(Rules::Handle, "无无无无 wu2 wu2 wu2 wu2", answer), "0000 0011 0011 0000");
    }

    #[test]
    fn a_missing_initial_is_a_value_only_under_plain_rules() {
        let guess = "爱莫能助 ai4 mo4 neng2 zhu4";
        let answer = "安分守己 an1 fen4 shou3 ji3";
        assert_eq!(marked(Rules::Handle, guess, answer), "0100 -000 0000 0000");
        assert_eq!(marked(Rules::Plain, guess, answer), "0100 1000 0000");
    }
}
