//! The work that a hand job has done.

use super::ranges::Ranges;
use super::sweep::Match;

#[derive(Clone, Debug, Default)]
pub(crate) struct HandProgress {
    /// The numbers of the hands that have been hashed.
    pub(super) tested: Ranges,
    /// Only ever added to, so those that the database has come first.
    pub(super) matches: Vec<Match>,
}
