//! `miti scan`

use std::path::PathBuf;

use super::context::Context;
use super::exit::Exit;
use super::listing::ListingOptions;
use super::ui;
use crate::api::scan::{MAX_SCAN_BYTES, ScanMatch, ScanRequest};
use crate::error::Result;
use crate::language::{Language, phrase};

/// Find the idioms in a text, and those that are miswritten
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti scan essay.txt
  echo 我们要再接再励 | miti scan -
  miti scan novel.txt --misspelt --output slips.xlsx")]
pub struct Args {
    /// A text file; - is standard input
    file: PathBuf,
    /// List only those that are miswritten
    #[arg(long)]
    misspelt: bool,
    #[command(flatten)]
    listing: ListingOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let listing = self.listing.open(context)?;
        let request = ScanRequest::new(ui::read_prose(&self.file, MAX_SCAN_BYTES as u64)?);
        let mut scan = context.database()?.scan(&request)?;
        let (idioms, slips) =
            (scan.matches.len(), scan.matches.iter().filter(|found| found.misspelt).count());
        scan.matches.retain(|found| found.misspelt || !self.misspelt);
        let language = context.language();
        let columns = ["word", "written", "start", "end", "misspelt"];
        listing.print(&scan, &columns, &scan.matches, || describe(&request.text, &scan.matches, language))?;
        if !context.json {
            ui::note(language.say(phrase!("scan.summary", idioms = idioms, slips = slips)));
        }
        Ok(Exit::found(!scan.matches.is_empty()))
    }
}

/// A line for each, with its line and column as editors count them.
fn describe(text: &str, matches: &[ScanMatch], language: Language) -> String {
    let mut characters = text.chars().peekable();
    let (mut place, mut line, mut column) = (0, 1, 1);
    let lines = matches.iter().map(|found| {
        while place < found.start
            && let Some(character) = characters.next()
        {
            let ends_line = character == '\n' || (character == '\r' && characters.peek() != Some(&'\n'));
            (place, line, column) =
                if ends_line { (place + 1, line + 1, 1) } else { (place + 1, line, column + 1) };
        }
        let right = found.misspelt.then(|| format!(" → {}", language.in_own_script(found.word.as_str())));
        format!("{line}:{column}  {}{}", found.written, right.unwrap_or_default())
    });
    ui::joined(lines, "\n")
}
