//! What searches have proven: lost positions, lemmas and the checkpoints of jobs.

use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::job::{Checkpoint, JobId};
use crate::solitaire::engine::lemma::{LemmaSet, Outline};
use crate::solitaire::engine::proofs::Findings;
use crate::solitaire::engine::transposition::PackedTable;
use crate::solitaire::network::Key;
use crate::store::{Store, stored_as_integer};

/// A move's lemmas serve to play out its win, so only those of recent games are worth their room.
const MOST_SETS_OF_MOVES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LemmaSetId(i64);

stored_as_integer!(LemmaSetId);

/// Those of the positions that some search has proven lost for their mover.
pub(crate) fn lost_among(store: &Store, keys: &[Key]) -> Result<Vec<Key>> {
    let mut statement = store.prepare_cached("SELECT 1 FROM lost_position WHERE key = ?")?;
    let mut lost = Vec::new();
    for key in keys {
        if statement.exists([key.0.to_be_bytes()])? {
            lost.push(*key);
        }
    }
    Ok(lost)
}

fn save_lost<'a>(store: &Store, keys: impl IntoIterator<Item = &'a Key>) -> Result<()> {
    for key in keys {
        store.run("INSERT OR IGNORE INTO lost_position (key) VALUES (?)", [key.0.to_be_bytes()])?;
    }
    Ok(())
}

pub(crate) fn save_findings(store: &Store, findings: &Findings) -> Result<()> {
    save_lost(store, &findings.lost)?;
    if let Some(set) = &findings.lemmas {
        save_lemma_set(store, None, set)?;
        let prune = "DELETE FROM lemma_set WHERE id IN
             (SELECT id FROM lemma_set WHERE job_id IS NULL ORDER BY id DESC LIMIT -1 OFFSET ?)";
        store.run(prune, [MOST_SETS_OF_MOVES])?;
    }
    Ok(())
}

/// A job has one set, which this replaces.
fn save_lemma_set(store: &Store, job: Option<JobId>, set: &LemmaSet) -> Result<()> {
    let replace = "INSERT OR REPLACE INTO lemma_set (job_id, steps, outline, lemmas) VALUES (?, ?, ?, ?)";
    store.run(replace, params![job, set.outline.steps(), set.outline.to_bytes(), set.lemmas]).map(drop)
}

/// What the saved sets are about: the smallest game first, and of equal ones the newest.
pub(crate) fn lemma_outlines(store: &Store) -> Result<Vec<(LemmaSetId, Outline)>> {
    let query = "SELECT id, outline FROM lemma_set ORDER BY steps, id DESC";
    store.rows(query, [], |row| Ok((row.get(0)?, Outline::from_bytes(&row.get::<_, Vec<u8>>(1)?))))
}

pub(crate) fn lemma_set(store: &Store, id: LemmaSetId) -> Result<Option<LemmaSet>> {
    store.first_row("SELECT outline, lemmas FROM lemma_set WHERE id = ?", [id], lemma_set_from_row)
}

fn lemma_set_from_row(row: &Row<'_>) -> rusqlite::Result<LemmaSet> {
    Ok(LemmaSet { outline: Outline::from_bytes(&row.get::<_, Vec<u8>>(0)?), lemmas: row.get(1)? })
}

/// What a job saves of its search.
#[derive(Default)]
pub(crate) struct ProofCheckpoint {
    pub(in crate::solitaire) packed: PackedTable,
    pub(in crate::solitaire) lemmas: Option<LemmaSet>,
    /// Positions proven lost, which every later search may use.
    pub(in crate::solitaire) lost: Vec<Key>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    buckets: usize,
    lost: Vec<Key>,
    outline_bytes: usize,
    lemma_bytes: usize,
}

impl Checkpoint for ProofCheckpoint {
    fn load(store: &Store, job: JobId) -> Result<Self> {
        let query = "SELECT buckets, entries FROM proof_checkpoint WHERE job_id = ?";
        let packed = store
            .first_row(query, [job], |row| Ok(PackedTable { buckets: row.get(0)?, entries: row.get(1)? }))?;
        let query = "SELECT outline, lemmas FROM lemma_set WHERE job_id = ?";
        let lemmas = store.first_row(query, [job], lemma_set_from_row)?;
        Ok(Self { packed: packed.unwrap_or_default(), lemmas, lost: Vec::new() })
    }

    fn save(&self, store: &Store, job: JobId) -> Result<()> {
        let replace = "INSERT OR REPLACE INTO proof_checkpoint (job_id, buckets, entries) VALUES (?, ?, ?)";
        store.run(replace, params![job, self.packed.buckets, self.packed.entries])?;
        if let Some(set) = &self.lemmas {
            save_lemma_set(store, Some(job), set)?;
        }
        save_lost(store, &self.lost)
    }

    /// A line of JSON, and then the outline, the lemmas and the table's entries as they are.
    fn to_bytes(&self) -> Result<Vec<u8>> {
        let outline = self.lemmas.as_ref().map(|set| set.outline.to_bytes()).unwrap_or_default();
        let lemmas = self.lemmas.as_ref().map_or(&[][..], |set| &set.lemmas);
        let header = serde_json::to_vec(&Header {
            buckets: self.packed.buckets,
            lost: self.lost.clone(),
            outline_bytes: outline.len(),
            lemma_bytes: lemmas.len(),
        })?;
        Ok([&header, &b"\n"[..], &outline, lemmas, &self.packed.entries].concat())
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (header, rest) = first_line(bytes)?;
        let Header { buckets, lost, outline_bytes, lemma_bytes } = serde_json::from_slice(header).ok()?;
        let (outline, rest) = rest.split_at_checked(outline_bytes)?;
        let (lemmas, entries) = rest.split_at_checked(lemma_bytes)?;
        let set = || LemmaSet { outline: Outline::from_bytes(outline), lemmas: lemmas.to_vec() };
        let lemmas = (!outline.is_empty()).then(set);
        Some(Self { packed: PackedTable { buckets, entries: entries.to_vec() }, lemmas, lost })
    }
}

/// The first line and what follows it.
pub(super) fn first_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let line_end = bytes.iter().position(|byte| *byte == b'\n')?;
    Some((&bytes[..line_end], &bytes[line_end + 1..]))
}
