//! Cuts SQL into tokens.

use crate::error::Result;
use crate::import::format::readers::scanner::Scanner;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A keyword, a number or an unquoted name.
    Bare(String),
    /// A string, or a name in quotes or brackets.
    Quoted(String),
    Symbol(u8),
}

impl Token {
    pub fn is(&self, keyword: &str) -> bool {
        matches!(self, Self::Bare(text) if text.eq_ignore_ascii_case(keyword))
    }

    pub fn into_text(self) -> Option<String> {
        match self {
            Self::Bare(text) | Self::Quoted(text) => Some(text),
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

pub(super) struct Tokens<'a> {
    pub scanner: Scanner<'a>,
    backslash: Backslash,
    returned: Option<Token>,
}

impl<'a> Tokens<'a> {
    pub fn new(scanner: Scanner<'a>, backslash: Backslash) -> Self {
        Self { scanner, backslash, returned: None }
    }

    pub fn next(&mut self) -> Result<Option<Token>> {
        if let Some(token) = self.returned.take() {
            return Ok(Some(token));
        }
        self.scanner.skip_blanks(&["--", "#"])?;
        let Some(first) = self.scanner.peek()? else { return Ok(None) };
        Ok(Some(match first {
            b'\'' | b'"' => self.quoted(first, self.backslash)?,
            b'`' => self.quoted(b'`', Backslash::Itself)?,
            b'[' => self.quoted(b']', Backslash::Itself)?,
            _ if is_in_word(first) => self.bare()?,
            _ => Token::Symbol(self.scanner.take(1)[0]),
        }))
    }

    /// The next token, within a statement that must go on.
    pub fn required(&mut self) -> Result<Token> {
        self.next()?.ok_or_else(|| self.scanner.cut_short())
    }

    pub fn put_back(&mut self, token: Token) {
        self.returned = Some(token);
    }

    /// Takes the next token if it is this symbol.
    pub fn skip(&mut self, symbol: u8) -> Result<bool> {
        self.returned = self.next()?;
        Ok(self.returned.take_if(|token| *token == Token::Symbol(symbol)).is_some())
    }

    /// A word that touches a string says how to read it: `N'…'`, `E'…'`, `X'…'` or `_utf8'…'`.
    fn bare(&mut self) -> Result<Token> {
        let word = String::from_utf8_lossy(self.scanner.take_until(|byte| !is_in_word(byte))?).into_owned();
        if let Some(digits) = word.strip_prefix("0x") {
            return Ok(Token::Quoted(from_hex(digits)));
        }
        let is_prefix = word.len() == 1 || word.starts_with('_');
        if !is_prefix || self.scanner.peek()? != Some(b'\'') {
            return Ok(Token::Bare(word));
        }
        let backslash = if word.eq_ignore_ascii_case("e") { Backslash::Escapes } else { self.backslash };
        Ok(match self.quoted(b'\'', backslash)? {
            Token::Quoted(digits) if word.eq_ignore_ascii_case("x") => Token::Quoted(from_hex(&digits)),
            token => token,
        })
    }

    /// The closer stands for itself where it is doubled.
    fn quoted(&mut self, closer: u8, backslash: Backslash) -> Result<Token> {
        self.scanner.take(1);
        let mut is_escaped = false;
        let mut may_be_closed = false;
        let ends = |byte: u8| {
            if std::mem::take(&mut may_be_closed) {
                return byte != closer;
            }
            if !std::mem::take(&mut is_escaped) {
                is_escaped = byte == b'\\' && backslash == Backslash::Escapes;
                may_be_closed = byte == closer;
            }
            false
        };
        let raw = String::from_utf8_lossy(self.scanner.take_until(ends)?).into_owned();
        if !may_be_closed && self.scanner.peek()?.is_none() {
            return Err(self.scanner.cut_short());
        }
        let inner = raw.strip_suffix(char::from(closer)).unwrap_or(&raw);
        Ok(Token::Quoted(unescaped(inner, Some(char::from(closer)), backslash)))
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || matches!(byte, b'_' | b'$')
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
