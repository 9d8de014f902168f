//! Settles nodes with a search that keeps its proofs, and writes those out. `docs/check_proof.py` describes the text.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::agenda::{Agenda, Item};
use super::slices::Allowance;
use crate::error::Result;
use crate::solitaire::board::{Board, Label};
use crate::solitaire::engine::FOREVER;
use crate::solitaire::engine::lemma::Claim;
use crate::solitaire::engine::proofs::Proofs;
use crate::solitaire::network::{Network, NodeId};
use crate::solitaire::position::Position;
use crate::solitaire::tables::ProofCheckpoint;
use crate::solitaire::verdict::Verdict;
use crate::watch::Cancel;

/// Verdicts with their proofs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Certificate {
    /// The game's idioms and the argument, in the form that the manual's `check_proof.py` reads.
    pub proof: String,
    /// How many of the nodes it proves.
    pub proved: usize,
    /// How many the search did not settle.
    pub open: usize,
}

/// With no `nodes` it takes the position's, or else all. `game` names the dictionary and the rules.
pub(crate) fn certify(
    position: &Position<'_>,
    game: &str,
    mut nodes: Vec<NodeId>,
    allowance: Allowance,
    cancel: &Cancel,
) -> Result<Certificate> {
    let (graph, network) = (position.graph, &position.graph.network);
    let idioms = Vec::from_iter(graph.moves().filter(|idiom| position.is_left(*idiom)));
    if nodes.is_empty() {
        let ends = idioms.iter().flat_map(|idiom| [graph.head(*idiom), graph.tail(*idiom)]);
        nodes = position.node().map_or_else(|| ends.collect(), |node| vec![node]);
    }
    nodes.sort_unstable();
    nodes.dedup();

    let board = Board::reduced(&position.unplayed);
    let nothing_saved = ProofCheckpoint::default();
    let table = allowance.table(&nothing_saved)?;
    let mut state = allowance.state(&board, &table, &nothing_saved, &mut Proofs::default());
    state.keeps_proofs = true;
    let (open, labelled): (Vec<NodeId>, _) =
        nodes.iter().partition(|node| board.label(**node) == Label::Open);
    let mut agenda =
        Agenda { open: open.into_iter().map(|node| Item::new(node, 0)).collect(), settled: Vec::new() };
    agenda.work(&state, allowance.deadline.unwrap_or_else(|| Instant::now() + FOREVER), cancel);

    let played =
        String::from_iter(position.history().iter().map(|idiom| format!(" {}", graph.edge(*idiom).word)));
    let after = if played.is_empty() { "" } else { ", after" };
    let mut writer = Writer {
        network,
        text: format!("miti proof 1\ngame {game}{after}{played}\n"),
        written: FxHashMap::default(),
        numbers: FxHashMap::default(),
    };
    for edge in idioms.iter().map(|idiom| graph.edge(*idiom)) {
        writer.text += &format!("idiom {} {} {}\n", edge.word, edge.head, edge.tail);
    }
    let by_label = |node: NodeId| if board.label(node) == Label::Won { Verdict::Win } else { Verdict::Loss };
    let mut verdicts = Vec::from_iter(
        labelled.into_iter().map(|node| format!("verdict {} {}\n", network.name(node), by_label(node))),
    );
    for claim in agenda.settled.iter().filter_map(|settled| settled.lemma.as_ref()?.claim.as_ref()) {
        verdicts.push(format!(
            "verdict {} {} {}\n",
            network.name(claim.node),
            claim.verdict,
            writer.write(claim)
        ));
    }
    let proof = writer.text + &verdicts.concat();
    Ok(Certificate { proof, proved: verdicts.len(), open: nodes.len() - verdicts.len() })
}

struct Writer<'a> {
    network: &'a Network,
    text: String,
    written: FxHashMap<*const Claim, usize>,
    /// Of each line, since many claims were made more than once.
    numbers: FxHashMap<String, usize>,
}

impl Writer<'_> {
    /// Writes a claim after all that it rests on, and gives its number.
    fn write(&mut self, claim: &Arc<Claim>) -> usize {
        if let Some(number) = self.written.get(&Arc::as_ptr(claim)) {
            return *number;
        }
        let after = String::from_iter(claim.after.iter().map(|premise| format!(" {}", self.write(premise))));
        let next = self.numbers.len();
        let line = format!("{} {}{after}\n", claim.verdict, self.network.name(claim.node));
        let number = *self.numbers.entry(line).or_insert_with_key(|line| {
            self.text += line;
            next
        });
        self.written.insert(Arc::as_ptr(claim), number);
        number
    }
}
