//! Replying to a game so far, checking it, and judging every reply.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::house::with_house_rules;
use super::play::{SolitaireMove, to_strings};
use super::thinking::Thinking;
use crate::api::database::Database;
use crate::api::lookup::Misspelling;
use crate::api::operation::Cost;
use crate::dictionary::LinkRule;
use crate::error::{Error, Problem, Result};
use crate::reading::Word;
use crate::solitaire::Verdict;
use crate::solitaire::engine::Reply;
use crate::solitaire::house::HouseRules;
use crate::solitaire::players::PlayerKind;
use crate::solitaire::position::Position;

/// A game for [`Database::solitaire_reply`] to answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MoveRequest {
    /// The game so far, in order. With none, the program opens.
    #[setters(skip)]
    pub history: Vec<String>,
    /// What joins one idiom to the next.
    pub rule: LinkRule,
    /// The length and the tier bind both sides from now on, but not the history.
    #[serde(flatten)]
    pub house: HouseRules,
    /// Who chooses.
    pub player: PlayerKind,
    /// How hard.
    #[serde(flatten)]
    pub thinking: Thinking,
}

/// A game for [`Database::solitaire_check`] to judge.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CheckRequest {
    /// The game so far, with the move in question last.
    #[setters(skip)]
    pub history: Vec<String>,
    /// What joins one idiom to the next.
    pub rule: LinkRule,
    /// The length and the tier bind every idiom but an opening that has been answered.
    #[serde(flatten)]
    pub house: HouseRules,
    /// Whether to look for near matches of an unknown word, which takes far longer than the check.
    pub suggest: bool,
}

/// A position for [`Database::solitaire_analyze`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AnalyzeRequest {
    /// The game so far, in order.
    #[setters(skip)]
    pub history: Vec<String>,
    /// What joins one idiom to the next.
    pub rule: LinkRule,
    /// The length and the tier bind both sides from now on, but not the history.
    #[serde(flatten)]
    pub house: HouseRules,
    /// The thought that all the replies share.
    #[serde(flatten)]
    pub thinking: Thinking,
}

with_house_rules!(MoveRequest, CheckRequest, AnalyzeRequest);

impl MoveRequest {
    /// Asks for the best reply to these idioms, by sound.
    pub fn new(history: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { history: to_strings(history), ..Self::default() }
    }

    pub(in crate::api) fn cost(&self, _: &Database) -> Cost {
        if self.player.searches() { Cost::Search } else { Cost::Quick }
    }
}

impl CheckRequest {
    /// Asks whether these idioms make a game, by sound.
    pub fn new(history: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { history: to_strings(history), ..Self::default() }
    }
}

impl AnalyzeRequest {
    /// Asks about the position after these idioms, by sound.
    pub fn new(history: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { history: to_strings(history), ..Self::default() }
    }
}

/// Whether a game keeps to the rules.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Check {
    /// Whether every idiom is legal.
    pub legal: bool,
    /// If so, the last idiom as the dictionary writes it.
    pub word: Option<Word>,
    /// If so, what the next idiom must start with.
    pub next: Option<String>,
    /// If so, how many idioms could be played next. With none, the move has won.
    pub replies: Option<usize>,
    /// If not, why the first illegal one is.
    pub refusal: Option<Error>,
    /// The idioms that were given in a nonstandard form.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub misspelt: Vec<Misspelling>,
}

/// Every reply to a position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Analysis {
    /// For the player to move.
    pub verdict: Verdict,
    /// Whether the game is over: the player to move has no idiom left, and has lost.
    pub over: bool,
    /// The best first.
    pub replies: Vec<JudgedReply>,
}

/// The idioms that lead to one node, which all leave the same game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct JudgedReply {
    /// The commonest of them.
    pub idiom: Word,
    /// The others.
    pub alike: Vec<Word>,
    /// What the idiom after them must start with.
    pub next: String,
    /// For the player who makes this reply.
    pub verdict: Verdict,
    /// How play may go on.
    pub line: Vec<Word>,
}

impl Database {
    /// A program's reply to a game so far, with a verdict that is a proof or `unknown`.
    pub fn solitaire_reply(&self, request: &MoveRequest) -> Result<SolitaireMove> {
        let settings = request.thinking.settings()?;
        let graph = self.graph_under(request.rule, request.house)?;
        let position = self.replay(&graph, &request.history)?.within(request.house.vocabulary());
        let misspelt = self.misspelt_among(&request.history);
        Ok(SolitaireMove { misspelt, ..self.choose(request.player, settings, &position)? })
    }

    /// Judges a game without replying. An illegal move is an answer here, not an error.
    pub fn solitaire_check(&self, request: &CheckRequest) -> Result<Check> {
        let graph = self.graph_under(request.rule, request.house)?;
        let replayed = match &request.history[..] {
            [] => return Err(Problem::NoPosition.into()),
            [only] => {
                let mut start = Position::new(&graph).within(request.house.vocabulary());
                self.play_turn(&mut start, only, 1, request.suggest).map(|()| start)
            }
            history => self.replay_bound(&graph, history, request.house, request.suggest),
        };
        let misspelt = self.misspelt_among(&request.history);
        Ok(match replayed {
            Ok(position) => Check {
                legal: true,
                word: position.history().last().map(|last| graph.word(*last).clone()),
                next: position.needed().map(str::to_owned),
                replies: Some(position.legal_moves().count()),
                refusal: None,
                misspelt,
            },
            Err(refusal) => {
                let refusal = refusal.in_language(self.language);
                Check {
                    legal: false,
                    word: None,
                    next: None,
                    replies: None,
                    refusal: Some(refusal),
                    misspelt,
                }
            }
        })
    }

    /// Each possible reply, with its verdict and a main line.
    pub fn solitaire_analyze(&self, request: &AnalyzeRequest) -> Result<Analysis> {
        let budget = request.thinking.settings()?.budget;
        let graph = self.graph_under(request.rule, request.house)?;
        let position = self.replay(&graph, &request.history)?.within(request.house.vocabulary());
        if position.history().is_empty() {
            return Err(Problem::NoPosition.into());
        }
        let replies = self.with_engine(budget, |engine| engine.analyze(&position));
        self.watch.cancel.check()?;
        let in_words = |reply: &Reply| JudgedReply {
            idiom: graph.word(reply.idioms[0]).clone(),
            alike: graph.words(&reply.idioms[1..]),
            next: graph.edge(reply.idioms[0]).tail.clone(),
            verdict: reply.verdict,
            line: graph.words(&reply.line),
        };
        Ok(Analysis {
            verdict: replies.iter().map(|reply| reply.verdict).min().unwrap_or(Verdict::Loss),
            over: replies.is_empty(),
            replies: replies.iter().map(in_words).collect(),
        })
    }
}
