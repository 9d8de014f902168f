//! The exit statuses.

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    NoResult = 1,
    /// The error has been reported.
    Failed = 2,
    Paused = 3,
}

impl Exit {
    pub fn found(has_result: bool) -> Self {
        if has_result { Self::Done } else { Self::NoResult }
    }
}
