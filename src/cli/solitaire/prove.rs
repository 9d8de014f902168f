//! `miti solitaire prove`

use serde_json::json;

use super::options::GameSoFar;
use crate::cli::jobs::{TimeLimit, standing};
use crate::cli::ui::progress::watch_job;
use crate::cli::{Context, Exit, ui};
use crate::error::Result;
use crate::solitaire::Verdict;
use crate::solitaire::prove::{Proof, prove};

/// Search a position until it is proven won or lost; running it again continues its job
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire prove 画蛇添足 --max-seconds 60 --memory-mb 1024")]
pub struct Args {
    #[command(flatten)]
    game: GameSoFar,
    /// The most memory for the search's table
    #[arg(long, value_name = "N", default_value_t = 128, value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    memory_mb: u32,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let store = context.saving_store()?;
        let dictionary = context.dictionary(&store)?;
        self.game.with_position(&dictionary, |position| {
            let memory_bytes = (self.memory_mb as usize).saturating_mul(1 << 20);
            let Proof { job, verdict, idiom, refuted, candidates } =
                watch_job("positions", self.limit.max_seconds, |control| {
                    prove(&dictionary, self.game.linking.rule, position, memory_bytes, control)
                })?;
            let idiom = idiom.map(|idiom| position.graph.word(idiom));
            let value = json!({
                "job": job.id,
                "status": job.status,
                "verdict": verdict,
                "idiom": idiom,
                "nodes": job.progress.done,
                "seconds": job.progress.seconds,
                "refuted": refuted,
                "candidates": candidates,
            });
            context.print(&value, || match (verdict, idiom) {
                (Verdict::Win, Some(idiom)) => format!("win, by {idiom}"),
                (Verdict::Unknown, Some(idiom)) => {
                    format!("unknown: {refuted} of {candidates} moves are refuted, and {idiom} looks best")
                }
                _ => verdict.to_string(),
            })?;
            ui::note(format!("job {} {}: {}", job.id, job.status, standing(&job, "positions")));
            Ok(if job.status.is_finished() { Exit::Done } else { Exit::Paused })
        })
    }
}
