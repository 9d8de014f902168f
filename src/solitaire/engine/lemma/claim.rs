//! A proof as plain steps of argument, with no conditions: a checker works those out for itself.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::solitaire::board::{Board, Step};
use crate::solitaire::network::NodeId;
use crate::solitaire::verdict::Verdict;

/// A node is won by a move that leaves a loss, or lost since each of its moves is used up or leaves a win.
pub(in crate::solitaire) struct Claim {
    pub node: NodeId,
    pub verdict: Verdict,
    /// What holds after each move that is not used up.
    pub after: Box<[Arc<Claim>]>,
}

impl Claim {
    /// Why a node has its label.
    pub(super) fn of_label(
        board: &Board<'_>,
        node: NodeId,
        made: &mut FxHashMap<NodeId, Arc<Self>>,
    ) -> Arc<Self> {
        if let Some(claim) = made.get(&node) {
            return claim.clone();
        }
        let claim = |verdict, after| Arc::new(Self { node, verdict, after });
        let witness = board.witness_step(node);
        let mut after = |step: Step| Self::of_label(board, board.tail(step), made);
        let rest = match witness.filter(|step| board.tail(*step) != node) {
            Some(step) => after(step),
            // The node is lost, or won by a loop that leaves it lost.
            None => {
                let left =
                    board.outgoing(node).filter(|step| Some(*step) != witness && board.count(*step) > 0);
                claim(Verdict::Loss, left.map(after).collect())
            }
        };
        let whole = if witness.is_some() { claim(Verdict::Win, [rest].into()) } else { rest };
        made.entry(node).or_insert(whole).clone()
    }
}
