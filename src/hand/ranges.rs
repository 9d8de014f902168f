//! Sets of hand numbers, which record what a search has tried, in whatever order its threads finish.

use std::ops::Range;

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
    }
}
