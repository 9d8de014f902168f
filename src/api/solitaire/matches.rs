//! Programs against each other and against the contest's server, and the classic player's sets.

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::thinking::Thinking;
use crate::api::database::Database;
use crate::dictionary::LinkRule;
use crate::error::{Error, Result};
use crate::solitaire::arena::{fair_openings, play_match};
#[cfg(feature = "network")]
use crate::solitaire::contest::{self, Server, Tally, compete};
use crate::solitaire::players::PlayerKind;
use crate::solitaire::players::classic::Set;
use crate::solitaire::position::Position;
use crate::solitaire::tables;
use crate::watch::{Event, Progress};

const MOST_GAMES: u32 = 1_000_000;

/// A match to play.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct ArenaRequest {
    /// The first one's wins are counted.
    pub players: [PlayerKind; 2],
    /// How many games.
    pub games: u32,
    /// By default random ones that do not decide the game.
    pub opening: Option<String>,
    /// What joins one idiom to the next.
    #[serde(default)]
    pub rule: LinkRule,
    #[serde(flatten)]
    pub thinking: Thinking,
}

/// A position whose sets to list.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct SetsRequest {
    /// The game so far, in order.
    pub history: Vec<String>,
    /// What joins one idiom to the next.
    #[serde(default)]
    pub rule: LinkRule,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct MatchResult {
    pub games: u32,
    pub wins: u32,
    /// The 95% interval of the first player's chance to win.
    pub interval: [f64; 2],
    pub ms_per_move: [f64; 2],
    pub moves: [u32; 2],
    pub seed: u64,
}

/// The nodes that the mover can reach, in each kill set and safe set.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct Sets {
    pub k0: Vec<String>,
    pub k1: Vec<String>,
    pub k2: Vec<String>,
    pub s0: Vec<String>,
    pub s1: Vec<String>,
    pub s2: Vec<String>,
}

impl Database {
    /// Plays each opening twice, with sides swapped. The listener hears how many games are over.
    pub(crate) fn solitaire_arena(&self, request: &ArenaRequest) -> Result<MatchResult> {
        if !(1..=MOST_GAMES).contains(&request.games) {
            return Err(Error::invalid_request("games", format!("a match has 1 to {MOST_GAMES} games")));
        }
        let start = Instant::now();
        let settings = request.thinking.settings()?;
        let graph = self.graph(request.rule)?;
        let openings = match &request.opening {
            Some(opening) => self.replay(&graph, &[opening])?.history().to_vec(),
            None => fair_openings(&Position::new(&graph)),
        };
        if openings.is_empty() {
            return Err(self.no_idioms());
        }
        let score = play_match(&graph, request.players, &openings, request.games, settings, |score| {
            let seconds = start.elapsed().as_secs_f64();
            let progress = Progress { done: score.games.into(), total: Some(request.games.into()), seconds };
            self.watch.tell(Event::Progress(progress));
        });
        Ok(MatchResult {
            games: score.games,
            wins: score.wins,
            interval: score.interval(),
            ms_per_move: score.milliseconds_a_move(),
            moves: score.moves,
            seed: settings.seed,
        })
    }

    pub(crate) fn solitaire_sets(&self, request: &SetsRequest) -> Result<Sets> {
        let graph = self.graph(request.rule)?;
        let position = self.replay(&graph, &request.history)?;
        let members =
            |set: Set| set.members(&position, &self.watch.cancel).into_iter().map(str::to_owned).collect();
        let [k0, k1, k2] = [0, 1, 2].map(Set::Kill).map(members);
        let [s0, s1, s2] = [0, 1, 2].map(Set::Safe).map(members);
        self.watch.cancel.check()?;
        Ok(Sets { k0, k1, k2, s0, s1, s2 })
    }

    /// Whether the dictionary links its idioms as the contest's server does.
    pub(crate) fn has_contest_links(&self) -> Result<bool> {
        self.read_dictionary(|dictionary, _| tables::has_given_links(dictionary))
    }

    /// Plays until the server gives the flag, or `most_losses` games are lost.
    #[cfg(feature = "network")]
    pub(crate) fn solitaire_contest(
        &self,
        server: &Server,
        player: PlayerKind,
        thinking: &Thinking,
        most_losses: u32,
        tell: &dyn Fn(contest::Event<'_>),
    ) -> Result<Tally> {
        let graph = self.graph(tables::Selection { as_published: true, ..LinkRule::Sound.into() })?;
        let mut player = player.player(&graph, thinking.settings()?, &self.watch.cancel);
        compete(server, &graph, &mut *player, most_losses, tell)
    }
}
