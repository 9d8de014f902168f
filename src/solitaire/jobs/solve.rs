//! Settles every node of a game before any idiom is played, as a job.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::agenda::{Agenda, Item};
use super::slices::{Allowance, SlicedSearch};
use crate::dictionary::{LinkRule, Tier};
use crate::error::{Error, Result};
use crate::job::{Job, JobKind, JobStatus, Piece, Run, Shard, Sharded, Spec};
use crate::solitaire::board::{Board, Label};
use crate::solitaire::engine::proofs::Proofs;
use crate::solitaire::engine::state::SearchState;
use crate::solitaire::graph::Graph;
use crate::solitaire::house::{HouseRules, Vocabulary};
use crate::solitaire::network::{ArcId, Key, NodeId};
use crate::solitaire::position::Position;
use crate::solitaire::tables::{ProofCheckpoint, SolveCheckpoint, SolvedGame, SolvedNode};
use crate::solitaire::verdict::Verdict;
use crate::store::Store;
use crate::watch::Cancel;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Solving {
    pub dictionary: String,
    pub rule: LinkRule,
    tier: Tier,
    #[serde(default)]
    length: Option<u8>,
    #[serde(default)]
    phrases: bool,
    /// The key of the game's edges, so that a changed game starts a new job.
    key: String,
    shard: Shard,
}

impl Spec for Solving {
    const KIND: JobKind = JobKind::Solve;
    const VERSION: u32 = 1;

    type Work = SolveCheckpoint;

    fn key(&self) -> String {
        let Self { dictionary, rule, tier, length, phrases, key, shard } = self;
        let length = length.map(|length| format!("/{length}")).unwrap_or_default();
        let phrases = if *phrases { "+phrases" } else { "" };
        format!("solve {key} {rule} {}{length}{phrases} {shard} {dictionary}", u8::from(*tier))
    }

    fn summary(&self) -> String {
        let Self { dictionary, rule, shard, .. } = self;
        let shard = if *shard == Shard::WHOLE { String::new() } else { format!(", shard {shard}") };
        format!("every node of {dictionary} by {rule}{}{shard}", self.house().summary())
    }
}

impl Solving {
    pub fn house(&self) -> HouseRules {
        HouseRules { lenient: false, length: self.length, tier: Some(self.tier), phrases: self.phrases }
    }
}

impl Sharded for Solving {
    fn shard(&self) -> Shard {
        self.shard
    }

    fn whole(&self) -> Self {
        Self { shard: Shard::WHOLE, ..self.clone() }
    }
}

pub(crate) struct Standing {
    pub job: Job,
    pub won: usize,
    pub lost: usize,
    pub open: usize,
}

#[derive(Clone, Copy)]
enum Outcome {
    WonBy(ArcId),
    Lost,
    /// After so many positions.
    Open(u64),
}

/// A game, and what is known of each of its nodes.
pub(crate) struct Solver<'a> {
    game: SolvedGame,
    start: Position<'a>,
    board: Board<'a>,
    /// `None` for a node that only rarer idioms touch.
    outcomes: Vec<Option<Outcome>>,
}

impl<'a> Solver<'a> {
    pub fn new(graph: &'a Graph, game: SolvedGame) -> Self {
        let start = Position::new(graph).within(Vocabulary {
            length: game.length,
            tier: Some(game.tier),
            phrases: game.phrases.is_some(),
        });
        let board = Board::reduced(&start.unplayed);
        let mut outcomes = vec![None; graph.network.nodes().len()];
        for arc in start.playable_arcs().map(|arc| graph.network.arc(arc)) {
            for node in [arc.head, arc.tail] {
                outcomes[node.index()] = Some(match board.label(node) {
                    Label::Open => Outcome::Open(0),
                    _ => board.witness(node).map_or(Outcome::Lost, Outcome::WonBy),
                });
            }
        }
        Self { game, start, board, outcomes }
    }

