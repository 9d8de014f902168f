//! Help for the mover of a saved game.

use serde::{Deserialize, Serialize};

use super::games::SeenGame;
use super::thinking::Thinking;
use crate::api::database::Database;
use crate::error::Result;
use crate::reading::Word;
use crate::solitaire::game::GameId;
use crate::solitaire::players::PlayerKind;
use crate::solitaire::{Verdict, lenient};

const MOST_ALTERNATIVES: usize = 3;

/// A move to try.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Hint {
    /// `None` if there is no legal move.
    pub idiom: Option<String>,
    /// For the player who makes it.
    pub verdict: Verdict,
    /// If that idiom is not a common one, a few legal ones that are. The verdict is not theirs.
    pub common: Vec<Word>,
}

impl Database {
    /// What `best` would play now, or a better-known idiom that is as good; in a game with
    /// `friendly`, what keeps the chain alive. It changes nothing.
    pub fn game_hint(&self, game: impl Into<SeenGame>, thinking: &Thinking) -> Result<Hint> {
        let settings = thinking.settings()?;
        let seen = game.into();
        self.at_position(seen.game, |database, saved, position| {
            seen.require_unchanged(&saved)?;
            let graph = position.graph;
            let decision = if saved.is_friendly() {
                PlayerKind::Friendly.player(graph, settings, &self.watch.cancel).choose(&position)
            } else {
                lenient::adapted(&position, |position| {
                    database.with_engine(settings.budget, |engine| engine.hint(position))
                })
            };
            let is_common = |idiom: &_| graph.profile(*idiom).tier <= graph.common_tier();
            let wanted = if decision.idiom.as_ref().is_some_and(is_common) { 0 } else { MOST_ALTERNATIVES };
            let common: Vec<_> = position.legal_moves().filter(is_common).take(wanted).collect();
            let reply = database.in_words(&position, decision)?;
            Ok(Hint { idiom: reply.idiom, verdict: reply.verdict, common: graph.words(&common) })
        })
    }

    /// The idioms that could be played now, the commonest first.
    pub fn game_replies(&self, game: GameId) -> Result<Vec<Word>> {
        self.at_position(game, |_, _, position| {
            Ok(position.graph.words(&Vec::from_iter(position.legal_moves())))
        })
    }
}
