//! `miti hand merge`

use std::path::PathBuf;

use super::search::{exit, match_lines, note_standing};
use crate::api::hand::search::MergedSearch;
use crate::api::jobs::JobStatus;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::jobs::shards_in;
use crate::cli::ui;
use crate::cli::ui::numbers::count;
use crate::error::Result;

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
        let merged = context.database()?.hand_merge(&shards_in(&self.databases))?;
        let searches = || merged.jobs.iter().map(|merged| &merged.search);
        context.print(&merged, || ui::joined(searches().map(match_lines), "\n"))?;
        for merged in &merged.jobs {
            if merged.search.status == JobStatus::Paused {
                note_gaps(merged);
            }
            note_standing(&merged.search);
        }
        Ok(searches().map(exit).max().unwrap_or(Exit::NoResult))
    }
}

fn note_gaps(MergedSearch { gaps, unfinished_shards, .. }: &MergedSearch) {
    for gap in gaps.iter().take(SHOWN) {
        ui::note(format!("gap: hands {} to {}", count(gap.start + 1), count(gap.end)));
    }
    let shards = ui::joined(unfinished_shards.iter().take(SHOWN), " ");
    ui::note(format!("{} shards are unfinished: {shards}", count(unfinished_shards.len())));
}
