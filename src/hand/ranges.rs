//! Sets of hand numbers, and the shares into which a space is cut.
//!
//! [`Ranges`] records which hands a search has tried, in whatever order its threads finish. A
//! [`Shard`] is the part of a space that one of several machines takes.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// Sorted ranges that neither touch nor are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Ranges(Vec<Range<u64>>);

impl Ranges {
    pub fn insert(&mut self, mut new: Range<u64>) {
        if new.is_empty() {
            return;
        }
        let first_touched = self.0.partition_point(|old| old.end < new.start);
        let first_beyond = self.0.partition_point(|old| old.start <= new.end);
        let touched = first_touched..first_beyond;
        for old in &self.0[touched.clone()] {
            new = new.start.min(old.start)..new.end.max(old.end);
        }
        self.0.splice(touched, [new]);
    }

    pub fn count(&self) -> u64 {
        self.iter().map(|range| range.end - range.start).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = Range<u64>> {
        self.0.iter().cloned()
    }

    /// The parts of `whole` that are missing.
    pub fn gaps(&self, whole: Range<u64>) -> Vec<Range<u64>> {
        let starts = [whole.start].into_iter().chain(self.iter().map(|range| range.end));
        let ends = self.iter().map(|range| range.start).chain([whole.end]);
        starts
            .zip(ends)
            .map(|(start, end)| start.max(whole.start)..end.min(whole.end))
            .filter(|gap| !gap.is_empty())
            .collect()
    }
}

impl Extend<Range<u64>> for Ranges {
    fn extend<I: IntoIterator<Item = Range<u64>>>(&mut self, ranges: I) {
        for range in ranges {
            self.insert(range);
        }
    }
}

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
        let boundary = |index: u32| total * u64::from(index) / u64::from(self.of);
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::cases;

    proptest! {
        #![proptest_config(cases(500))]

        #[test]
        fn ranges_act_like_a_set_of_numbers(
            inserted in proptest::collection::vec((0..40_u64, 0..6_u64), 0..12),
        ) {
            let inserted: Vec<_> = inserted.into_iter().map(|(start, length)| start..start + length).collect();
            let mut ranges = Ranges::default();
            ranges.extend(inserted.clone());
            let is_in = |number: &u64| inserted.iter().any(|range| range.contains(number));
            prop_assert!(ranges.iter().flatten().eq((0..50).filter(is_in)));
            let missing = (5..30).filter(|number| !is_in(number));
            prop_assert!(ranges.gaps(5..30).into_iter().flatten().eq(missing));
        }

        #[test]
        fn shards_cover_a_space_exactly(total in 0..300_u64, of in 1..20_u32) {
            let first = Shard { index: 1, of };
            prop_assert!(first.siblings().flat_map(|shard| shard.range(total)).eq(0..total));
        }
    }
}
