//! `miti solitaire path`

use super::options::Rule;
use crate::api::solitaire::{PathRequest, Unlisted};
use crate::cli::context::{Context, TierLimit};
use crate::cli::exit::Exit;
use crate::cli::listing::ListingOptions;
use crate::cli::ui;
use crate::error::Result;
use crate::language::phrase;

/// Find the shortest chain between two words, preferring common idioms
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire path 画蛇添足 一个顶俩")]
pub struct Args {
    /// The first word, listed or not
    from: String,
    /// The last word, listed or not
    to: String,
    /// Keep to idioms of this many characters
    #[arg(long, value_name = "N")]
    length: Option<u8>,
    /// Take set phrases too, such as 到此为止
    #[arg(long)]
    phrases: bool,
    #[command(flatten)]
    linking: Rule,
    #[command(flatten)]
    rarest: TierLimit,
    #[command(flatten)]
    listing: ListingOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let listing = self.listing.open(context)?;
        let request = PathRequest {
            from: self.from,
            to: self.to,
            tier: self.rarest.tier,
            length: self.length,
            phrases: self.phrases,
            rule: self.linking.rule,
        };
        let database = context.database()?;
        let path = database.solitaire_path(&request)?;
        note_unlisted(context, &path.unlisted);
        if path.chain.is_empty() {
            context.note(phrase!("path.none", from = request.from, to = request.to));
        }
        listing.print_words(&path, &path.chain, &database, || ui::joined(&path.chain, " → "))?;
        Ok(Exit::found(!path.chain.is_empty()))
    }
}

pub(super) fn note_unlisted(context: &Context, unlisted: &[Unlisted]) {
    for Unlisted { word, pinyin } in unlisted {
        context.note(phrase!("next.unlisted", word = word, dict = context.dict(), pinyin = pinyin));
    }
}