    /// Starts or continues the job of one shard. It starts from what `proofs` knows.
    pub fn solve(
        mut self,
        store: &Store,
        shard: Shard,
        allowance: Allowance,
        proofs: &mut Proofs,
    ) -> Result<Standing> {
        let spec = self.spec(shard);
        let total = Some(self.share(shard).len() as u64);
        let Some(id) = Job::start(store, &spec, total, allowance.deadline)? else {
            return Ok(self.standing(Job::not_started(&spec, total)));
        };
        let (mut run, saved) = Run::<Solving>::claim(store, id)?;
        self.take_in(&saved.nodes);
        let ending = self.ending(shard);
        let saved = self.checkpoint(saved.search);
        run.checkpoint(ending.unwrap_or(JobStatus::Running), self.done(shard), &saved)?;
        if ending.is_none() {
            let table = allowance.table(&saved.search)?;
            let state = allowance.state(&self.board, &table, &saved.search, proofs);
            drop(saved);
            let agenda = Agenda { open: self.open_items(shard).collect(), settled: Vec::new() };
            let mut search = SolveRun { solver: &mut self, shard, allowance, state, agenda };
            search.run(&mut run, allowance.deadline, &store.watch().cancel)?;
        }
        Ok(self.standing(run.job))
    }

    /// Joins shards into the job of the whole game, with their lemmas.
    pub fn merge(
        mut self,
        store: &Store,
        pieces: Vec<Piece<Solving>>,
        allowance: Allowance,
    ) -> Result<Standing> {
        let whole = self.spec(Shard::WHOLE);
        if let Some(other) = pieces.iter().find(|piece| piece.spec.whole() != whole) {
            let summary = other.spec.summary();
            return Err(Error::bad_file(format!(
                "{summary} was solved with other idioms than this database has"
            ))
            .with_hint("merge in one of the shards' own databases"));
        }
        let total = Some(self.share(Shard::WHOLE).len() as u64);
        let (mut run, saved) = Run::<Solving>::claim(store, Job::find_or_create(store, &whole, total)?)?;
        self.take_in(&saved.nodes);
        let table = allowance.table(&saved.search)?;
        let state = allowance.state(&self.board, &table, &saved.search, &mut Proofs::default());
        for Piece { job, work, .. } in &pieces {
            // Only a shard that brings something new counts, so merging twice changes nothing.
            if self.take_in(&work.nodes) {
                run.add_seconds(job.progress.seconds);
                if let Some(set) = &work.search.lemmas {
                    set.add_to(&state.lemmas, &state.core, |_| true, |_| true);
                }
            }
        }
        let status = self.ending(Shard::WHOLE).unwrap_or(JobStatus::Paused);
        run.checkpoint(status, self.done(Shard::WHOLE), &self.checkpoint(allowance.checkpoint_of(&state)))?;
        Ok(self.standing(run.job))
    }

    pub fn spec(&self, shard: Shard) -> Solving {
        let SolvedGame { dictionary, rule, tier, length, phrases, .. } = self.game.clone();
        Solving {
            dictionary,
            rule,
            tier,
            length,
            phrases: phrases.is_some(),
            key: format!("{:032x}", self.board.edges_key().0),
            shard,
        }
    }

    /// The shard's part of the nodes that the reductions leave open.
    fn share(&self, shard: Shard) -> Vec<NodeId> {
        let open: Vec<NodeId> = self.board.open_nodes().collect();
        let range = shard.range(open.len() as u64);
        open[range.start as usize..range.end as usize].to_vec()
    }

    fn open_items(&self, shard: Shard) -> impl Iterator<Item = Item> {
        self.share(shard).into_iter().filter_map(|node| match self.outcomes[node.index()] {
            Some(Outcome::Open(effort)) => Some(Item::new(node, effort)),
            _ => None,
        })
    }

    fn done(&self, shard: Shard) -> u64 {
        (self.share(shard).len() - self.open_items(shard).count()) as u64
    }

    fn ending(&self, shard: Shard) -> Option<JobStatus> {
        let is_settled = |shard| self.open_items(shard).next().is_none();
        is_settled(shard)
            .then(|| if is_settled(Shard::WHOLE) { JobStatus::Found } else { JobStatus::Exhausted })
    }

