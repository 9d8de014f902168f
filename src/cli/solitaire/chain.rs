//! `miti solitaire chain`

use std::path::PathBuf;

use super::options::{House, Rule};
use crate::api::solitaire::{ChainRequest, ChainStatus};
use crate::cli::context::{Context, Seed};
use crate::cli::exit::Exit;
use crate::cli::listing::ListingOptions;
use crate::cli::paper::ListOnPaper;
use crate::cli::selection::words_in;
use crate::cli::ui;
use crate::error::Result;
use crate::language::phrase;

/// Make a chain of common idioms, for a lesson or a post
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire chain 一心一意 --count 8
  miti solitaire chain --count 20 --rule char --tier 2 --output lesson.xlsx
  miti solitaire chain --through unit3.txt --pinyin --output unit3.docx")]
pub struct Args {
    /// The first idiom [default: a random common one]
    from: Option<String>,
    /// How many idioms, with the first
    #[arg(long, value_name = "N", default_value_t = ChainRequest::default().count)]
    count: usize,
    /// Pass through all the idioms of this list, bridged by school idioms wherever one links
    #[arg(long, value_name = "FILE", conflicts_with = "count")]
    through: Option<PathBuf>,
    #[command(flatten)]
    linking: Rule,
    #[command(flatten)]
    house: House,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    listing: ListingOptions,
    #[command(flatten)]
    paper: ListOnPaper,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let listing = self.listing.open_for_documents(context)?;
        let paper = self.paper.request(&listing)?;
        let database = context.database()?;
        let request = ChainRequest {
            from: self.from,
            count: self.count,
            through: words_in(self.through.as_deref(), &database)?,
            rule: self.linking.rule,
            house: self.house.rules(),
            seed: self.seed.seed,
        };
        let chain = database.solitaire_chain(&request)?;
        let remark = match chain.status {
            ChainStatus::Found if chain.rarer.is_empty() => None,
            ChainStatus::Found => Some(phrase!("chain.rarer", words = context.language().list(&chain.rarer))),
            _ if !chain.unlinked.is_empty() => {
                Some(phrase!("chain.unlinked", words = context.language().list(&chain.unlinked)))
            }
            ChainStatus::Impossible => Some(phrase!("solitaire.chain.impossible", count = request.count)),
            ChainStatus::Unknown => Some(phrase!("solitaire.chain.unknown", count = request.count)),
        };
        if let Some(remark) = remark {
            context.note(remark);
        }
        if !listing.format.is_document() {
            listing.print_words(&chain, &chain.chain, &database, || ui::joined(&chain.chain, " → "))?;
        } else if !chain.chain.is_empty() {
            listing.write_document(
                &database,
                paper.chain(chain.chain.iter().map(ToString::to_string).collect()),
            )?;
        }
        Ok(Exit::found(!chain.chain.is_empty()))
    }
}
