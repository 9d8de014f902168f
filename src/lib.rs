//! Chinese idioms in one SQLite file, with solvers for idiom solitaire (成语接龙), idiom Wordle (汉兜)
//! and hashed mahjong hands.
//!
//! Everything starts from a [`Database`], which builds itself on first use. The file's views can
//! also be read with any SQLite library.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("miti.db");
//! let database = miti::Database::open(path)?;
//! let idiom = database.idiom("畫蛇添足")?.expect("it is built in");
//! assert_eq!(idiom.pinyin, "huà shé tiān zú");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(
    not(feature = "cli"),
    allow(
        dead_code,
        unused_imports,
        reason = "some operations serve only the command, whose build checks them"
    )
)]

pub mod api;
#[cfg(feature = "cli")]
mod cli;
mod crossword;
mod dictionary;
mod error;
mod hand;
mod import;
mod job;
mod language;
mod paper;
#[cfg(feature = "picture")]
mod picture;
mod quiz;
mod reading;
mod room;
mod sheet;
mod simd128;
mod solitaire;
mod store;
#[cfg(test)]
mod testing;
mod text;
mod threads;
#[cfg(feature = "network")]
mod tls;
mod watch;
#[cfg(feature = "web")]
mod web;
mod wordle;

pub use api::solitaire::SolitaireMove;
pub use api::{Command, Database, Idiom, WordleAdvice};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{run_command, run_command_line};
pub use dictionary::{LinkRule, Sentiment, Tier};
pub use error::{Error, ErrorKind, Place, Problem, Result};
#[cfg(fuzzing)]
#[doc(hidden)]
pub use import::list::read_word_list;
pub use import::report::ImportReport;
pub use job::{Job, JobId, JobKind, JobStatus};
pub use language::Language;
pub use reading::Word;
pub use solitaire::Verdict;
pub use watch::{Cancel, Event, Progress};
pub use wordle::advisor::Standing as WordleStanding;
pub use wordle::rules::Rules as WordleRules;

/// Runs the examples of the library guide.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;
