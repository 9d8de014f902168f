//! `miti hand merge`

use std::path::PathBuf;

use serde_json::{Value, json};

use super::search::{match_lines, note_standing, outcome, to_json};
use crate::cli::ui::numbers::count;
use crate::cli::{Context, Exit, ui};
use crate::error::Result;
use crate::hand::merge::{Merged, merge};
use crate::store::job::JobStatus;

const SHOWN: usize = 20;

/// Join the shards of a search into one job here, and report any gap
///
/// The other databases are only read. `miti hand resume` on the joined job searches the gaps.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seq 8 | parallel miti --db shard{}.db --threads 1 hand search --file md5.txt --shard {}/8
  miti hand merge shard*.db")]
pub struct Args {
    /// The shards' databases; shards that ran in this database are always included
    #[arg(value_name = "DB")]
    databases: Vec<PathBuf>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let merged = merge(&context.store()?, &self.databases)?;
        let value = json!({"jobs": merged.iter().map(merged_json).collect::<Vec<_>>()});
        context
            .print(&value, || ui::joined(merged.iter().map(|merged| match_lines(&merged.report)), "\n"))?;
        for Merged { report, gaps, unfinished } in &merged {
            if report.job.status == JobStatus::Paused {
                gaps.iter().take(SHOWN).for_each(|gap| {
                    ui::note(format!("gap: hands {} to {}", count(gap.start + 1), count(gap.end)))
                });
                ui::note(format!(
                    "{} shards are unfinished: {}",
                    count(unfinished.len()),
                    ui::joined(unfinished.iter().take(SHOWN), " ")
                ));
            }
            note_standing(report);
        }
        Ok(merged.iter().map(|merged| outcome(&merged.report)).max().unwrap_or(Exit::NoResult))
    }
}

fn merged_json(merged: &Merged) -> Value {
    let mut value = to_json(&merged.report);
    value["gaps"] = json!(merged.gaps);
    value["unfinished_shards"] = merged.unfinished.iter().map(ToString::to_string).collect();
    value
}
