//! Reads tiles as people type them: `123m`, `一万 二筒 东` or `🀇🀚🀀`.
//!
//! Each way is cut into the same tokens, so they can be mixed. Numbers wait for the suit that follows.

use super::suit::{FIVE, Suit, TileKind};
use crate::error::{Error, Result, quoted};
use crate::text::half_width;

#[derive(Clone, Copy)]
enum Token {
    Number(u8),
    Suit(Suit),
    TileKind(Suit, u8),
    /// Makes the next five a red one.
    Red,
    Gap,
}

/// From 1z to 7z. A name comes before any that it starts with.
const HONOURS: [&[&str]; 7] = [
    &["东风", "東風", "东", "東"],
    &["南风", "南風", "南"],
    &["西风", "西風", "西"],
    &["北风", "北風", "北"],
    &["白板", "白"],
    &["发财", "發財", "发", "發", "発"],
    &["红中", "紅中", "中"],
];
/// The one of bamboo, which shows a bird.
const BIRDS: &[&str] = &["幺鸡", "幺雞", "么雞"];
/// From one to nine.
const NUMERALS: [&str; 9] =
    ["一壹幺", "二贰貳两兩", "三叁參", "四肆", "五伍", "六陆陸", "七柒", "八捌", "九玖"];

/// The tiles in the order of the text, however many there are of each.
pub(super) fn read_tiles(text: &str) -> Result<Vec<TileKind>> {
    let refused = |why: &str| Error::invalid_hand(format!("{} {why}", quoted(text)));
    let narrow = half_width(text);
    let mut rest = narrow.as_str();
    let mut tiles = Vec::new();
    // Those whose suit is still to come.
    let mut numbers = Vec::new();
    let mut is_red = false;
    while let Some(character) = rest.chars().next() {
        let stray = || {
            let place = narrow[..narrow.len() - rest.len()].chars().count() + 1;
            refused(&format!(
                "has a stray '{character}' at character {place}: tiles are written like 123m, 一万 东 or 🀇🀀"
            ))
        };
        let (token, bytes) = token_at(rest, character).ok_or_else(stray)?;
        let five = FIVE as u8 + 1;
        let token = match token {
            _ if !is_red => token,
            Token::Number(number) if number == five => Token::Number(TileKind::RED_DIGIT),
            Token::TileKind(suit, number) if number == five && suit.has_red_five() => {
                Token::TileKind(suit, TileKind::RED_DIGIT)
            }
            _ => return Err(refused(&format!("calls '{character}' red, and only a five can be"))),
        };
        is_red = matches!(token, Token::Red);
        match token {
            Token::Number(number) => numbers.push(number),
            Token::Suit(_) if numbers.is_empty() => return Err(stray()),
            Token::Suit(suit) => {
                for number in numbers.drain(..) {
                    tiles.push(tile(suit, number)?);
                }
            }
            Token::TileKind(..) if !numbers.is_empty() => {
                return Err(refused(&format!("has digits with no suit before '{character}'")));
            }
            Token::TileKind(suit, number) => tiles.push(tile(suit, number)?),
            Token::Red | Token::Gap => {}
        }
        rest = &rest[bytes..];
    }
    if is_red {
        return Err(refused("ends in a red with no five"));
    }
    if numbers.is_empty() { Ok(tiles) } else { Err(refused("ends in digits with no suit")) }
}

fn tile(suit: Suit, digit: u8) -> Result<TileKind> {
    TileKind::new(suit, digit).ok_or_else(|| {
        Error::invalid_hand(format!("{digit}{} is not a tile: honours run from 1z to 7z", suit.letter()))
    })
}

/// The token that the text starts with, and its length in bytes.
fn token_at(text: &str, first: char) -> Option<(Token, usize)> {
    let honours = (1..).zip(HONOURS).map(|(number, names)| (Token::TileKind(Suit::Honours, number), names));
    for (token, names) in honours.chain([(Token::TileKind(Suit::Sou, 1), BIRDS)]) {
        if let Some(name) = names.iter().find(|name| text.starts_with(**name)) {
            return Some((token, name.len()));
        }
    }
    Some((token_of(first)?, first.len_utf8()))
}

fn token_of(character: char) -> Option<Token> {
    for suit in Suit::ALL {
        if let Some((number, _)) =
            (1..).zip(suit.unicode_tiles().chars()).find(|(_, tile)| *tile == character)
        {
            return Some(Token::TileKind(suit, number));
        }
    }
    Some(match character {
        '0'..='9' => Token::Number(character as u8 - b'0'),
        '万' | '萬' => Token::Suit(Suit::Man),
        '筒' | '饼' | '餅' => Token::Suit(Suit::Pin),
        '条' | '條' | '索' => Token::Suit(Suit::Sou),
        '字' => Token::Suit(Suit::Honours),
        '红' | '紅' | '赤' => Token::Red,
        // Not a hyphen: `1-9m` would read as two tiles. The last two choose how a font draws 🀄.
        ',' | '、' | ';' | '+' | '|' | '\u{fe0e}' | '\u{fe0f}' => Token::Gap,
        _ if character.is_whitespace() => Token::Gap,
        _ => {
            let numeral = (1..).zip(NUMERALS).find(|(_, forms)| forms.contains(character));
            let suit = Suit::from_letter(character).map(Token::Suit);
            suit.or(numeral.map(|(number, _)| Token::Number(number)))?
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        read_tiles(text).unwrap().iter().map(TileKind::to_string).collect()
    }

    #[test]
    fn each_way_of_typing_names_the_same_tiles() {
        for (usual, others) in [
            ("1m2p3s", &["一万 二筒 三条", "壹萬、貳餅、參條", "1万2饼3索", "🀇🀚🀒", "1M,２Ｐ+3S"][..]),
            ("1z2z3z4z", &["东南西北", "東風 南風 西风 北风", "🀀🀁🀂🀃"]),
            ("5z6z7z", &["白发中", "白板 發財 红中", "白發紅中", "🀆🀅🀄\u{fe0f}"]),
            ("4m0m6m0p0s", &["四万 红五万 六万 赤5筒 紅伍索", "四红五六万赤🀝0条"]),
            ("9m9p9s1s", &["🀏🀡🀘🀐", "九万九筒九条幺鸡"]),
        ] {
            for other in others {
                assert_eq!(read(other), read(usual), "{other}");
            }
            assert_eq!(read(usual), usual);
        }
    }

    #[test]
    fn what_could_be_misread_is_refused() {
        for (text, named) in [
            ("三东", "no suit before '东'"),
            ("红六万", "'六' red"),
            ("红白", "'白' red"),
            ("一万红", "no five"),
            ("1-9m", "'-' at character 2"),
            ("一万🀢", "'🀢' at character 3"),
            ("万", "'万'"),
        ] {
            assert!(read_tiles(text).unwrap_err().to_string().contains(named), "{text}");
        }
    }
}
