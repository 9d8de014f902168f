//! A problem, together with its place, its remedy and its cause.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use super::problem::{ErrorKind, Problem};
use super::wording::Wording;
use crate::language::{Language, Phrase, phrase};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure. It displays as a message for people, and serialises as one object with its `code`,
/// its facts, its place, its `message` and any `hint`.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug, Serialize)]
struct Details {
    #[serde(flatten)]
    problem: Problem,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    #[serde(flatten)]
    place: Place,
    #[serde(skip)]
    source: Option<Box<dyn std::error::Error + Send + Sync>>,
    #[serde(skip)]
    wording: Wording,
}

/// Where in the input a problem lies. All numbers count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The file, as the caller named it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// The line of that file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    /// Which idiom of a game, or which clue or guess of a round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<usize>,
}

impl Error {
    /// What went wrong, with its facts.
    pub fn problem(&self) -> &Problem {
        &self.0.problem
    }

    /// The stable name of the problem, such as `wrong-link`.
    pub fn code(&self) -> &'static str {
        self.0.problem.code()
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.problem.kind()
    }

    /// Where in the input the problem lies.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// What the user can do about it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// Words the message and the hint in this language, if the catalogue has the problem, as it has
    /// those of moves and clues. The code and the facts stay as they are.
    #[must_use]
    pub fn in_language(mut self, language: Language) -> Self {
        if let Some((message, hint)) = self.0.wording.of(&self.0.problem, language) {
            self.0.message = message;
            self.0.hint = hint;
        }
        self
    }

    /// For a problem whose only fact is its reason: `make` gets that in English.
    pub(crate) fn phrased(make: fn(String) -> Self, reason: Phrase) -> Self {
        let mut error = make(Language::English.say(reason.clone()));
        error.0.wording.message = Some(reason);
        error
    }

    pub(crate) fn with_phrased_hint(mut self, hint: Phrase) -> Self {
        self.0.wording.hint = Some(hint.clone());
        self.with_hint(Language::English.say(hint))
    }

    pub(crate) fn with_hint(mut self, hint: impl Display) -> Self {
        self.0.hint = Some(hint.to_string());
        self
    }

    pub(crate) fn caused_by(mut self, source: impl std::error::Error + Send + Sync + 'static) -> Self {
        self.0.source = Some(Box::new(source));
        self
    }

    /// Puts what was being done, or read, before the message.
    pub(crate) fn at(mut self, context: impl Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    pub(crate) fn in_file(mut self, path: impl Display) -> Self {
        self.0.place.path = Some(path.to_string());
        self.at(path)
    }

    pub(crate) fn at_line(mut self, path: impl Display, line: u64) -> Self {
        self.0.place.path = Some(path.to_string());
        self.0.place.line = Some(line);
        self.at(format!("{path} line {line}"))
    }

    /// For a sheet or a table, whose rows stand for lines.
    pub(crate) fn at_row(mut self, path: impl Display, table: &str, row: u64) -> Self {
        self.0.place.path = Some(path.to_string());
        self.0.place.line = Some(row);
        self.at(format!("{path}, {table}, row {row}"))
    }

    /// `what` is the name of a turn: an idiom, a clue or a guess.
    pub(crate) fn at_turn(mut self, what: &str, turn: usize) -> Self {
        self.0.place.turn = Some(turn);
        self.0.wording.place = Some(phrase!(format!("error.at-{what}"), turn = turn));
        self.at(format!("{what} {turn}"))
    }
}

/// Short ways to make the errors whose only fact is their reason.
macro_rules! errors_with_a_reason {
    ($($name:ident => $variant:ident),+ $(,)?) => {
        impl Error {
            $(pub(crate) fn $name(reason: impl Display) -> Self {
                Problem::$variant { reason: reason.to_string() }.into()
            })+
        }
    };
}

errors_with_a_reason! {
    bad_record => BadRecord,
    bad_file => BadFile,
    invalid_clue => InvalidClue,
    invalid_grid => InvalidGrid,
    invalid_hand => InvalidHand,
    invalid_digest => InvalidDigest,
    invalid_sql => InvalidSql,
    too_large => TooLarge,
    usage => Usage,
    damaged_data => DamagedData,
    database_failure => DatabaseFailure,
    io => Io,
    connection_failed => ConnectionFailed,
    server_disagrees => ServerDisagrees,
}

impl Error {
    pub(crate) fn invalid_request(field: &str, reason: impl Display) -> Self {
        Problem::InvalidRequest { field: field.to_owned(), reason: reason.to_string() }.into()
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self(Box::new(Details {
            message: problem.to_string(),
            hint: problem.remedy(),
            problem,
            place: Place::default(),
            source: None,
            wording: Wording::default(),
        }))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.source.as_deref()?)
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}
