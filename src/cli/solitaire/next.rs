//! `miti solitaire next`

use super::options::Rule;
use super::path::note_unlisted;
use crate::api::solitaire::NextRequest;
use crate::cli::context::{Context, TierLimit};
use crate::cli::exit::Exit;
use crate::cli::listing::ListingOptions;
use crate::cli::ui;
use crate::error::Result;

/// List the idioms that can follow a word, the commonest first
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire next 画蛇添足 --rule char")]
pub struct Args {
    /// Any word, listed or not
    word: String,
    #[command(flatten)]
    linking: Rule,
    #[command(flatten)]
    rarest: TierLimit,

    #[command(flatten)]
    limit: ui::Limit,
    #[command(flatten)]
    listing: ListingOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let listing = self.listing.open(context)?;
        let request =
            NextRequest { tier: self.rarest.tier, ..NextRequest::new(self.word).rule(self.linking.rule) };
        let database = context.database()?;
        let mut next = database.solitaire_next(&request)?;
        note_unlisted(context, &next.unlisted);
        next.replies.truncate(self.limit.apply(&next.replies, listing.is_on_screen()).len());
        if next.replies.is_empty() {
            let of_tier = request.tier.map(|tier| format!(" of tier {tier} or commoner")).unwrap_or_default();
            ui::note(format!("no idiom{of_tier} starts with {}", next.next));
        }
        listing.print_words(&next, &next.replies, &database, || ui::joined(&next.replies, "\n"))?;
        Ok(Exit::found(!next.replies.is_empty()))
    }
}
