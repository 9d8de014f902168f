//! Solitaire's part of the database. No other file of it speaks SQL.

mod games;
mod graphs;
mod proofs;
mod solutions;

pub(crate) use games::{game, games, insert_game, next_game_number, remove_game, update_game};
pub(crate) use graphs::{Selection, edge_of, edges_at, has_given_links, load_graph, mismatches, save_labels};
pub(crate) use proofs::{LemmaSetId, ProofCheckpoint, lemma_outlines, lemma_set, lost_among, save_findings};
pub(crate) use solutions::{SolveCheckpoint, SolvedGame, SolvedNode};
