//! What a player has seen: a guess with its marks, or one of the game's hints.
//!
//! A typed clue is a word and one *group* of four marks for each channel. Outside pinyin, the initials
//! and finals give way to a group for each tile's symbols. People type on Chinese
//! keyboards and paste from chats, so widths, separators and spacing are all let pass.

use std::fmt;
use std::str::FromStr;

use super::rules::{
    CHANNELS, Channel, Feedback, Mark, Marking, PLACES, ReadChar, ReadWord, SYMBOL_CHANNELS, wrong_length,
};
use crate::dictionary::audit::typed_reading;
use crate::error::{Error, Result, quoted};
use crate::language::{Phrase, phrase};
use crate::reading::{Reading, Sound, Spelling, Tone, Word, is_han, zhuyin_reading_as_pinyin};
use crate::text::half_width;

const MAX_LINE_BYTES: usize = 1024;
/// Tone, initial and final, which every game marks.
const FEWEST_GROUPS: usize = 3;

/// A guess, with the pinyin that the game displayed if the player gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Guess {
    pub word: Word,
    pub displayed: Option<Reading>,
}

/// The marks as reported; `None` is not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seen(pub [[Option<Mark>; PLACES]; CHANNELS]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    Character(char),
    Syllable(Sound, Option<Tone>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clue {
    Marked(Guess, Seen),
    Hint(Hint),
}

impl Seen {
    pub fn at(&self, channel: Channel, place: usize) -> Option<Mark> {
        self.0[channel as usize][place]
    }

    /// The marks that the feedback goes against. Whatever was typed where the game shows nothing
    /// is let pass: the original solver's line has a digit for a missing initial.
    pub fn contradictions(&self, feedback: Feedback) -> impl Iterator<Item = (Channel, usize, Mark)> {
        let due = Channel::ALL.into_iter().flat_map(move |channel| {
            (0..PLACES).map(move |place| (channel, place, feedback.0[channel as usize][place]))
        });
        due.filter(|(channel, place, due)| {
            *due != Mark::Hidden && self.at(*channel, *place).is_some_and(|seen| seen != *due)
        })
    }

    /// The same, but where one slip explains a whole tile, only the mark on its character. A character
    /// in its right place turns its whole tile teal, so a player who errs there errs in every part.
    pub fn slips(&self, feedback: Feedback) -> impl Iterator<Item = (Channel, usize, Mark)> {
        let is_one_slip = move |place: usize| {
            let parts_are = |mark: Mark| {
                let mut parts = Channel::ALL.into_iter().filter(|channel| *channel != Channel::Char);
                parts.all(|part| self.at(part, place).is_none_or(|seen| seen == mark || seen == Mark::Hidden))
            };
            match (self.at(Channel::Char, place), feedback.0[Channel::Char as usize][place]) {
                (Some(Mark::Exact), Mark::Absent | Mark::Elsewhere) => parts_are(Mark::Exact),
                (Some(Mark::Absent | Mark::Elsewhere), Mark::Exact) => parts_are(Mark::Absent),
                _ => false,
            }
        };
        self.contradictions(feedback)
            .filter(move |(channel, place, _)| *channel == Channel::Char || !is_one_slip(*place))
    }

    /// Mends a slip. The other parts of a tile follow its character into the right place, and are
    /// not known once it has left.
    pub fn correct(&mut self, channel: Channel, place: usize, due: Mark) {
        if channel == Channel::Char && (due == Mark::Exact || self.at(channel, place) == Some(Mark::Exact)) {
            for marks in
                self.0.iter_mut().filter(|marks| marks[place].is_some_and(|mark| mark != Mark::Hidden))
            {
                marks[place] = Some(due).filter(|due| *due == Mark::Exact);
            }
        }
        self.0[channel as usize][place] = Some(due);
    }

    /// Whether every character is right, and no other mark says otherwise.
    pub fn is_win(&self) -> bool {
        self.0[Channel::Char as usize] == [Some(Mark::Exact); PLACES]
            && !self.0.as_flattened().iter().any(|mark| matches!(mark, Some(Mark::Absent | Mark::Elsewhere)))
    }

    /// Whether every sound is right, in a clue that says nothing of the characters.
    pub fn is_win_by_sound(&self) -> bool {
        let is_right = |channel: Channel| {
            self.0[channel as usize].iter().all(|mark| matches!(mark, Some(Mark::Exact | Mark::Hidden)))
        };
        let says_nothing =
            self.0[Channel::Char as usize].iter().all(|mark| matches!(mark, None | Some(Mark::Hidden)));
        // The original solver's line may have any digit for a missing initial.
        says_nothing && is_right(Channel::Tone) && is_right(Channel::Final)
    }

    /// The marks of each tile's symbols, between commas.
    pub fn symbols_text(&self) -> String {
        let of_tile = |place| {
            let marks = SYMBOL_CHANNELS.into_iter().map(|channel| self.at(channel, place));
            marks
                .filter(|mark| *mark != Some(Mark::Hidden))
                .map(|mark| mark.map_or('?', Mark::symbol))
                .collect()
        };
        (0..PLACES).map(of_tile).collect::<Vec<String>>().join(",")
    }

    /// As in a typed clue, with the character channel even where the rules have none.
    pub fn text(&self, marking: Marking) -> String {
        let channels = marking.channels().len().max(Channel::Char as usize + 1);
        let group = |marks: &[Option<Mark>; PLACES]| {
            String::from_iter(marks.map(|mark| mark.map_or('?', Mark::symbol)))
        };
        let groups: Vec<String> = self.0[..channels].iter().map(group).collect();
        if marking.has_symbols() {
            return format!(
                "{} {} {}",
                groups[Channel::Tone as usize],
                self.symbols_text(),
                groups[Channel::Char as usize]
            );
        }
        groups.join(" ")
    }
}

impl From<Feedback> for Seen {
    fn from(feedback: Feedback) -> Self {
        Self(feedback.0.map(|marks| marks.map(Some)))
    }
}

impl Hint {
    pub fn fits(self, answer: &ReadWord) -> bool {
        answer.0.iter().any(|tile| self.fits_tile(*tile))
    }

    pub(super) fn fits_tile(self, ReadChar { character, syllable }: ReadChar) -> bool {
        match self {
            Self::Character(wanted) => character == wanted,
            Self::Syllable(sound, tone) => {
                syllable.sound == sound && tone.is_none_or(|tone| tone == syllable.tone)
            }
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Character(character) => character.fmt(f),
            Self::Syllable(sound, tone) => {
                f.write_str(tone.map_or(sound.as_str(), |tone| sound.with(tone).marked()))
            }
        }
    }
}

impl FromStr for Hint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = zhuyin_reading_as_pinyin(text);
        match text.trim().parse() {
            Ok(character) if is_han(character) => Ok(Self::Character(character)),
            _ => {
                let spelling = Spelling::new(text.trim());
                let syllable = spelling
                    .checked()
                    .map_err(|error| error.with_phrased_hint(phrase!("clue.form-of-hint")))?;
                Ok(Self::Syllable(syllable.sound, spelling.tone))
            }
        }
    }
}

