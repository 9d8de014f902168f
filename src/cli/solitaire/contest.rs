//! `miti solitaire contest`

use std::time::Duration;

use super::options::PlayerOptions;
use crate::api::solitaire::PlayerKind;
use crate::api::solitaire::{ContestEvent, ContestServer};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::ui;
use crate::cli::ui::numbers::parse_seconds;
use crate::error::Result;

/// Play a server of the Hackergame 2019 challenge until four straight wins, and print the flag
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti import --dict contest idiom.json
  MITI_TOKEN=... miti --dict contest solitaire contest http://localhost:5000/")]
pub struct Args {
    /// The server's address
    url: String,
    /// The player's token; it is never printed or stored
    #[arg(long, env = "MITI_TOKEN", hide_env_values = true, allow_hyphen_values = true)]
    token: Option<String>,
    /// Who plays
    #[arg(long, default_value = "best")]
    player: PlayerKind,
    /// Give up after losing this many games
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    max_losses: u32,
    /// Give up if the server makes no move for this long
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    timeout: Duration,
    #[command(flatten)]
    options: PlayerOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let server = ContestServer::new(&self.url, self.token, self.timeout)?;
        let database = context.database()?;
        if !database.has_contest_links()? {
            ui::note(format!(
                "warning: {} is not the contest's list, so the server may link some idioms otherwise",
                context.dict()
            ));
        }
        let tally = database.solitaire_contest(
            &server,
            self.player,
            &self.options.thinking(),
            self.max_losses,
            &tell,
        )?;
        context.print(&tally, || tally.flag.clone().unwrap_or_default())?;
        if tally.flag.is_none() {
            ui::note(format!("gave up after {} lost games; a longer --time-ms plays better", tally.losses));
        }
        Ok(Exit::found(tally.flag.is_some()))
    }
}

fn tell(event: ContestEvent<'_>) {
    ui::note(match event {
        ContestEvent::NewGame => "a new game".to_owned(),
        ContestEvent::TheirMove(word) => format!("  server  {word}"),
        ContestEvent::OurMove(word, decision) => format!("  miti    {word}  {}", decision.verdict),
        ContestEvent::Won => "won".to_owned(),
        ContestEvent::Lost => "lost the game; the count of wins starts again".to_owned(),
    });
}
