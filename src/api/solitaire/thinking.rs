//! How hard a program thinks.

use std::time::Duration;

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use crate::api::seed::seed_or_new;
use crate::error::{Error, Result};
use crate::solitaire::engine::Budget;
use crate::solitaire::players::Settings;
use crate::solitaire::players::classic::{MAX_DEPTH, ORIGINAL_DEPTH};

const A_DAY: Duration = Duration::from_secs(86_400);

/// How hard a program thinks about one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct Thinking {
    /// How long `best` thinks, up to a day. By default 500.
    pub time_ms: u64,
    /// Has `best` search this many positions instead, on one thread, which repeats exactly.
    pub nodes: Option<u64>,
    /// How many rounds `classic` looks ahead, up to 3. By default 2.
    pub depth: u8,
    /// Makes the random choices repeat.
    pub seed: Option<u64>,
}

impl Default for Thinking {
    fn default() -> Self {
        Self { time_ms: 500, nodes: None, depth: ORIGINAL_DEPTH, seed: None }
    }
}

impl Thinking {
    pub(super) fn settings(&self) -> Result<Settings> {
        let time = Duration::from_millis(self.time_ms);
        if time > A_DAY {
            return Err(Error::invalid_request("time_ms", "a move may take at most a day"));
        }
        if self.depth > MAX_DEPTH {
            return Err(Error::invalid_request("depth", format!("the depth is at most {MAX_DEPTH}")));
        }
        Ok(Settings {
            budget: self.nodes.map_or(Budget::Time(time), Budget::Nodes),
            depth: self.depth.into(),
            seed: seed_or_new(self.seed),
        })
    }
}