/// Cuts a line into its guess and its groups of marks. Pinyin may stand anywhere after the word.
fn split(line: &str, form: &Phrase) -> Result<(Guess, Vec<String>)> {
    if line.len() > MAX_LINE_BYTES {
        return Err(invalid(phrase!("clue.too-long", text = quoted(line))));
    }
    let line = half_width(line).replace(['—', '–', '−'], "-");
    let (word, rest) = line.split_at(line.find(starts_pinyin_or_marks).unwrap_or(line.len()));
    let word: Word = word.parse().map_err(|_| {
        invalid(phrase!("clue.no-word", text = quoted(&line))).with_phrased_hint(form.clone())
    })?;
    if word.len() != PLACES {
        return Err(wrong_length(&word));
    }
    let pieces = rest
        .split(|character: char| character.is_whitespace() || ",;|()\"、。.“”/".contains(character))
        .filter(|piece| !piece.is_empty());
    let (pinyin, marks): (Vec<&str>, Vec<&str>) =
        pieces.partition(|piece| piece.contains(char::is_alphabetic));
    let displayed = if pinyin.is_empty() {
        None
    } else {
        Some(typed_reading(&word, &pinyin.join(" ")).map_err(|error| error.with_phrased_hint(form.clone()))?)
    };
    Ok((Guess { word, displayed }, marks.into_iter().map(str::to_owned).collect()))
}

fn starts_pinyin_or_marks(character: char) -> bool {
    character.is_ascii_alphanumeric() || character.is_lowercase() || "?-".contains(character)
}

/// What follows the keyword of a hint. A guess may start with 提示 too, but goes on with two more characters.
fn strip_hint_keyword(line: &str) -> Option<&str> {
    let rest = ["hint", "提示"].iter().find_map(|keyword| line.trim().strip_prefix(keyword))?;
    let is_guess = rest.chars().take_while(|character| is_han(*character)).count() > 1;
    (!is_guess).then(|| rest.trim_matches([':', '=', ',', '。', ' ']))
}

impl FromStr for Guess {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        match split(line, &form(Marking::default()))? {
            (guess, marks) if marks.is_empty() => Ok(guess),
            _ => Err(invalid(phrase!("clue.only-a-word", text = quoted(line)))),
        }
    }
}

pub(super) fn invalid(reason: Phrase) -> Error {
    Error::phrased(Error::invalid_clue, reason)
}

/// How a clue is written.
fn form(marking: Marking) -> Phrase {
    if marking.has_symbols() { phrase!("clue.form-with-symbols") } else { phrase!("clue.form") }
}

impl Clue {
    pub fn parse(line: &str, marking: Marking) -> Result<Self> {
        if let Some(hint) = strip_hint_keyword(&half_width(line)) {
            return hint.parse().map(Self::Hint);
        }
        let form = form(marking);
        let (guess, groups) = split(line, &form)?;
        let seen = if marking.has_symbols() { seen_with_symbols(&groups) } else { seen_in_pinyin(&groups) };
        let seen = seen.map_err(|fault| invalid(fault).at(&guess.word).with_phrased_hint(form))?;
        Ok(Self::Marked(guess, seen))
    }
}

