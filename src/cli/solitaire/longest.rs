//! `miti solitaire longest`

use super::options::Rule;
use crate::api::solitaire::LongestRequest;
use crate::cli::context::{Context, TierLimit};
use crate::cli::exit::Exit;
use crate::cli::listing::ListingOptions;
use crate::cli::ui;
use crate::cli::ui::numbers::count;
use crate::error::Result;

/// Find a longest chain, with a bound on how long any can be
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire longest --rule char --length 4
  miti solitaire longest --from 一心一意")]
pub struct Args {
    /// Start with this idiom
    #[arg(long, value_name = "IDIOM")]
    from: Option<String>,
    /// Use only idioms of this many characters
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
        let request = LongestRequest {
            from: self.from,
            length: self.length,
            tier: self.rarest.tier,
            phrases: self.phrases,
            rule: self.linking.rule,
        };
        let database = context.database()?;
        let longest = database.solitaire_longest(&request)?;
        listing.print_words(&longest, &longest.chain, &database, || ui::joined(&longest.chain, "\n"))?;
        ui::note(format!(
            "{} idioms; no chain has more than {}",
            count(longest.length),
            count(longest.upper_bound)
        ));
        Ok(Exit::found(!longest.chain.is_empty()))
    }
}
