//! `miti solitaire arena`

use serde_json::json;

use super::options::{PlayerOptions, Rule};
use crate::cli::{Context, Exit, ui};
use crate::error::{Error, Result};
use crate::reading::Word;
use crate::solitaire::arena::{fair_openings, play_match};
use crate::solitaire::game::replay;
use crate::solitaire::players::PlayerKind;

/// Play a seeded match between two programs, each opening once from either side
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire arena best greedy --games 10 --time-ms 20 --seed 1")]
pub struct Args {
    /// The player whose wins are counted
    #[arg(value_name = "P1")]
    first: PlayerKind,
    /// Its opponent
    #[arg(value_name = "P2")]
    second: PlayerKind,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Start every game with this idiom [default: random ones that do not decide the game]
    #[arg(long, value_name = "IDIOM")]
    opening: Option<Word>,
    #[command(flatten)]
    linking: Rule,
    #[command(flatten)]
    options: PlayerOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let store = context.store()?;
        let dictionary = context.dictionary(&store)?;
        let graph = self.linking.graph(&dictionary)?;
        let openings = match self.opening {
            Some(opening) => replay(&dictionary, &graph, &[opening])?.history().to_vec(),
            None => fair_openings(&graph),
        };
        if openings.is_empty() {
            return Err(Error::input(format!("the dictionary {} has no idioms", dictionary.name)));
        }
        let (settings, bar) = (self.options.settings(), ui::progress::bar("playing"));
        let score = play_match(&graph, [self.first, self.second], &openings, self.games, settings, |score| {
            bar(score.games.into(), self.games.into())
        });
        let (interval, times) = (score.interval(), score.milliseconds_a_move());
        let value = json!({
            "games": score.games,
            "wins": score.wins,
            "interval": interval,
            "ms_per_move": times,
            "moves": score.moves,
            "seed": settings.seed,
        });
        context.print(&value, || {
            let [low, high] = interval.map(|share| 100.0 * share);
            format!(
                "{0} won {2} of {3} games against {1} (95% interval {low:.1}% to {high:.1}%; \
                     seed {4})\n{0} took {5:.1} ms a move, {1} {6:.1} ms",
                self.first, self.second, score.wins, score.games, settings.seed, times[0], times[1]
            )
        })?;
        Ok(Exit::Done)
    }
}