    /// Adds saved results, and tells whether any was new.
    fn take_in(&mut self, saved: &[SolvedNode]) -> bool {
        let network = self.board.network();
        let by_name: FxHashMap<&str, &SolvedNode> =
            saved.iter().map(|row| (row.node.as_str(), row)).collect();
        let mut is_new = false;
        for node in self.board.open_nodes() {
            let Some(row) = by_name.get(network.name(node)) else { continue };
            let Some(Outcome::Open(effort)) = self.outcomes[node.index()] else { continue };
            let winning_arc = || network.between(node, network.node_named(row.next.as_deref()?)?);
            let outcome = match row.verdict {
                Verdict::Win => winning_arc().map(Outcome::WonBy),
                Verdict::Loss => Some(Outcome::Lost),
                Verdict::Unknown => (row.effort > effort).then_some(Outcome::Open(row.effort)),
            };
            if outcome.is_some() {
                self.outcomes[node.index()] = outcome;
                is_new = true;
            }
        }
        is_new
    }

    fn rows(&self) -> impl Iterator<Item = SolvedNode> {
        let network = self.board.network();
        network.nodes().filter_map(|node| {
            let (verdict, arc, effort) = match self.outcomes[node.index()]? {
                Outcome::WonBy(arc) => (Verdict::Win, Some(arc), 0),
                Outcome::Lost => (Verdict::Loss, None, 0),
                Outcome::Open(effort) => (Verdict::Unknown, None, effort),
            };
            let edge =
                arc.and_then(|arc| self.start.commonest_on(arc)).map(|idiom| self.start.graph.edge(idiom));
            Some(SolvedNode {
                node: network.name(node).to_owned(),
                verdict,
                next: edge.map(|edge| edge.tail.clone()),
                idiom: edge.map(|edge| edge.word.clone()),
                effort,
            })
        })
    }

    /// The positions that the verdicts prove lost: a lost node, and what a winning idiom leaves.
    fn lost_positions(&self) -> Vec<Key> {
        let board = &self.board;
        let lost_position = |node: NodeId| match self.outcomes[node.index()]? {
            Outcome::WonBy(arc) => board.key_after_arc(arc),
            Outcome::Lost => Some(board.key(node)),
            Outcome::Open(_) => None,
        };
        board.open_nodes().filter_map(lost_position).collect()
    }

    fn checkpoint(&self, search: ProofCheckpoint) -> SolveCheckpoint {
        let search = ProofCheckpoint { lost: self.lost_positions(), ..search };
        SolveCheckpoint { game: Some(self.game.clone()), nodes: self.rows().collect(), search }
    }

    fn standing(&self, job: Job) -> Standing {
        let mut standing = Standing { job, won: 0, lost: 0, open: 0 };
        for outcome in self.outcomes.iter().flatten() {
            match outcome {
                Outcome::WonBy(_) => standing.won += 1,
                Outcome::Lost => standing.lost += 1,
                Outcome::Open(_) => standing.open += 1,
            }
        }
        standing
    }
}

struct SolveRun<'a, 'g> {
    solver: &'a mut Solver<'g>,
    shard: Shard,
    allowance: Allowance,
    state: SearchState<'a>,
    agenda: Agenda,
}

impl SlicedSearch for SolveRun<'_, '_> {
    type Spec = Solving;

    fn advance(&mut self, until: Instant, cancel: &Cancel) {
        self.agenda.work(&self.state, until, cancel);
        let outcomes = &mut self.solver.outcomes;
        for item in &self.agenda.open {
            outcomes[item.node.index()] = Some(Outcome::Open(item.effort));
        }
        for settled in self.agenda.settled.drain(..) {
            outcomes[settled.node.index()] = Some(settled.winning_arc.map_or(Outcome::Lost, Outcome::WonBy));
        }
    }

    fn done(&self) -> u64 {
        self.solver.done(self.shard)
    }

    fn ending(&self) -> Option<JobStatus> {
        self.solver.ending(self.shard)
    }

    fn work(&mut self) -> SolveCheckpoint {
        self.solver.checkpoint(self.allowance.checkpoint_of(&self.state))
    }
}
