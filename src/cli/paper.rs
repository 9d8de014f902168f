//! The options of a worksheet, and the writing of one or of an Anki package.

use super::listing::Listing;
use super::ui::format::Format;
use crate::api::Database;
use crate::api::export::{ExportFormat, ExportRequest};
use crate::api::paper::{Column, PaperFormat, PaperRequest};
use crate::error::{Error, Result};

#[derive(clap::Args)]
#[command(next_help_heading = "On paper (.docx, .html)")]
pub struct OnPaper {
    /// The title of a worksheet, or the name of an Anki deck
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Set pinyin above the characters of idioms
    #[arg(long)]
    pinyin: bool,
}

#[derive(clap::Args)]
pub struct ListOnPaper {
    #[command(flatten)]
    paper: OnPaper,
    /// The columns [default: word,pinyin,meaning]
    #[arg(long, value_name = "COLUMN,…", value_delimiter = ',')]
    columns: Vec<Column>,
    /// The columns that pupils fill in; a key on its own page has them
    #[arg(long, value_name = "COLUMN,…", value_delimiter = ',', hide_possible_values = true)]
    hide: Vec<Column>,
}

impl OnPaper {
    pub fn request(self, listing: &Listing<'_>) -> Result<PaperRequest> {
        checked(PaperRequest { title: self.title, pinyin: self.pinyin, ..PaperRequest::default() }, listing)
    }
}

impl ListOnPaper {
    pub fn request(self, listing: &Listing<'_>) -> Result<PaperRequest> {
        checked(self.paper.request(listing)?.columns(self.columns).hide(self.hide), listing)
    }
}

/// An option that the format would ignore is refused.
fn checked(request: PaperRequest, listing: &Listing<'_>) -> Result<PaperRequest> {
    let title = request.title.clone().filter(|_| listing.format == Format::Apkg);
    if matches!(listing.format, Format::Docx | Format::Html)
        || request == (PaperRequest { title, ..PaperRequest::default() })
    {
        return Ok(request);
    }
    Err(Error::usage("those options are for a worksheet").with_hint("add --output FILE.docx, or FILE.html"))
}

impl Listing<'_> {
    pub fn write_document(&self, database: &Database, request: PaperRequest) -> Result<()> {
        let database = database.clone().with_language(self.language());
        let words = [&request.chain[..], &request.words].concat();
        let document = match self.format {
            Format::Apkg if words.is_empty() => {
                return Err(Error::usage("an Anki package is made of a list of idioms"));
            }
            Format::Apkg => database.export(&ExportRequest {
                title: request.title,
                words,
                ..ExportRequest::new(ExportFormat::Apkg)
            })?,
            Format::Html => database.paper(&request.format(PaperFormat::Html))?,
            _ => database.paper(&request)?,
        };
        self.deliver(|output| document.write_to(output))
    }
}
