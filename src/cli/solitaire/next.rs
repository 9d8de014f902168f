//! `miti solitaire next`

use super::options::{House, Rule};
use super::path::note_unlisted;
use crate::api::solitaire::NextRequest;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::listing::ListingOptions;
use crate::cli::ui;
use crate::error::Result;
use crate::language::phrase;

/// List the idioms that can follow a word or a game so far, the commonest first
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire next 画蛇添足 --rule char
  miti solitaire next 一心一意 意气风发
  miti solitaire next ma3
  miti solitaire next 马到成功 --back")]
pub struct Args {
    /// Any word, listed or not, a character or a syllable; before it, the idioms already played
    #[arg(value_name = "WORD", required = true)]
    words: Vec<String>,
    /// List what can come before the first word instead
    #[arg(long)]
    back: bool,
    #[command(flatten)]
    linking: Rule,
    #[command(flatten)]
    house: House,
    #[command(flatten)]
    limit: ui::Limit,
    #[command(flatten)]
    listing: ListingOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let listing = self.listing.open(context)?;
        let request =
            NextRequest::after(self.words).back(self.back).rule(self.linking.rule).house(self.house.rules());
        let database = context.database()?;
        let mut next = database.solitaire_next(&request)?;
        note_unlisted(context, &next.unlisted);
        next.replies.truncate(self.limit.of(next.replies.len(), listing.is_on_screen(), context.language()));
        if next.replies.is_empty() {
            let limits = [
                request.house.length.map(|length| phrase!("next.of-length", length = length)),
                request.house.tier.map(|tier| phrase!("next.of-tier", tier = tier)),
                (request.history.len() > 1).then(|| phrase!("next.unplayed")),
            ];
            let kind: String =
                limits.into_iter().flatten().map(|limit| context.language().say(limit)).collect();
            context.note(match request.back {
                true => phrase!("next.none-before", kind = kind, next = next.next),
                false => phrase!("next.none-after", kind = kind, next = next.next),
            });
        }
        listing.print_words(&next, &next.replies, &database, || ui::joined(&next.replies, "\n"))?;
        Ok(Exit::found(!next.replies.is_empty()))
    }
}
