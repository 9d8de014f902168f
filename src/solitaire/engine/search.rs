//! Runs the proof-number search on all threads, and tells what it found.

use std::cmp::Reverse;

use super::state::SearchState;
use super::worker::{Crew, Limit, SearchResult, Worker};
use crate::solitaire::network::NodeId;
use crate::solitaire::verdict::Verdict;
use crate::threads::on_each_search_thread;
use crate::watch::Cancel;

/// Searches from an open node.
pub(in crate::solitaire) fn search(
    state: &SearchState<'_>,
    root: NodeId,
    limit: Limit,
    cancel: &Cancel,
) -> SearchResult {
    let crew = Crew::default();
    let work = || {
        let mut worker = Worker::new(state, &crew, cancel);
        let result = worker.search(root, &[limit]);
        worker.retire();
        if result.numbers.verdict() != Verdict::Unknown {
            crew.dismiss();
        }
        result
    };
    let mut results =
        if matches!(limit, Limit::Nodes(_)) { vec![work()] } else { on_each_search_thread(work) };
    let nodes = results.iter().map(|result| result.nodes).sum();
    results.sort_by_key(|result| (result.numbers.verdict() == Verdict::Unknown, Reverse(result.nodes)));
    SearchResult { nodes, ..results.swap_remove(0) }
}
