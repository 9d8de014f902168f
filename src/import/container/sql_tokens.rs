//! Cuts SQL into tokens, and reads the ways in which dumps write text.

use std::sync::LazyLock;

use regex::Regex;

use super::lines::LineCounter;
use crate::error::Result;
use crate::import::limits::cut_short;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A keyword, a number or an unquoted name.
    Bare(&'a str),
    /// A string, or a name in quotes or brackets.
    Quoted(String),
    Symbol(char),
}

impl Token<'_> {
    pub fn is(&self, keyword: &str) -> bool {
        matches!(self, Self::Bare(text) if text.eq_ignore_ascii_case(keyword))
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Bare(text) => Some(text),
            Self::Quoted(text) => Some(text),
            Self::Symbol(_) => None,
        }
    }
}

/// What a backslash in a string means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Backslash {
    /// As in MySQL.
    Escapes,
    /// As in the standard.
    Itself,
}

impl Backslash {
    /// A dump's header names its program. Bare `INSERT`s show their dialect by nothing but their escapes.
    pub fn in_dump(text: &str) -> Self {
        const OF_MYSQL: [&str; 8] = ["`", "/*!", "ENGINE=", "MySQL", "MariaDB", r#"\""#, r"\r\n", r"\'s"];
        const OF_OTHERS: [&str; 4] = ["PRAGMA ", "BEGIN TRANSACTION", "PostgreSQL", "[dbo]"];
        let first =
            |signs: &[&str]| signs.iter().filter_map(|sign| text.find(sign)).min().unwrap_or(usize::MAX);
        if first(&OF_MYSQL) < first(&OF_OTHERS) { Self::Escapes } else { Self::Itself }
    }
}

pub(super) struct Tokens<'a> {
    pub file: &'a str,
    rest: &'a str,
    lines: LineCounter<'a>,
    backslash: Backslash,
}

impl<'a> Tokens<'a> {
    pub fn new(file: &'a str, text: &'a str, backslash: Backslash) -> Self {
        Self { file, rest: text, lines: LineCounter::new(text), backslash }
    }

    pub fn line(&mut self) -> u64 {
        self.lines.line_of(self.rest)
    }

    pub fn next(&mut self) -> Result<Option<Token<'a>>> {
        static BLANKS: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\A(\s|(--|#).*|(?s:/\*.*?\*/))*").expect("it is tested"));
        self.take(BLANKS.find(self.rest).map_or(0, |blanks| blanks.end()));
        let is_in_word = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
        let word = self.take(self.rest.find(|letter| !is_in_word(letter)).unwrap_or(self.rest.len()));
        // A word that touches a string says how to read it: `N'…'`, `E'…'`, `X'…'` or `_utf8'…'`.
        let is_prefix = (word.len() == 1 || word.starts_with('_')) && self.rest.starts_with('\'');
        if !word.is_empty() && !is_prefix {
            return Ok(Some(
                word.strip_prefix("0x").map_or(Token::Bare(word), |hex| Token::Quoted(from_hex(hex))),
            ));
        }
        let Some(first) = self.rest.chars().next() else { return Ok(None) };
        self.take(first.len_utf8());
        Ok(Some(Token::Quoted(match first {
            '\'' if word.eq_ignore_ascii_case("x") => from_hex(&self.quoted(first, Backslash::Itself)?),
            '\'' if word.eq_ignore_ascii_case("e") => self.quoted(first, Backslash::Escapes)?,
            '\'' | '"' => self.quoted(first, self.backslash)?,
            '`' => self.quoted(first, Backslash::Itself)?,
            '[' => self.quoted(']', Backslash::Itself)?,
            _ => return Ok(Some(Token::Symbol(first))),
        })))
    }

    pub fn next_if(&mut self, is_wanted: impl FnOnce(&Token<'a>) -> bool) -> Result<Option<Token<'a>>> {
        let before = self.rest;
        let token = self.next()?.filter(is_wanted);
        if token.is_none() {
            self.rest = before;
        }
        Ok(token)
    }

    /// The next token, within a statement that must go on.
    pub fn required(&mut self) -> Result<Token<'a>> {
        self.next()?.ok_or_else(|| cut_short(self.file, self.line()))
    }

    /// Takes the next token if it is this symbol.
    pub fn skip(&mut self, symbol: char) -> Result<bool> {
        Ok(self.next_if(|token| *token == Token::Symbol(symbol))?.is_some())
    }

    pub fn rest_of_line(&mut self) -> Option<&'a str> {
        let length = self.rest.split_inclusive('\n').next()?.len();
        Some(self.take(length).trim_end_matches('\n'))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// The closer stands for itself where it is doubled.
    fn quoted(&mut self, closer: char, backslash: Backslash) -> Result<String> {
        let mut characters = self.rest.char_indices().peekable();
        while let Some((place, character)) = characters.next() {
            if character == '\\' && backslash == Backslash::Escapes {
                characters.next();
            } else if character == closer && characters.next_if(|(_, next)| *next == closer).is_none() {
                return Ok(unescaped(&self.take(place + 1)[..place], Some(closer), backslash));
            }
        }
        Err(cut_short(self.file, self.line()))
    }
}

pub(super) fn unescaped(raw: &str, quote: Option<char>, backslash: Backslash) -> String {
    let mut text = String::with_capacity(raw.len());
    let mut characters = raw.chars();
    while let Some(character) = characters.next() {
        text.push(match character {
            _ if Some(character) == quote => characters.next().unwrap_or(character),
            '\\' if backslash == Backslash::Escapes => match characters.next() {
                Some('n') => '\n',
                Some('r') => '\r',
                Some('t') => '\t',
                Some('0') => '\0',
                other => other.unwrap_or('\\'),
            },
            _ => character,
        });
    }
    text
}

/// Empty unless the bytes are UTF-8.
fn from_hex(digits: &str) -> String {
    let byte = |pair: &[u8]| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
    let bytes: Option<Vec<u8>> = digits.as_bytes().chunks(2).map(byte).collect();
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default()
}

/// The functions with which dumps write awkward text. Any other has no value.
pub(super) fn evaluate(function: &str, arguments: Vec<String>) -> String {
    static CODE_POINT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\\\|\\u?([0-9a-fA-F]{4})").expect("it is tested"));
    let character = |escape: &regex::Captures<'_>| {
        let code = escape.get(1).and_then(|digits| u32::from_str_radix(digits.as_str(), 16).ok());
        code.and_then(char::from_u32).unwrap_or('\\').to_string()
    };
    match (function.to_lowercase().as_str(), arguments.as_slice()) {
        ("cast" | "concat", _) => arguments.concat(),
        ("char" | "chr" | "nchar", _) => {
            arguments.iter().filter_map(|code| char::from_u32(code.parse().ok()?)).collect()
        }
        // It only ever shortens a text, by putting a line end back for its escape.
        ("replace", [text, from, to]) if (1..=from.len()).contains(&to.len()) => text.replace(from, to),
        ("unistr", [text]) => CODE_POINT.replace_all(text, character).into_owned(),
        _ => String::new(),
    }
}
