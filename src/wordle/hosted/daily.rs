//! The idiom of each day.
//!
//! It comes from the built-in lists alone, so no import or edit changes it. The days go through one fixed order.

use std::cmp::Reverse;
use std::str::FromStr;

use time::Date;
use time::format_description::well_known::Iso8601;

use crate::dictionary::audit::audit;
use crate::dictionary::{Tier, builtin};
use crate::error::{Error, Result, quoted};
use crate::reading::Word;
use crate::store::{digest, stored_as_text};
use crate::wordle::rules::{PLACES, ReadWord};

/// After so many days, five and a half years, an idiom comes again.
const IDIOMS: usize = 2000;

/// A date, with no time zone: the player's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub(crate) struct Day(Date);

stored_as_text!(Day);

impl FromStr for Day {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let no_date =
            |_| Error::invalid_request("daily", format!("{} is not a date such as 2027-03-01", quoted(text)));
        Date::parse(text, &Iso8601::DATE).map(Self).map_err(no_date)
    }
}

fn in_order() -> Vec<Word> {
    let everyday = builtin::listings()
        .filter(|(_, listing)| listing.tier <= Tier::Everyday && listing.misspelling_of.is_none());
    let mut words: Vec<Word> = everyday.filter_map(|(word, _)| word.parse().ok()).collect();
    words.retain(|word| word.len() == PLACES);
    words.sort_by_cached_key(|word| (Reverse(builtin::frequency(word)), word.clone()));
    words.truncate(IDIOMS);
    words.sort_by_cached_key(|word| digest(["daily", word.as_str()]));
    words
}

impl Day {
    pub fn answer(self) -> Result<ReadWord> {
        let word = in_order().swap_remove(self.place());
        let reading = audit(&word, builtin::source_reading(&word))?.reading;
        ReadWord::new(&word, &reading)
    }

    fn place(self) -> usize {
        self.0.to_julian_day().rem_euclid(IDIOMS as i32) as usize
    }

    /// The days in a row that are among `solved`, up to this one or else the one before.
    pub fn streak(self, solved: &[Self]) -> usize {
        let days = std::iter::successors(Some(self.0), |day| day.previous_day()).map(Self);
        days.skip(usize::from(!solved.contains(&self))).take_while(|day| solved.contains(day)).count()
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;

    fn day(text: &str) -> Day {
        text.parse().unwrap()
    }

    #[test]
    fn no_idiom_comes_twice_in_five_years() {
        let (words, days) =
            (in_order(), std::iter::successors(Some(day("2026-12-31").0), |day| day.next_day()));
        assert_eq!(
            FxHashSet::from_iter(days.take(5 * 366).map(|day| &words[Day(day).place()])).len(),
            5 * 366
        );
    }

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed() {
        let solved = ["2028-02-26", "2028-02-28", "2028-02-29", "2028-03-01"].map(day);
        assert_eq!(
            ["2028-03-01", "2028-03-02", "2028-03-03", "2028-02-26"].map(|text| day(text).streak(&solved)),
            [3, 3, 0, 1]
        );
        assert!(["2027-02-29", "2027-3", "", "2027-03-01x"].iter().all(|text| text.parse::<Day>().is_err()));
    }
}
