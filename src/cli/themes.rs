//! `miti themes`

use super::context::Context;
use super::exit::Exit;
use super::listing::ListingOptions;
use super::ui;
use crate::error::Result;

/// List the themes that `find --theme` takes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti themes\n  miti themes --dict class --labels")]
pub struct Args {
    /// List the labels of imported lists instead, which `find --label` takes
    #[arg(long)]
    labels: bool,
    #[command(flatten)]
    listing: ListingOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let listing = self.listing.open(context)?;
        let database = context.database()?.with_language(listing.language());
        let count = if self.labels {
            let (columns, labels) = (["label", "value", "idioms"], database.labels()?);
            listing.print_records(&columns, &labels, || ui::records(&columns, &labels)).map(|()| labels.len())
        } else {
            let (columns, themes) = (["group", "theme", "english", "idioms"], database.themes()?);
            listing.print_records(&columns, &themes, || ui::records(&columns, &themes)).map(|()| themes.len())
        };
        Ok(Exit::found(count? > 0))
    }
}