fn marks_of(group: &str) -> Result<Vec<Option<Mark>>, Phrase> {
    let mark = |symbol: char| match Mark::ALL.into_iter().find(|mark| mark.symbol() == symbol) {
        None if symbol != '?' => Err(phrase!("clue.not-a-mark", text = symbol)),
        mark => Ok(mark),
    };
    group.chars().map(mark).collect()
}

fn seen_in_pinyin(groups: &[String]) -> Result<Seen, Phrase> {
    if let Some(group) = groups.iter().find(|group| !group.chars().count().is_multiple_of(PLACES)) {
        return Err(phrase!("clue.not-four-marks", text = quoted(group)));
    }
    let marks = marks_of(&groups.concat())?;
    if !(FEWEST_GROUPS..=CHANNELS).contains(&(marks.len() / PLACES)) {
        return Err(phrase!("clue.groups", groups = marks.len() / PLACES));
    }
    let mut seen = Seen::default();
    seen.0.as_flattened_mut()[..marks.len()].copy_from_slice(&marks);
    Ok(seen)
}

/// The tones, a group for each tile or `????` for them all, and perhaps the characters.
fn seen_with_symbols(groups: &[String]) -> Result<Seen, Phrase> {
    let (tones, tiles, characters) = match groups {
        [tones, unknown, characters @ ..] if unknown == "????" && characters.len() <= 1 => {
            (tones, &[][..], characters)
        }
        [tones, rest @ ..] if (PLACES..=PLACES + 1).contains(&rest.len()) => {
            (tones, &rest[..PLACES], &rest[PLACES..])
        }
        _ => return Err(phrase!("clue.groups", groups = groups.len())),
    };
    let mut seen = Seen::default();
    for (channel, group) in
        [Channel::Tone, Channel::Char].into_iter().zip([tones].into_iter().chain(characters))
    {
        let marks = marks_of(group)?.try_into();
        seen.0[channel as usize] = marks.map_err(|_| phrase!("clue.not-four-marks", text = quoted(group)))?;
    }
    for (place, group) in tiles.iter().enumerate() {
        let marks = marks_of(group)?;
        if marks.len() > SYMBOL_CHANNELS.len() {
            return Err(phrase!("clue.not-of-one-tile", text = quoted(group)));
        }
        // Of a tile with no known mark, it is not known how many symbols it shows either.
        let past_the_end = marks.iter().any(Option::is_some).then_some(Mark::Hidden);
        for (index, channel) in SYMBOL_CHANNELS.into_iter().enumerate() {
            seen.0[channel as usize][place] = marks.get(index).copied().unwrap_or(past_the_end);
        }
    }
    Ok(seen)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{cases, noise};
    use crate::wordle::rules::Rules;

    fn normalised(line: &str) -> Result<String> {
        Ok(match Clue::parse(line, Marking::default())? {
            Clue::Marked(Guess { word, displayed }, seen) => format!(
                "{word} {} {}",
                seen.text(Rules::Bot.into()),
                displayed.map(|reading| reading.to_string()).unwrap_or_default()
            ),
            Clue::Hint(hint) => format!("hint {hint}"),
        })
    }

    #[test]
    fn a_clue_may_be_typed_in_many_ways() {
        for line in [
            "研经铸史 2012 -020 01?0",
            "研经铸史　２０１２　－０２０　０１？０",
            " 研经，铸史2012-02001?0 ????",
        ] {
            assert_eq!(normalised(line).unwrap(), "研经铸史 2012 -020 01?0 ???? ???? ");
        }
        for line in [
            "研经铸史 2012 0020 0100 0000 yan2 jing1 zhu4 shi3",
            "研经铸史=yánjīngzhùshǐ 2012 0020 0100 0000",
        ] {
            assert_eq!(normalised(line).unwrap(), "研经铸史 2012 0020 0100 0000 ???? yán jīng zhù shǐ");
        }
        assert_eq!(
            ["hint 马", "提示：ma3", "hint ma"].map(|line| normalised(line).unwrap()),
            ["hint 马", "hint mǎ", "hint ma"]
        );
    }

    #[test]
    fn a_bad_clue_says_what_is_wrong() {
        for (line, cause) in [
            ("研经铸 2012 0020 0100", "3 characters"),
            ("研经铸史 2012 002 0100", "\"002\""),
            ("研经铸史 2013 0020 0100", "'3'"),
            ("研经铸史 2012", "1 groups"),
            ("2012", "word"),
        ] {
            assert!(normalised(line).unwrap_err().to_string().contains(cause), "{line}");
        }
    }

    proptest! {
        #![proptest_config(cases(2000))]

        #[test]
        fn any_line_is_refused_or_reads_back(
            start in 0..3_usize,
            rest in noise(&[" 2012", " 0-?1", "１", " ", "yi1", " yi xin yi yi", "马", "=", "?"]),
        ) {
            if let Ok(line) =
                normalised(&format!("{}{rest}", ["一心一意 0000 0000 0000", "hint ", ""][start]))
            {
                prop_assert_eq!(normalised(&line).unwrap(), line);
            }
        }
    }
}
