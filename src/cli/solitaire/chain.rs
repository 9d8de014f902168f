//! `miti solitaire chain`

use super::options::{House, Rule};
use crate::api::solitaire::{ChainRequest, ChainStatus};
use crate::cli::context::{Context, Seed};
use crate::cli::exit::Exit;
use crate::cli::listing::ListingOptions;
use crate::cli::ui;
use crate::error::Result;
use crate::language::phrase;

/// Make a chain of common idioms, for a lesson or a post
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire chain 一心一意 --count 8
  miti solitaire chain --count 20 --rule char --tier 2 --output lesson.xlsx")]
pub struct Args {
    /// The first idiom [default: a random common one]
    from: Option<String>,
    /// How many idioms, with the first
    #[arg(long, value_name = "N", default_value_t = ChainRequest::default().count)]
    count: usize,
    #[command(flatten)]
    linking: Rule,
    #[command(flatten)]
    house: House,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    listing: ListingOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let listing = self.listing.open(context)?;
        let request = ChainRequest {
            from: self.from,
            count: self.count,
            rule: self.linking.rule,
            house: self.house.rules(),
            seed: self.seed.seed,
        };
        let database = context.database()?;
        let chain = database.solitaire_chain(&request)?;
        let failure = match chain.status {
            ChainStatus::Found => None,
            ChainStatus::Impossible => Some(phrase!("solitaire.chain.impossible", count = request.count)),
            ChainStatus::Unknown => Some(phrase!("solitaire.chain.unknown", count = request.count)),
        };
        if let Some(failure) = failure {
            context.note(failure);
        }
        listing.print_words(&chain, &chain.chain, &database, || ui::joined(&chain.chain, " → "))?;
        Ok(Exit::found(!chain.chain.is_empty()))
    }
}
