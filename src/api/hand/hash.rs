//! Hashing one hand, and counting and listing those of a space.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::options::HandSpace;
use crate::api::database::Database;
use crate::error::Result;
use crate::hand::digest::{Digest, HashKind};
use crate::hand::enumeration::Enumeration;
use crate::hand::space::Space;
use crate::hand::spelling::Spelling;
use crate::hand::spelling::options::HandSpelling;
use crate::hand::tables;
use crate::hand::tile::Hand;
use crate::job::Shard;

/// A hand to hash. That needs no database: see [`HashRequest::hash`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HashRequest {
    /// 13 or 14 tiles in any order, like `123m`, `一万 东` or `🀇🀀`; 0 is a red five. If the winning
    /// tile is written last, it is the last here too.
    #[setters(skip)]
    pub hand: String,
    /// How to write it.
    #[serde(flatten)]
    pub spelling: HandSpelling,
}

/// A hand with its digests.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct HashedHand {
    /// Sorted and spelled, without prefix or suffix.
    pub hand: String,
    /// Its MD5.
    pub md5: Digest,
    /// Its SHA-1.
    pub sha1: Digest,
    /// Its SHA-256.
    pub sha256: Digest,
    /// The tiles that would complete it.
    pub waits: String,
    /// Those of them of which it does not hold all four.
    pub live_waits: String,
    /// Whether it wins as it is.
    pub complete: bool,
    /// How many tiles it has.
    pub tiles: usize,
}

impl HashRequest {
    /// Asks about this hand, in the usual spelling.
    pub fn new(hand: impl Into<String>) -> Self {
        Self { hand: hand.into(), ..Self::default() }
    }

    /// Sorts, spells and hashes the hand, and finds its waits.
    pub fn hash(&self) -> Result<HashedHand> {
        let spelling = self.spelling.checked()?;
        // The usual letters keep their meaning. The spelling's own are read too, as a search prints them.
        let hand = Hand::read(&self.hand, spelling.winning_last)
            .or_else(|error| spelling.read(&self.hand).map_err(|_| error))?;
        let tiles = hand.tiles();
        let waits = tiles.waits();
        Ok(HashedHand {
            hand: spelling.hand(&hand),
            md5: spelling.digest(HashKind::Md5, &hand),
            sha1: spelling.digest(HashKind::Sha1, &hand),
            sha256: spelling.digest(HashKind::Sha256, &hand),
            waits: waits.all.to_string(),
            live_waits: waits.live.to_string(),
            complete: tiles.is_complete(),
            tiles: tiles.size(),
        })
    }
}

/// A space to count.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct CountRequest {
    #[serde(flatten)]
    pub space: HandSpace,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct HandCount {
    pub total: u64,
    /// The space, in English.
    pub summary: String,
}

impl Database {
    pub(crate) fn hand_hash(&self, request: &HashRequest) -> Result<HashedHand> {
        request.hash()
    }

    pub(crate) fn hand_count(&self, request: &CountRequest) -> Result<HandCount> {
        let space = request.space.checked()?;
        Ok(HandCount {
            total: self.enumerate(&space, &Spelling::default())?.total(),
            summary: space.to_string(),
        })
    }

    /// Hands the spelled hands of a shard to `consume`, which can take them as it goes.
    pub(crate) fn hand_list(
        &self,
        space: &HandSpace,
        spelling: &HandSpelling,
        shard: &str,
        consume: impl FnOnce(&mut dyn Iterator<Item = String>) -> Result<()>,
    ) -> Result<()> {
        let shard: Shard = shard.parse()?;
        let spelling = spelling.checked()?;
        let enumeration = self.enumerate(&space.checked()?, &spelling)?;
        consume(&mut enumeration.hands(shard.range(enumeration.total())).map(|hand| spelling.hand(&hand)))
    }

    fn enumerate(&self, space: &Space, spelling: &Spelling) -> Result<Enumeration> {
        tables::enumerate(&*self.shared.connections.for_reading(&self.watch)?, space, spelling)
    }
}
