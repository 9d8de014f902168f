//! What the server's chat means.
//!
//! Moves, verdicts and banter all come as the same kind of reply, written for people. They are told
//! apart by the phrases that the server is known to use.

use crate::reading::Word;

const NEW_GAME: &str = "接龙红包";
const GAME_WON: &str = "成功领取红包";
/// Would otherwise pass for a move.
const CONGRATULATIONS: &str = "恭喜你";
/// Each phrase with its meaning.
const REFUSALS: [(&str, &str); 3] = [
    ("未识别的成语", "it does not know the idiom"),
    ("错误的拼音", "it reads the link otherwise"),
    ("已经使用过", "the idiom was already used"),
];

pub(super) enum Said {
    NewGame,
    Idiom(Word),
    GameWon,
    Flag(String),
    Refusal(&'static str),
    Chatter,
}

pub(super) fn understand(text: &str) -> Said {
    if let Some((_, reason)) = REFUSALS.iter().find(|(phrase, _)| text.contains(phrase)) {
        Said::Refusal(reason)
    } else if text.contains(NEW_GAME) {
        Said::NewGame
    } else if text.contains(GAME_WON) {
        Said::GameWon
    } else if let Some(flag) = flag_in(text) {
        Said::Flag(flag.to_owned())
    } else if text.contains(CONGRATULATIONS) {
        Said::Chatter
    } else {
        leading_word(text).map_or(Said::Chatter, Said::Idiom)
    }
}

fn flag_in(text: &str) -> Option<&str> {
    let from_flag = &text[text.find("flag{")?..];
    Some(&from_flag[..=from_flag.find('}')?])
}

/// A winning move is followed by a picture.
fn leading_word(text: &str) -> Option<Word> {
    let mut pieces = text.trim_start().split(|character: char| character.is_whitespace() || character == '<');
    pieces.next()?.parse().ok()
}
