//! A search that keeps nothing: it tries a stretch of the hands, and its caller remembers where that ended.

use std::sync::{Arc, Mutex, OnceLock};

use web_time::Instant;

use super::passes::Passes;
use super::search::{HandSpec, RunOptions, units_of};
use super::spelling::Spelling;
use super::sweep::Sweeper;
use super::targets::{Targets, unit_hands};
use super::tile::Hand;
use crate::error::Result;
use crate::job::Spec;
use crate::store::Store;
use crate::threads::{lock, on_each_search_thread};

pub(crate) struct Stretch {
    pub found: Option<(Hand, Spelling)>,
    /// Every hand from the stretch's start up to this number has been tried.
    pub next: u64,
    pub total: u64,
}

/// Keeps the numbering of the last search, which its next stretch needs too.
#[derive(Default)]
pub(crate) struct Stretches(Mutex<Option<(String, Arc<Passes>)>>);

impl Stretches {
    /// It ends with the first match, at the deadline, or where the spelling changes.
    pub fn next_stretch(
        &self,
        store: &Store,
        search: &HandSpec,
        from: u64,
        options: RunOptions,
    ) -> Result<Stretch> {
        let passes = self.passes(store, search)?;
        let total = passes.total();
        let Some(pass) = passes.iter().find(|pass| pass.numbers.contains(&from)) else {
            return Ok(Stretch { found: None, next: total, total });
        };
        let (enumeration, first) = (passes.enumerate(pass), pass.numbers.start);
        let targets = Targets::by_hash(&search.digests, &enumeration.spelling);
        let unit = unit_hands(&targets, &enumeration.spelling);
        let units = Mutex::new(units_of(from - first..pass.numbers.end - first, unit).peekable());
        let (found, cancel) = (OnceLock::new(), store.watch().cancel);
        on_each_search_thread(|| {
            let mut sweeper = Sweeper::new(&enumeration, &targets, options.hasher);
            for unit in std::iter::from_fn(|| lock(&units).next()) {
                sweeper.sweep(unit).into_iter().for_each(|matched| drop(found.set(matched)));
                let is_late = options.deadline.is_some_and(|end| Instant::now() >= end);
                if found.get().is_some() || is_late || cancel.is_cancelled() {
                    break;
                }
            }
        });
        cancel.check()?;
        let next = lock(&units).peek().map_or(pass.numbers.end, |unit| first + unit.start);
        let spelling = &enumeration.spelling;
        let hand = found.get().map(|matched| spelling.read(&matched.hand)).transpose()?;
        Ok(Stretch { found: hand.map(|hand| (hand, spelling.clone())), next, total })
    }

    fn passes(&self, store: &Store, search: &HandSpec) -> Result<Arc<Passes>> {
        let key = search.key();
        if let Some((_, passes)) = lock(&self.0).as_ref().filter(|(last, _)| *last == key) {
            return Ok(passes.clone());
        }
        let passes = Arc::new(search.passes(store)?);
        *lock(&self.0) = Some((key, passes.clone()));
        Ok(passes)
    }
}
