use std::sync::Arc;

use proptest::prelude::*;
use rustc_hash::FxHashMap;

use super::{Index, Lemma, LemmaSet, Lemmas, Path};
use crate::solitaire::board::{Board, Step};
use crate::solitaire::engine::heuristic::Heuristic;
use crate::solitaire::engine::search::search;
use crate::solitaire::engine::state::SearchState;
use crate::solitaire::engine::transposition::TranspositionTable;
use crate::solitaire::engine::worker::Limit;
use crate::solitaire::network::{NodeId, Unplayed};
use crate::solitaire::testing::graph_of;
use crate::solitaire::verdict::Verdict;
use crate::testing::cases;
use crate::watch::Cancel;

const AMPLE_BYTES: usize = 1 << 16;
/// Room for a few lemmas, so that most are forgotten.
const SCANT_BYTES: usize = 1 << 11;

/// Games in which few edges cancel, so that the reductions leave a search.
fn tangles() -> impl Strategy<Value = Vec<(u8, u8)>> {
    let edge = |nodes| (0..nodes, 0..4_u8).prop_map(move |(head, ahead)| (head, (head + ahead) % nodes));
    (5..9_u8).prop_flat_map(move |nodes| proptest::collection::vec(edge(nodes), 14..26))
}

/// Brute force on a core with these counts.
fn verdict(core: &Board<'_>, counts: &mut Vec<u32>, node: NodeId, known: &mut Known) -> Verdict {
    if let Some(verdict) = known.get(&(counts.clone(), node)) {
        return *verdict;
    }
    let wins = core.outgoing(node).any(|step| {
        counts[step.index()] > 0 && {
            counts[step.index()] -= 1;
            let opponents = verdict(core, counts, core.tail(step), known);
            counts[step.index()] += 1;
            opponents == Verdict::Loss
        }
    });
    let verdict = if wins { Verdict::Win } else { Verdict::Loss };
    known.insert((counts.clone(), node), verdict);
    verdict
}

type Known = FxHashMap<(Vec<u32>, NodeId), Verdict>;

/// Takes edges away in any order, as no game could, and checks whatever the lemmas say on the way.
/// Returns how often they said something.
fn check_lemmas(lemmas: &Lemmas, core: &Board<'_>, picks: &[usize]) -> usize {
    let mut counts: Vec<u32> = core.all_steps().map(|step| core.count(step)).collect();
    let mut path = Path::new(core);
    let mut known = Known::default();
    let mut claims = 0;
    let mut index = Index::new(core);
    index.catch_up(lemmas);
    for pick in picks {
        for node in core.open_nodes() {
            let claim = index.any(node, &path).map(|lemma| lemma.verdict);
            let holds = |lemma: &Arc<Lemma>| lemma.node == node && lemma.obstacle_on(&path).is_none();
            assert_eq!(claim.is_some(), lemmas.all().iter().any(holds));
            if let Some(claim) = claim {
                assert_eq!(claim, verdict(core, &mut counts, node, &mut known));
                claims += 1;
            }
        }
        let left: Vec<Step> = core.all_steps().filter(|step| counts[step.index()] > 0).collect();
        let Some(&step) = left.get(pick % left.len().max(1)) else { break };
        counts[step.index()] -= 1;
        path.push(step);
    }
    claims
}

fn settle_every_node(state: &SearchState<'_>) {
    let core = &state.core;
    let mut counts = core.all_steps().map(|step| core.count(step)).collect();
    let mut known = Known::default();
    for node in core.open_nodes() {
        let result = search(state, node, Limit::Nodes(u64::MAX), &Cancel::new());
        assert_eq!(result.numbers.verdict(), verdict(core, &mut counts, node, &mut known));
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn a_lemma_is_true_wherever_its_conditions_hold(edges in tangles(), picks: [usize; 10], plays: bool) {
        let graph = graph_of(&edges);
        let board = Board::reduced(&Unplayed::all(&graph.network));
        let table = TranspositionTable::within(AMPLE_BYTES).unwrap();
        let state = SearchState::new(&board, if plays { Heuristic::Play } else { Heuristic::Proof }, &table, usize::MAX);
        settle_every_node(&state);
        prop_assert!(check_lemmas(&state.lemmas, &state.core, &picks) >= board.open_nodes().count());
    }

    #[test]
    fn forgetting_lemmas_changes_no_verdict(edges in tangles(), picks: [usize; 10]) {
        let graph = graph_of(&edges);
        let table = TranspositionTable::within(AMPLE_BYTES).unwrap();
        let state = SearchState::new(&Board::reduced(&Unplayed::all(&graph.network)), Heuristic::Proof, &table, SCANT_BYTES);
        settle_every_node(&state);
        check_lemmas(&state.lemmas, &state.core, &picks);
    }

    #[test]
    fn packed_lemmas_stay_true_in_a_game_with_other_edges(
        edges in tangles(),
        dropped in 0..4_usize,
        added in proptest::option::of((0..9_u8, 0..9_u8)),
        picks: [usize; 10],
    ) {
        let graph = graph_of(&edges);
        let table = TranspositionTable::within(AMPLE_BYTES).unwrap();
        let state = SearchState::new(&Board::reduced(&Unplayed::all(&graph.network)), Heuristic::Proof, &table, usize::MAX);
        settle_every_node(&state);
        let set = LemmaSet::of(&state.lemmas, &state.core, usize::MAX / 2);

        let later = graph_of(&[&edges[dropped..], added.as_slice()].concat());
        let core = Board::reduced(&Unplayed::all(&later.network)).core();
        let lemmas = Lemmas::new(usize::MAX, 1);
        set.add_to(&lemmas, &core, |_| true, |_| true);
        let claims = check_lemmas(&lemmas, &core, &picks);
        prop_assert!(dropped > 0 || added.is_some() || claims >= core.open_nodes().count());
    }
}
