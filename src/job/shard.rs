//! Splitting a job among machines, and gathering the pieces.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::record::Job;
use super::spec::Spec;
use crate::error::{Error, Problem, Result};
use crate::store::Store;

/// The `index`-th of `of` equal shares, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    index: u32,
    of: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, of: 1 };
    const MOST: u32 = 100_000;

    pub fn range(self, total: u64) -> Range<u64> {
        let boundary = |index: u32| (u128::from(total) * u128::from(index) / u128::from(self.of)) as u64;
        boundary(self.index - 1)..boundary(self.index)
    }

    /// All shards of the same split.
    pub fn siblings(self) -> impl Iterator<Item = Self> {
        (1..=self.of).map(move |index| Self { index, ..self })
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refused = || {
            let reason = format!("a shard is I/N, with I from 1 to N and N at most {}", Self::MOST);
            Error::invalid_request("shard", reason)
        };
        let (index, of) = text.split_once('/').ok_or_else(refused)?;
        let index = index.parse().map_err(|_| refused())?;
        let of = of.parse().map_err(|_| refused())?;
        if (1..=of).contains(&index) && of <= Self::MOST { Ok(Self { index, of }) } else { Err(refused()) }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

/// A kind of job that can be split.
pub(crate) trait Sharded: Spec + PartialEq {
    fn shard(&self) -> Shard;

    /// The job that all its shards make together.
    fn whole(&self) -> Self;
}

/// One job's saved work.
pub(crate) struct Piece<S: Spec> {
    pub job: Job,
    pub spec: S,
    pub work: S::Work,
}

/// A whole job, and the pieces that there are of it.
pub(crate) type Gathered<S> = (S, Vec<Piece<S>>);

impl<S: Sharded> Piece<S> {
    /// Every job of this kind in a database.
    pub fn all_in(store: &Store) -> Result<Vec<Self>> {
        let load =
            |listed: Job| Job::load::<S>(store, listed.id).map(|(job, spec, work)| Self { job, spec, work });
        store.read(|| Job::all(store, S::KIND)?.into_iter().map(load).collect())
    }

    /// Sorts these pieces, and the shards that ran in `store` itself, by the job that they belong to.
    pub fn gather(store: &Store, others: Vec<Self>) -> Result<Vec<Gathered<S>>> {
        let mut pieces = Self::all_in(store)?;
        pieces.retain(|piece| piece.spec.shard() != Shard::WHOLE);
        pieces.extend(others);
        if pieces.is_empty() {
            return Err(Problem::NoShards.into());
        }
        let mut gathered = Vec::new();
        while let Some(whole) = pieces.first().map(|piece| piece.spec.whole()) {
            let shards = pieces.extract_if(.., |piece| piece.spec.whole() == whole).collect();
            gathered.push((whole, shards));
        }
        Ok(gathered)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::cases;

    #[test]
    fn the_largest_space_can_be_cut() {
        let last = Shard { index: Shard::MOST, of: Shard::MOST };
        assert_eq!(last.range(u64::MAX).end, u64::MAX);
    }

    proptest! {
        #![proptest_config(cases(500))]

        #[test]
        fn shards_cover_a_space_exactly(total in 0..300_u64, of in 1..20_u32) {
            let first = Shard { index: 1, of };
            prop_assert!(first.siblings().flat_map(|shard| shard.range(total)).eq(0..total));
        }
    }
}
