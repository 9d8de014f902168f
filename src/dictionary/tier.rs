//! How widely an idiom is known.
//!
//! The built-in idioms have model-labelled tiers. Any other word gets one from the rank of its
//! frequency in its own dictionary.

use std::str::FromStr;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{ToSql, params};
use serde::{Deserialize, Serialize};

use super::named::Dictionary;
use crate::error::{Error, Result};

/// How many of a dictionary's commonest idioms may be within each of the first three tiers.
const RANKS: [u32; 3] = [1_500, 5_000, 10_000];

/// How widely an idiom is known. It is written 1 to 4, and a commoner tier is the lesser.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, derive_more::Display,
)]
#[serde(into = "u8", try_from = "u8")]
#[display("{}", *self as u8)]
pub enum Tier {
    /// A schoolchild knows it.
    School = 1,
    /// It is in everyday use.
    Everyday,
    /// The well-read know it.
    WellRead,
    /// It is rare.
    Rare,
}

impl Tier {
    pub(crate) const ALL: [Self; 4] = [Self::School, Self::Everyday, Self::WellRead, Self::Rare];

    /// Whether it is `limit` or commoner. Every tier is within no limit.
    pub(crate) fn is_within(self, limit: Option<Self>) -> bool {
        limit.is_none_or(|limit| self <= limit)
    }
}

fn no_such_tier() -> Error {
    Error::invalid_request("tier", "a tier is 1 (school), 2 (everyday), 3 (well-read) or 4 (rare)")
}

impl From<Tier> for u8 {
    fn from(tier: Tier) -> Self {
        tier as u8
    }
}

impl TryFrom<u8> for Tier {
    type Error = Error;

    fn try_from(number: u8) -> Result<Self> {
        Self::ALL.into_iter().find(|tier| *tier as u8 == number).ok_or_else(no_such_tier)
    }
}

impl FromStr for Tier {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<u8>().map_err(|_| no_such_tier())?.try_into()
    }
}

impl ToSql for Tier {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(u8::from(*self).into())
    }
}

impl FromSql for Tier {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        u8::column_result(value)?.try_into().map_err(FromSqlError::other)
    }
}

/// Fills the column `tier`. Idioms of equal frequency go together, into the rarer tier.
pub(crate) fn assign_tiers(dictionary: &Dictionary<'_>) -> Result<()> {
    const TIER: &str = "CASE WHEN labelled_tier BETWEEN 1 AND 4 THEN labelled_tier
         WHEN frequency > ?2 THEN 1 WHEN frequency > ?3 THEN 2 WHEN frequency > ?4 THEN 3 ELSE 4 END";
    let query = "SELECT frequency FROM idiom WHERE +dictionary_id = ? ORDER BY frequency DESC LIMIT ?";
    let highest: Vec<i64> =
        dictionary.store.rows(query, params![dictionary.id, RANKS[2] + 1], |row| row.get(0))?;
    let [first, second, third] = RANKS.map(|rank| highest.get(rank as usize).copied().unwrap_or(-1));
    let update = format!("UPDATE idiom SET tier = {TIER} WHERE +dictionary_id = ?1 AND tier != {TIER}");
    dictionary.store.run(&update, params![dictionary.id, first, second, third]).map(drop)
}
