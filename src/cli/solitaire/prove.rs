//! `miti solitaire prove`

use super::options::{GameSoFar, House};
use crate::api::jobs::{JobId, JobKind};
use crate::api::solitaire::Verdict;
use crate::api::solitaire::{Proof, ProveRequest};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::jobs::{TimeLimit, standing};
use crate::cli::ui;
use crate::error::Result;
use crate::watch::Progress;

/// Search a position until it is proven won or lost; running it again continues its job
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire prove 画蛇添足 --max-seconds 60 --memory-mb 1024")]
pub struct Args {
    #[command(flatten)]
    game: GameSoFar,
    #[command(flatten)]
    house: House,
    /// The most memory for the search
    #[arg(long, value_name = "N", default_value_t = 128, value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    memory_mb: u32,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let request = ProveRequest {
            history: self.game.history()?,
            rule: self.game.linking.rule,
            house: self.house.rules(),
            memory_mb: self.memory_mb,
            max_seconds: self.limit.seconds(),
        };
        let proof = context.database_for_job(JobKind::Solitaire)?.solitaire_prove(&request)?;
        context.print(&proof, || describe(&proof))?;
        // Without a job there is no standing to tell, and the reporter has said why.
        if proof.job == JobId::NOT_STARTED {
            return Ok(Exit::Paused);
        }
        let progress = Progress { done: proof.nodes, total: None, seconds: proof.seconds };
        ui::note(format!(
            "job {} {}: {}",
            proof.job,
            proof.status,
            standing(proof.status, progress, JobKind::Solitaire)
        ));
        Ok(if proof.status.is_finished() { Exit::Done } else { Exit::Paused })
    }
}

fn describe(Proof { verdict, idiom, refuted, candidates, .. }: &Proof) -> String {
    match (verdict, idiom) {
        (Verdict::Win, Some(idiom)) => format!("win, by {idiom}"),
        (Verdict::Unknown, Some(idiom)) => {
            format!("unknown: {refuted} of {candidates} moves are refuted, and {idiom} looks best")
        }
        _ => verdict.to_string(),
    }
}
