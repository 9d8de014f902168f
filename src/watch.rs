//! How a caller follows long work and stops it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use crate::error::{Error, Problem, Result};

/// A switch that stops work from another thread. Its clones are the same switch.
///
/// A job pauses and can be resumed; anything else fails with the code `cancelled`.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    ask: Option<fn() -> bool>,
}

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Self {
        Self::default()
    }

    /// For a browser's worker, in which nothing else runs to set a switch. The work keeps asking whether to stop.
    #[doc(hidden)]
    pub fn asking(ask: fn() -> bool) -> Self {
        Self { ask: Some(ask), ..Self::default() }
    }

    /// Asks the work to stop soon.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether [`Self::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.ask.is_some_and(|ask| ask())
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Problem::Cancelled.into()) } else { Ok(()) }
    }
}

/// For a flag that a signal handler sets.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self { flag, ask: None }
    }
}

/// How far a job has come, over all its runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Progress {
    /// Hands tested, or positions searched.
    pub done: u64,
    /// How many there are, if that is known.
    pub total: Option<u64>,
    /// The time spent on it.
    pub seconds: f64,
}

impl Progress {
    /// How many it does in a second.
    pub fn rate(&self) -> Option<f64> {
        (self.done > 0 && self.seconds > 0.0).then(|| self.done as f64 / self.seconds)
    }

    /// How long the rest will take at that rate.
    pub fn seconds_left(&self) -> Option<f64> {
        Some(self.total?.saturating_sub(self.done) as f64 / self.rate()?)
    }
}

/// Something that a person who is waiting would want to be told.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event<'a> {
    /// The file does not exist, and is being built from the built-in lists.
    Building,
    /// The file is of an older format and cannot be upgraded now, so a copy is, which is slow.
    UpgradingACopy,
    /// A write is waiting for another process to finish its own.
    WaitingForWriter,
    /// A new search paused before it began, because another process was still writing.
    NotStarted,
    /// The file is read-only, so this job or game is kept only in memory.
    NotSaved,
    /// A job has come this far.
    Progress(Progress),
    /// Wordle's first guesses are being ranked, which happens once for each state of a dictionary.
    #[non_exhaustive]
    RankingOpeners {
        /// How many have been judged.
        done: u64,
        /// How many there are.
        total: u64,
    },
    /// An import left something out, or did something that its user may not expect.
    #[serde(serialize_with = "under_own_key")]
    Warning(&'a Error),
}

fn under_own_key<S: serde::Serializer>(warning: &Error, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map([("warning", warning)])
}

pub(crate) type Listener = Arc<dyn Fn(Event<'_>) + Send + Sync>;

/// One caller's switch and listener.
#[derive(Clone, Default)]
pub(crate) struct Watch {
    pub cancel: Cancel,
    pub listener: Option<Listener>,
}

impl Watch {
    pub fn tell(&self, event: Event<'_>) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }
}
