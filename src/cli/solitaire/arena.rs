//! `miti solitaire arena`

use super::options::{PlayerOptions, Rule};
use crate::api::solitaire::PlayerKind;
use crate::api::solitaire::matches::{ArenaRequest, MatchResult};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::ui;
use crate::error::Result;
use crate::watch::Event;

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
    opening: Option<String>,
    #[command(flatten)]
    linking: Rule,
    #[command(flatten)]
    options: PlayerOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let request = ArenaRequest {
            players: [self.first, self.second],
            games: self.games,
            opening: self.opening,
            rule: self.linking.rule,
            thinking: self.options.thinking(),
        };
        let bar = ui::progress::percent_bar("playing", self.games.into());
        let shown = bar.clone();
        let database = context.database()?.with_listener(move |event| {
            if let Event::Progress(progress) = event {
                shown.set_position(progress.done);
            }
        });
        let result = database.solitaire_arena(&request)?;
        bar.finish_and_clear();
        context.print(&result, || describe(request.players, &result))?;
        Ok(Exit::Done)
    }
}

fn describe([first, second]: [PlayerKind; 2], result: &MatchResult) -> String {
    let MatchResult { games, wins, seed, ms_per_move: [first_time, second_time], .. } = result;
    let [low, high] = result.interval.map(|share| 100.0 * share);
    format!(
        "{first} won {wins} of {games} games against {second} (95% interval {low:.1}% to {high:.1}%; seed {seed})\n\
         {first} took {first_time:.1} ms a move, {second} {second_time:.1} ms"
    )
}
