//! How much thought a move gets.

use std::time::Duration;

use web_time::Instant;

use super::worker::Limit;

/// What a move may take beyond its budget to find again a win that was proven. The lemmas of a
/// costly proof are saved, so it is seldom used up.
const GRACE_TIME: Duration = Duration::from_millis(100);
const GRACE_NODES: u64 = 100_000;

/// A longer time could overflow the clock.
pub(in crate::solitaire) const FOREVER: Duration = Duration::from_secs(100 * 365 * 86_400);

/// A move's table is sized to its budget within these bounds, so a long budget cannot take all memory.
const SMALLEST_TABLE_BYTES: u128 = 1 << 20;
/// A phone closes a page that takes much memory.
const LARGEST_TABLE_BYTES: u128 = if cfg!(target_family = "wasm") { 16 << 20 } else { 128 << 20 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Budget {
    Time(Duration),
    /// Positions to search, on one thread; the same budget always gives the same move.
    Nodes(u64),
}

impl Budget {
    pub(super) fn limit(self, start: Instant) -> Limit {
        match self {
            Self::Time(time) => Limit::Until(start + time.min(FOREVER)),
            Self::Nodes(nodes) => Limit::Nodes(nodes),
        }
    }

    pub(super) fn with_grace(self) -> Self {
        match self {
            Self::Time(time) => Self::Time(time.saturating_add(GRACE_TIME)),
            Self::Nodes(nodes) => Self::Nodes(nodes.saturating_add(GRACE_NODES)),
        }
    }

    /// An equal share of what is left, for one of `shares` searches still to do.
    pub(super) fn share(self, start: Instant, spent_nodes: u64, shares: usize) -> Limit {
        let share = match self {
            Self::Time(time) => Self::Time(time.saturating_sub(start.elapsed()) / shares as u32),
            Self::Nodes(nodes) => Self::Nodes(nodes.saturating_sub(spent_nodes) / shares as u64),
        };
        share.limit(Instant::now())
    }

    /// Room for about as many positions as the budget can visit, with the table half full.
    pub(super) fn table_bytes(self) -> usize {
        const NODES_A_MILLISECOND: u128 = 2000;
        const BYTES_A_NODE: u128 = 32;
        let nodes = match self {
            Self::Time(time) => time.as_millis() * NODES_A_MILLISECOND,
            Self::Nodes(nodes) => nodes.into(),
        };
        (BYTES_A_NODE * nodes).clamp(SMALLEST_TABLE_BYTES, LARGEST_TABLE_BYTES) as usize
    }
}
