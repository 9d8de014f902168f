//! Everything that can go wrong, each with its code and its facts.

use serde::Serialize;

/// The broad cause of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument, a move or a file's content was refused.
    Input,
    /// The database could not be opened, read or written.
    Database,
    /// Another file could not be read or written.
    Io,
    /// A server could not be reached, or misbehaved.
    Network,
    /// Whoever was reading the output has gone.
    ClosedPipe,
    /// The caller asked for the work to stop.
    Cancelled,
}

/// What went wrong. A variant's name in kebab case is its code, and its fields are its facts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, derive_more::Display, strum::IntoStaticStr)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum Problem {
    // Words and readings.
    #[display("{} {reason}", quoted(text))]
    #[non_exhaustive]
    InvalidWord { text: String, reason: String },
    #[display("{} is not a pinyin syllable", quoted(text))]
    #[non_exhaustive]
    InvalidPinyin { text: String },
    #[display("{} has {characters} characters but {syllables} syllables", quoted(word))]
    #[non_exhaustive]
    MiscountedPinyin { word: String, characters: usize, syllables: usize },
    #[display("no reading is known for {character} in {}", quoted(word))]
    #[non_exhaustive]
    UnreadableCharacter { word: String, character: char },

    // Dictionaries.
    #[display("there is no dictionary {}", quoted(dictionary))]
    #[non_exhaustive]
    UnknownDictionary { dictionary: String },
    #[display("the dictionary {dictionary} has no {wanted}")]
    #[non_exhaustive]
    EmptyDictionary { dictionary: String, wanted: &'static str },
    #[display("the dictionary {dictionary} has no meanings")]
    #[non_exhaustive]
    NoMeanings { dictionary: String },
    #[display("{word} is not in the dictionary {dictionary}")]
    #[non_exhaustive]
    UnknownWord { word: String, dictionary: String, suggestions: Vec<String> },
    #[display("you have not changed {word}")]
    #[non_exhaustive]
    UnchangedWord { word: String },
    #[display(
        "{dictionary} has saved games ({games}) and words that you changed ({changes}), which would be lost"
    )]
    #[non_exhaustive]
    WouldLose { dictionary: String, games: usize, changes: usize },
    /// One record of a file is at fault; the others can still be read.
    #[display("{reason}")]
    #[non_exhaustive]
    BadRecord { reason: String },
    #[display("{reason}")]
    #[non_exhaustive]
    BadFile { reason: String },
    #[display("{name} has no words that miti can read")]
    #[non_exhaustive]
    NotAWordList { name: String },
    #[display("{name} is {format}, which miti cannot import")]
    #[non_exhaustive]
    UnreadableFormat { name: String, format: String },
    #[display("{reason}")]
    #[non_exhaustive]
    UnknownEncoding { reason: String },
    #[display("{reason}")]
    #[non_exhaustive]
    UnsureColumns { reason: String },
    #[display("any of {tables} could be the word list")]
    #[non_exhaustive]
    UnsureTable { tables: String },
    #[display("{bad} of the {records} records of {name} are bad when read with the columns {columns}")]
    #[non_exhaustive]
    MostlyBad { name: String, bad: u64, records: u64, columns: String },
    /// Only ever a warning.
    #[display("{dictionary} links idioms by their readings, so the file's `first` and `last` are ignored")]
    #[non_exhaustive]
    LinksIgnored { dictionary: String },
    /// Only ever a warning.
    #[display("{word} is no idiom, but is now among them{}", if *others > 0 { format!(", with {others} more such words") } else { String::new() })]
    #[non_exhaustive]
    NotIdioms { word: String, others: usize },
    #[display("there is no import {import}")]
    #[non_exhaustive]
    UnknownImport { import: i64 },
    #[display("there is no import to take back")]
    NoImport,

    // Solitaire.
    #[display("{word} has already been played")]
    #[non_exhaustive]
    AlreadyPlayed { word: String },
    #[display("{word} does not link: it starts with {starts}, but {previous} ends with {needed}")]
    #[non_exhaustive]
    WrongLink { word: String, starts: String, previous: String, needed: String },
    #[display("{word} is a set phrase, which only a game with the house rule `phrases` takes")]
    #[non_exhaustive]
    SetPhrase { word: String },
    #[display("{word} is of tier {tier}, and this game keeps to tier {rarest} or commoner")]
    #[non_exhaustive]
    TooRare { word: String, tier: u8, rarest: u8 },
    #[display("{word} has {characters} characters, and this game keeps to idioms of {length}")]
    #[non_exhaustive]
    OtherLength { word: String, characters: u8, length: u8 },
    #[display("there is no position yet: no idiom has been played")]
    NoPosition,
    #[display("there is no game {game}")]
    #[non_exhaustive]
    UnknownGame { game: i64 },
    #[display("there is no unfinished game")]
    NoUnfinishedGame,
    #[display("there is no unfinished game {game}: it is over")]
    #[non_exhaustive]
    GameOver { game: i64 },
    #[display("it is the turn of {player} in game {game}")]
    #[non_exhaustive]
    WrongTurn { game: i64, player: String },
    #[display("someone else has moved in game {game} meanwhile")]
    #[non_exhaustive]
    GameChanged { game: i64 },
    #[display("anyone could guess the number of game {game}, so this server does not change it")]
    #[non_exhaustive]
    ForeignGame { game: i64 },
    #[display("there is no move to take back")]
    NothingToUndo,

    // Wordle.
    #[display("{word} has {characters} characters, and the game takes four")]
    #[non_exhaustive]
    WrongLength { word: String, characters: usize },
    #[display("{reason}")]
    #[non_exhaustive]
    InvalidClue { reason: String },
    #[display("the round is over after {guesses} guesses")]
    #[non_exhaustive]
    RoundOver { guesses: usize },

    #[display("there is no round {round}")]
    #[non_exhaustive]
    UnknownRound { round: i64 },

    // Puzzles that miti sets.
    /// `most` is how many questions or words the selection was found to allow.
    #[display("these idioms allow only {most} of the {wanted} that were asked for")]
    #[non_exhaustive]
    TooFew { wanted: usize, most: usize },
    #[display("these idioms and rules give no position that is won in exactly {moves} moves")]
    #[non_exhaustive]
    NoEndgame { moves: u8 },
    #[display("{reason}")]
    #[non_exhaustive]
    InvalidGrid { reason: String },
    #[display("this room has no open question")]
    NoQuestion,

    // Hands and jobs.
    #[display("{reason}")]
    #[non_exhaustive]
    InvalidHand { reason: String },
    #[display("{reason}")]
    #[non_exhaustive]
    InvalidDigest { reason: String },
    #[display("there is no {kind} job {job}")]
    #[non_exhaustive]
    UnknownJob { kind: String, job: i64 },
    #[display("{what} is running in another process or thread")]
    #[non_exhaustive]
    InUse { what: String },
    #[display("there are no shards to merge")]
    NoShards,

    // SQL.
    #[display("{reason}")]
    #[non_exhaustive]
    InvalidSql { reason: String },
    #[display("parameter {parameter} has no value")]
    #[non_exhaustive]
    MissingParameter { parameter: String },
    #[display("this statement would change something, and queries are read-only")]
    NeedsWrite,

    // Any request.
    /// `field` is named as in the request.
    #[display("{reason}")]
    #[non_exhaustive]
    InvalidRequest { field: String, reason: String },
    /// Input past one of the stated limits.
    #[display("{reason}")]
    #[non_exhaustive]
    TooLarge { reason: String },
    /// A front end could not make a request of what it was given.
    #[display("{reason}")]
    #[non_exhaustive]
    Usage { reason: String },
    #[display("it was interrupted")]
    Cancelled,

    // The database.
    #[display("this file is not a database")]
    NotADatabase,
    #[display("this database belongs to another program, and was left untouched")]
    ForeignDatabase,
    #[display("a newer miti made this database (format {format}; this one reads up to {supported})")]
    #[non_exhaustive]
    NewerDatabase { format: u32, supported: u32 },
    #[display("job {job} has checkpoints of version {version}, and this miti reads version {supported}")]
    #[non_exhaustive]
    JobVersion { job: i64, version: u32, supported: u32 },
    #[display("the database cannot be opened")]
    CannotOpen,
    #[display("the database is corrupt")]
    CorruptDatabase,
    /// The file is whole, but rows in it are not what miti wrote.
    #[display("{reason}")]
    #[non_exhaustive]
    DamagedData { reason: String },
    #[display("the database is read-only")]
    ReadOnly,
    #[display("another process keeps the database locked")]
    Busy,
    #[display("the disk is full")]
    DiskFull,
    #[display("the disk refused a read or a write, and may be full")]
    DiskFailure,
    #[display("{reason}")]
    #[non_exhaustive]
    DatabaseFailure { reason: String },

    // Other files.
    #[display("{reason}")]
    #[non_exhaustive]
    Io { reason: String },
    #[display("the pipe was closed")]
    ClosedPipe,

    // Requests to miti's own server.
    #[display("there is no such route")]
    UnknownRoute,
    #[display("this route takes another method")]
    WrongMethod,
    #[display("this server needs its token")]
    MissingToken,
    #[display("the request's {header} is not this server")]
    #[non_exhaustive]
    ForeignRequest { header: &'static str },
    #[display("the server is busy with {most} {what} already")]
    #[non_exhaustive]
    Overloaded { what: &'static str, most: usize },

    // The network.
    #[display("cannot download {file}: {reason}")]
    #[non_exhaustive]
    DownloadFailed { file: String, reason: String },
    #[display("{reason}")]
    #[non_exhaustive]
    ConnectionFailed { reason: String },
    #[display("the server turned us away: {reason}")]
    #[non_exhaustive]
    ServerRefused { reason: String },
    #[display("the server made no move for {milliseconds} ms")]
    #[non_exhaustive]
    ServerSilent { milliseconds: u128 },
    /// The server plays by another word list.
    #[display("{reason}")]
    #[non_exhaustive]
    ServerDisagrees { reason: String },
}

impl Problem {
    /// The stable name of this problem, such as `wrong-link`.
    pub fn code(&self) -> &'static str {
        self.into()
    }

    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::NotADatabase
            | Self::ForeignDatabase
            | Self::NewerDatabase { .. }
            | Self::JobVersion { .. }
            | Self::CannotOpen
            | Self::CorruptDatabase
            | Self::DamagedData { .. }
            | Self::ReadOnly
            | Self::Busy
            | Self::DiskFull
            | Self::DiskFailure
            | Self::DatabaseFailure { .. } => ErrorKind::Database,
            Self::DownloadFailed { .. }
            | Self::ConnectionFailed { .. }
            | Self::ServerRefused { .. }
            | Self::ServerSilent { .. }
            | Self::ServerDisagrees { .. } => ErrorKind::Network,
            Self::Io { .. } => ErrorKind::Io,
            Self::ClosedPipe => ErrorKind::ClosedPipe,
            Self::Cancelled => ErrorKind::Cancelled,
            _ => ErrorKind::Input,
        }
    }

    /// The remedy, where one holds under every front end.
    pub(super) fn remedy(&self) -> Option<String> {
        let remedy = match self {
            Self::UnknownWord { suggestions, .. } if !suggestions.is_empty() => {
                return Some(format!("did you mean {}?", suggestions.join(", ")));
            }
            Self::UnreadableCharacter { .. } => "give the word's pinyin",
            Self::ForeignGame { .. } => "game/adopt gives you a copy to go on with",
            Self::WouldLose { .. } => "set `yes` to remove them with it",
            Self::TooFew { .. } => "ask for fewer, or choose more idioms",
            Self::NoEndgame { .. } => "ask for fewer moves, another rule or another tier",
            Self::NoPosition => "give the game so far, such as its opening idiom",
            Self::NotADatabase | Self::ForeignDatabase => "choose another path",
            Self::NewerDatabase { .. } => "upgrade miti, or choose another database",
            Self::JobVersion { .. } => "resume it with the miti that made it, or remove it",
            Self::CannotOpen => "check the path and its permissions",
            Self::CorruptDatabase => {
                "restore a backup, try `sqlite3 FILE .recover`, or move the file away to start a new one"
            }
            Self::ReadOnly => "make it writable, or choose another",
            Self::Busy => "try again when it has finished",
            Self::Overloaded { .. } => "try again in a moment",
            Self::UnknownRoute | Self::WrongMethod => "/openapi.json lists the routes",
            Self::MissingToken => {
                "open the address that the server printed, or send its token as a bearer token"
            }
            Self::DiskFull => "free some space and try again; all that was saved is whole",
            Self::DiskFailure => "check the disk and try again; all that was saved is whole",
            _ => return None,
        };
        Some(remedy.to_owned())
    }
}

/// Quotes a user's text for a message, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}

pub(crate) fn shortened(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
