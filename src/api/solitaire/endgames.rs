//! Endgames: "you move, and win in N", and their best defence.

use derive_setters::Setters;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use super::house::with_house_rules;
use super::play::to_strings;
use super::standing::written;
use crate::api::database::Database;
use crate::api::seed::seed_or_new;
use crate::api::selection::IdiomSelection;
use crate::dictionary::{LinkRule, Tier};
use crate::error::{Error, Problem, Result};
use crate::reading::Word;
use crate::solitaire::endgame::{OutOfWork, Prover, set_endgame};
use crate::solitaire::house::HouseRules;
use crate::solitaire::position::Position;

const MOST_MOVES: u8 = 6;

/// The terms for [`Database::solitaire_puzzle`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct EndgameRequest {
    /// How many moves of the mover's own the win takes: 1 to 6, and by default 2.
    pub moves: u8,
    /// What joins one idiom to the next.
    pub rule: LinkRule,
    /// An endgame is never lenient.
    #[serde(flatten)]
    pub house: HouseRules,
    /// Makes it repeat.
    pub seed: Option<u64>,
    /// The idiom to be answered is one of these.
    #[serde(flatten)]
    pub selection: IdiomSelection,
}

impl Default for EndgameRequest {
    fn default() -> Self {
        let (rule, house, selection) = Default::default();
        Self { moves: 2, rule, house, seed: None, selection }
    }
}

/// A position that its mover wins in exactly so many moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Endgame {
    /// The game so far. None of its idioms can be played again.
    pub history: Vec<Word>,
    /// What the mover's idiom must start with, as people write it.
    pub next: String,
    /// How many moves of their own the win takes.
    pub moves: u8,
    /// All the idioms that win within so many, the commonest first. None wins sooner.
    pub answers: Vec<Word>,
    /// It gives this endgame again.
    pub seed: u64,
}

/// A move in an endgame, for [`Database::solitaire_defend`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DefenceRequest {
    /// The game so far, with the solver's new idiom last.
    #[setters(skip)]
    pub history: Vec<String>,
    /// How many moves the solver had left, counting that one.
    #[setters(skip)]
    pub moves: u8,
    /// What joins one idiom to the next.
    pub rule: LinkRule,
    /// Those of the endgame.
    #[serde(flatten)]
    pub house: HouseRules,
}

with_house_rules!(EndgameRequest, DefenceRequest);

impl DefenceRequest {
    /// By sound, and with no house rules.
    pub fn new(history: impl IntoIterator<Item = impl Into<String>>, moves: u8) -> Self {
        Self { history: to_strings(history), moves, ..Self::default() }
    }
}

/// The best answer to a move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Defence {
    /// The solver's idiom, as the dictionary writes it.
    pub idiom: Word,
    /// Whether it wins in time.
    pub wins: bool,
    /// If so, the reply that holds out longest, or null if none is left. If not, a reply that shows why.
    pub reply: Option<Word>,
    /// What the next idiom must start with, as people write it.
    pub next: String,
    /// How many idioms the solver could play after the reply.
    pub replies: usize,
    /// Those of them that win in the moves that are left.
    pub answers: Vec<Word>,
}

impl Database {
    /// Sets an endgame, and proves it.
    pub fn solitaire_puzzle(&self, request: &EndgameRequest) -> Result<Endgame> {
        let EndgameRequest { moves, rule, house, .. } = *request;
        validate(moves, house)?;
        let graph = self.graph_under(rule, house)?;
        let seed = seed_or_new(request.seed);
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let drawn = self.drawn(&request.selection, Tier::Everyday, &mut random)?;
        let last_idioms = Vec::from_iter(drawn.words.iter().filter_map(|word| graph.find(word)));
        if last_idioms.is_empty() {
            return Err(Error::invalid_request(
                "find",
                format!("no idiom of {} meets those conditions", self.dictionary),
            ));
        }
        let start = Position::new(&graph).within(house.vocabulary());
        let set =
            set_endgame(&start, moves, &last_idioms, &mut random).ok_or(Problem::NoEndgame { moves })?;
        let next = set.history.last().map(|last| written(&graph.edge(*last).tail, rule)).unwrap_or_default();
        Ok(Endgame {
            history: graph.words(&set.history),
            next,
            moves,
            answers: graph.words(&set.answers),
            seed,
        })
    }

    /// Judges a move in an endgame, and answers it. An illegal one is an error.
    pub fn solitaire_defend(&self, request: &DefenceRequest) -> Result<Defence> {
        let DefenceRequest { moves, rule, house, .. } = *request;
        validate(moves, house)?;
        let graph = self.graph_under(rule, house)?;
        let (attack, earlier) = request.history.split_last().ok_or(Problem::NoPosition)?;
        let mut position = self.replay_bound(&graph, earlier, house, true)?.within(house.vocabulary());
        let attack = position.play(&attack.parse()?).map_err(|illegal| self.refusal(illegal, &position))?;
        let too_deep =
            |OutOfWork| Error::too_large("this position has too many lines to try; ask about fewer moves");
        let mut prover = Prover::new(&position, moves);
        let mut judged = Vec::new();
        for reply in position.legal_moves() {
            judged.push((
                reply,
                prover.moves_needed_after(reply, moves - 1).map_err(too_deep)?.unwrap_or(u8::MAX),
            ));
        }
        // Of equals the last is taken, and that is to be the commonest.
        let best = judged
            .into_iter()
            .rev()
            .max_by_key(|(reply, needed)| (*needed, position.replies_after(*reply) == 0));
        let wins = best.is_none_or(|(_, needed)| needed < moves);
        let reply = best.map(|(reply, _)| graph.word(reply).clone());
        if let Some(reply) = &reply {
            position.play(reply).map_err(|illegal| self.refusal(illegal, &position))?;
        }
        let answers = Prover::new(&position, moves).winning_moves(moves - 1).map_err(too_deep)?;
        Ok(Defence {
            idiom: graph.word(attack).clone(),
            next: written(position.needed().unwrap_or_default(), rule),
            replies: position.legal_moves().count(),
            answers: graph.words(&answers),
            wins,
            reply,
        })
    }
}

fn validate(moves: u8, house: HouseRules) -> Result<()> {
    if house.lenient {
        return Err(Error::invalid_request("lenient", "an endgame is proved for strict links only"));
    }
    if !(1..=MOST_MOVES).contains(&moves) {
        return Err(Error::invalid_request("moves", format!("an endgame has 1 to {MOST_MOVES} moves")));
    }
    Ok(())
}
