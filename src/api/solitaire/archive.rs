//! Lets the engines of a database use each other's proofs, across processes too.

use std::sync::Arc;

use crate::api::database::Database;
use crate::solitaire::engine::lemma::{LemmaSet, Outline};
use crate::solitaire::engine::proofs::{Archive, Findings, Proofs};
use crate::solitaire::engine::{Budget, Engine};
use crate::solitaire::tables::LemmaSetId;
use crate::solitaire::{Key, tables};
use crate::threads::lock;

/// Bounds the memory of a process that can never save; a proof that is dropped can be found again.
const MOST_UNSAVED_PROOFS: usize = 1 << 20;

/// One engine's view of the saved proofs. What cannot be read only makes a search take longer.
struct Saved {
    database: Database,
    outlines: Option<Vec<(LemmaSetId, Outline)>>,
    /// An analysis asks for the same set for each reply.
    last_read: Option<(LemmaSetId, Arc<LemmaSet>)>,
}

impl Archive for Saved {
    fn lost_among(&self, keys: &[Key]) -> Vec<Key> {
        let mut lost = self.database.read(|store| tables::lost_among(store, keys)).unwrap_or_default();
        lost.extend(lock(&self.database.shared.unsaved_proofs).lost_among(keys));
        lost
    }

    fn lemmas_for(&mut self, core: &Outline) -> Option<Arc<LemmaSet>> {
        let database = &self.database;
        if let Some(unsaved) = lock(&database.shared.unsaved_proofs).lemmas_for(core) {
            return Some(unsaved);
        }
        let outlines =
            self.outlines.get_or_insert_with(|| database.read(tables::lemma_outlines).unwrap_or_default());
        let &(id, _) = outlines.iter().find(|(_, outline)| outline.covers(core))?;
        if self.last_read.as_ref().is_none_or(|(last, _)| *last != id) {
            let set = database.read(|store| tables::lemma_set(store, id)).ok()??;
            self.last_read = Some((id, Arc::new(set)));
        }
        self.last_read.as_ref().map(|(_, set)| set.clone())
    }
}

impl Database {
    /// Runs an engine that starts from all that earlier searches proved, and keeps what it proves.
    pub(super) fn with_engine<T>(&self, budget: Budget, work: impl FnOnce(&mut Engine) -> T) -> T {
        let mut engine = Engine::new(budget, &self.watch.cancel).sharing(&self.shared.table, self.proofs());
        let result = work(&mut engine);
        self.keep_proofs(engine.proofs.take_new());
        result
    }

    pub(super) fn proofs(&self) -> Proofs {
        Proofs::with_archive(Saved { database: self.clone(), outlines: None, last_read: None })
    }

    /// Proofs that cannot be saved at once stay in memory, and go with the next that can.
    fn keep_proofs(&self, new: Findings) {
        if new.lost.is_empty() && new.lemmas.is_none() {
            return;
        }
        let mut unsaved = lock(&self.shared.unsaved_proofs);
        unsaved.add(new);
        let is_saved = self.save_if_free(|store| tables::save_findings(store, &unsaved));
        if is_saved || unsaved.lost.len() > MOST_UNSAVED_PROOFS {
            *unsaved = Findings::default();
        }
    }
}
