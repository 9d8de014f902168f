//! The user's own word on what the columns are.

use std::str::FromStr;

use super::field::{Field, Hint};
use crate::error::{Error, Result, quoted};

/// What the columns of a file are, in place of miti's guesses.
///
/// It is parsed from a list of all columns, such as `word,pinyin,-,meaning`, where `-` ignores one,
/// or from a list of some by name or number, such as `note=meaning,3=-`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Columns(List);

impl TryFrom<String> for Columns {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum List {
    All(Vec<Choice>),
    Some(Vec<(String, Choice)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Ignore,
    Read(Field),
}

impl FromStr for Columns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let items: Vec<&str> = text.split([',', '，']).map(str::trim).collect();
        let pairs: Vec<(&str, &str)> = items.iter().filter_map(|item| item.rsplit_once('=')).collect();
        if pairs.len() == items.len() {
            let named = pairs.into_iter().map(|(column, field)| Ok((column.to_owned(), choice(field)?)));
            return Ok(Self(List::Some(named.collect::<Result<_>>()?)));
        }
        if !pairs.is_empty() {
            return Err(refuse("write COLUMN=FIELD for every item, or for none".to_owned()));
        }
        let choices: Vec<Choice> = items.into_iter().map(choice).collect::<Result<_>>()?;
        if !choices.iter().any(|choice| choice.is_headword() || *choice == Choice::Read(Field::Traditional)) {
            return Err(refuse("one of the columns must be word".to_owned()));
        }
        Ok(Self(List::All(choices)))
    }
}

fn choice(name: &str) -> Result<Choice> {
    if matches!(name, "-" | "") {
        return Ok(Choice::Ignore);
    }
    name.parse().ok().or_else(|| Hint::exactly(name).field()).map(Choice::Read).ok_or_else(|| {
        refuse(format!(
            "{} is none of word, traditional, pinyin, zhuyin, meaning, english, source, example, count, rank, \
             similar, opposite, sentiment, theme, label and -",
            quoted(name)
        ))
    })
}

fn refuse(reason: String) -> Error {
    Error::invalid_request("columns", reason)
}

impl Choice {
    pub fn is_headword(self) -> bool {
        matches!(self, Self::Read(field) if field.is_headword())
    }
}

impl Columns {
    /// `None` leaves the column to be guessed.
    pub(super) fn choice(&self, column: usize, name: Option<&str>) -> Option<Choice> {
        match &self.0 {
            List::All(choices) => Some(choices.get(column).copied().unwrap_or(Choice::Ignore)),
            List::Some(named) => {
                named.iter().find(|(given, _)| means(given, column, name)).map(|(_, choice)| *choice)
            }
        }
    }

    /// How many columns there are, if it names them all.
    pub(super) fn width(&self) -> Option<usize> {
        match &self.0 {
            List::All(choices) => Some(choices.len()),
            List::Some(_) => None,
        }
    }

    /// Fails if it speaks of a column that the table lacks.
    pub(super) fn require_among(&self, names: &[Option<String>]) -> Result<()> {
        let exists = |given: &str| {
            names.iter().enumerate().any(|(column, name)| means(given, column, name.as_deref()))
        };
        match &self.0 {
            List::All(choices)
                if choices.iter().skip(names.len()).any(|choice| *choice != Choice::Ignore) =>
            {
                Err(refuse(format!("{} columns are named, and it has {}", choices.len(), names.len())))
            }
            List::All(_) => Ok(()),
            List::Some(named) => match named.iter().find(|(given, _)| !exists(given)) {
                Some((given, _)) => Err(refuse(format!("it has no column {}", quoted(given)))),
                None => Ok(()),
            },
        }
    }
}

fn means(given: &str, column: usize, name: Option<&str>) -> bool {
    given.parse() == Ok(column + 1) || name.is_some_and(|name| name.eq_ignore_ascii_case(given))
}
