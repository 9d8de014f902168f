//! `miti hand`

mod hash;
mod merge;
mod options;
mod search;

use std::io::{self, BufWriter, Write};

use options::{SpaceOptions, SpellingOptions};
use serde_json::json;

use super::context::Context;
use super::exit::Exit;
use super::jobs;
use super::listing::{Listing, ListingOptions};
use super::ui::format::Format;
use super::ui::numbers::count;
use crate::api::hand::CountRequest;
use crate::api::jobs::{JobId, JobKind};
use crate::error::Result;

/// Find a riichi mahjong hand from its MD5, SHA-1 or SHA-256
#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  miti hand search e5054cebdfc9b0e67be3c9515e65e033
  miti hand hash 1112345678999m")]
pub enum Command {
    Search(search::Args),
    Resume(search::ResumeArgs),
    Hash(hash::Args),
    /// Count the hands of a space
    #[command(after_help = "Examples:\n  miti hand count\n  miti hand count --space all --tiles 14 --no-red")]
    Count(SpaceOptions),
    /// Print the hands of a space, one a line
    #[command(after_help = "Examples:\n  miti hand list --space complete --forms orphans --compact")]
    List {
        /// Only the I-th of N equal shares
        #[arg(long, value_name = "I/N", default_value = "1/1")]
        shard: String,
        #[command(flatten)]
        space: SpaceOptions,
        #[command(flatten)]
        spelling: SpellingOptions,
        #[command(flatten)]
        listing: ListingOptions,
    },
    /// List the searches in the database
    #[command(after_help = "Examples:\n  miti hand jobs")]
    Jobs(ListingOptions),
    /// Forget a search and its matches
    #[command(after_help = "Examples:\n  miti hand remove 1")]
    Remove {
        /// Its number, from `miti hand jobs`
        job: JobId,
    },
    Merge(merge::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Self::Search(args) => args.run(context),
            Self::Resume(args) => args.run(context),
            Self::Merge(args) => args.run(context),
            Self::Hash(args) => args.run(context),
            Self::Count(space) => {
                let hands = context.database()?.hand_count(&CountRequest { space: space.into() })?;
                context.print(&hands, || format!("{} ({})", count(hands.total), hands.summary))?;
                Ok(Exit::Done)
            }
            Self::List { shard, space, spelling, listing } => {
                let listing = listing.open(context)?;
                let database = context.database()?;
                let space = space.written(&spelling);
                database.hand_list(&space.into(), &spelling.into(), &shard, |hands| list(hands, &listing))?;
                Ok(Exit::Done)
            }
            Self::Jobs(listing) => jobs::list(context, &listing, &[JobKind::Hand]),
            Self::Remove { job } => jobs::remove(context, &[JobKind::Hand], job),
        }
    }
}

/// There may be billions, so they stream in every format but a workbook.
fn list(hands: &mut dyn Iterator<Item = String>, listing: &Listing<'_>) -> Result<()> {
    if listing.format == Format::Table {
        return listing.deliver(|output| {
            let mut written = 0;
            for hand in hands {
                writeln!(output, "{hand}")?;
                written += 1;
            }
            Ok(written)
        });
    }
    if !listing.is_plain() {
        return listing.export(&["hand"], hands.map(|hand| Ok(json!({"hand": hand}))));
    }
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    serde::Serializer::collect_seq(&mut serde_json::Serializer::new(&mut output), hands)?;
    writeln!(output)?;
    Ok(output.flush()?)
}
