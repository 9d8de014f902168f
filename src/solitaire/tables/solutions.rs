//! The verdicts of `solve` jobs, which the views `solutions` and `nodes` show.

use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::proofs::{ProofCheckpoint, first_line};
use crate::dictionary::{Fingerprint, LinkRule, Tier};
use crate::error::Result;
use crate::job::{Checkpoint, JobId};
use crate::reading::Word;
use crate::solitaire::verdict::Verdict;
use crate::store::Store;

/// The game that verdicts are about.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SolvedGame {
    pub dictionary: String,
    pub rule: LinkRule,
    pub tier: Tier,
    pub fingerprint: Fingerprint,
    #[serde(default)]
    pub length: Option<u8>,
    /// Of the set phrases, if the game has them.
    #[serde(default)]
    pub phrases: Option<Fingerprint>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SolvedNode {
    pub node: String,
    pub verdict: Verdict,
    /// Where the winning idiom leads.
    pub next: Option<String>,
    pub idiom: Option<Word>,
    /// The positions searched for it, while it is open.
    pub effort: u64,
}

#[derive(Default)]
pub(crate) struct SolveCheckpoint {
    /// `None` before the first checkpoint.
    pub game: Option<SolvedGame>,
    pub nodes: Vec<SolvedNode>,
    pub search: ProofCheckpoint,
}

impl Checkpoint for SolveCheckpoint {
    fn load(store: &Store, job: JobId) -> Result<Self> {
        let query = "SELECT dict, rule, tier, fingerprint, length, phrases_fingerprint FROM solved_game WHERE job_id = ?";
        let game = store.first_row(query, [job], |row| {
            let (dictionary, rule, tier, fingerprint, length, phrases) = row.try_into()?;
            Ok(SolvedGame { dictionary, rule, tier, fingerprint, length, phrases })
        })?;
        let query = "SELECT node, verdict, next, word, effort FROM solved_node WHERE job_id = ?";
        let nodes = store.rows(query, [job], |row| {
            let (node, verdict, next, idiom, effort): (_, Option<Verdict>, _, _, _) = row.try_into()?;
            Ok(SolvedNode { node, verdict: verdict.unwrap_or(Verdict::Unknown), next, idiom, effort })
        })?;
        Ok(Self { game, nodes, search: ProofCheckpoint::load(store, job)? })
    }

    fn save(&self, store: &Store, job: JobId) -> Result<()> {
        if let Some(SolvedGame { dictionary, rule, tier, fingerprint, length, phrases }) = &self.game {
            store.run(
                "INSERT OR REPLACE INTO solved_game (job_id, dict, rule, tier, fingerprint, length, phrases_fingerprint)
                 VALUES (?, ?, ?, ?, ?, ?, ?)",
                params![job, dictionary, rule, tier, fingerprint, length, phrases],
            )?;
        }
        store.run("DELETE FROM solved_node WHERE job_id = ?", [job])?;
        for SolvedNode { node, verdict, next, idiom, effort } in &self.nodes {
            let verdict = (*verdict != Verdict::Unknown).then_some(verdict);
            store.run(
                "INSERT INTO solved_node (job_id, node, verdict, next, word, effort) VALUES (?, ?, ?, ?, ?, ?)",
                params![job, node, verdict, next, idiom, effort],
            )?;
        }
        self.search.save(store, job)
    }

    /// A line of JSON, and then the search's own bytes.
    fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok([serde_json::to_vec(&(&self.game, &self.nodes))?, vec![b'\n'], self.search.to_bytes()?].concat())
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (header, search) = first_line(bytes)?;
        let (game, nodes) = serde_json::from_slice(header).ok()?;
        Some(Self { game, nodes, search: ProofCheckpoint::from_bytes(search)? })
    }
}
