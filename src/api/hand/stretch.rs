//! Searching for one hand a stretch at a time, with no job.

use std::time::Duration;

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::options::HandSpace;
use super::search::run_options;
use crate::api::database::Database;
use crate::error::Result;
use crate::hand::search::HandSpec;
use crate::hand::spelling::Spelling;
use crate::hand::spelling::options::HandSpelling;
use crate::hand::tile::{Hand, Tiles};
use crate::job::Shard;

/// A digest for [`Database::hand_try`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct StretchRequest {
    /// Alone, or as `md5sum` prints it.
    #[setters(into)]
    pub digest: String,
    /// The number of the first hand to try: 0, or the `next` of the last stretch.
    pub start: u64,
    /// About how long to go on. By default 1,000.
    pub time_ms: u64,
    /// Which hands to try.
    #[serde(flatten)]
    pub space: HandSpace,
    /// How they are written.
    #[serde(flatten)]
    pub spelling: HandSpelling,
    /// Tries the common spellings in turn.
    pub any_spelling: bool,
}

impl Default for StretchRequest {
    fn default() -> Self {
        let (space, spelling) = Default::default();
        Self { digest: String::new(), start: 0, time_ms: 1000, space, spelling, any_spelling: false }
    }
}

/// How far a search has come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stretch {
    /// The hand, if it was among those tried.
    pub found: Option<FoundHand>,
    /// Where to go on. Once it is `total`, all have been tried.
    pub next: u64,
    /// The hands there are to try.
    pub total: u64,
}

/// A hand, ready to be drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FoundHand {
    /// Spelled as it was hashed, without prefix or suffix.
    pub hand: String,
    /// Sorted, each like `1m`; `0p` is a red five.
    pub tiles: Vec<String>,
    /// The tiles that would complete it.
    pub waits: Vec<String>,
    /// Those of them of which it does not hold all four.
    pub live_waits: Vec<String>,
    /// Whether it wins as it is.
    pub complete: bool,
}

impl FoundHand {
    fn of((hand, spelling): (Hand, Spelling)) -> Self {
        let each = |tiles: Tiles| {
            tiles.to_string().split_inclusive(char::is_alphabetic).map(str::to_owned).collect()
        };
        let (tiles, waits) = (hand.tiles(), hand.tiles().waits());
        Self {
            hand: spelling.hand(&hand),
            complete: tiles.is_complete(),
            tiles: each(tiles),
            waits: each(waits.all),
            live_waits: each(waits.live),
        }
    }
}

impl Database {
    /// Tries hands for a while, and says where to go on. Unlike [`Self::hand_search`] it makes no job.
    pub fn hand_try(&self, request: &StretchRequest) -> Result<Stretch> {
        let search = HandSpec {
            digests: [request.digest.parse()?].into(),
            space: request.space.checked()?,
            spelling: request.spelling.checked()?,
            shard: Shard::WHOLE,
            any_spelling: request.any_spelling,
        };
        let options = run_options(None, Some(Duration::from_millis(request.time_ms).as_secs_f64()))?;
        let store = self.shared.connections.for_reading(&self.watch)?;
        let tried = self.shared.stretches.next_stretch(&store, &search, request.start, options)?;
        Ok(Stretch { found: tried.found.map(FoundHand::of), next: tried.next, total: tried.total })
    }
}
