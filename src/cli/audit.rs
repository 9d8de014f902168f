//! `miti audit`

use super::context::Context;
use super::exit::Exit;
use super::listing::ListingOptions;
use super::ui;
use crate::api::lookup::{AuditRequest, FindingKind, WordFinding};
use crate::error::Result;

/// List the readings and texts that were repaired or deserve a look, commonest idioms first
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti audit
  miti audit --kind wrong-tone --limit 0
  miti audit 关门闭户")]
pub struct Args {
    /// Only this idiom's findings
    word: Option<String>,
    /// Only findings of this kind
    #[arg(long)]
    kind: Option<FindingKind>,
    #[command(flatten)]
    limit: ui::Limit,
    #[command(flatten)]
    listing: ListingOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let listing = self.listing.open(context)?;
        let findings = context.database()?.audit(&AuditRequest { word: self.word, kind: self.kind })?;
        if findings.is_empty() {
            ui::note("there are no findings");
        }
        let shown = &findings[..self.limit.of(findings.len(), listing.is_on_screen(), context.language())];
        let header = ["word", "at", "kind", "written", "chosen", "reason"];
        let columns = ["word", "position", "kind", "written", "chosen", "reason"];
        listing.print_records(&columns, shown, || ui::table(&header, shown.iter().cloned().map(row)))?;
        Ok(Exit::Done)
    }
}

fn row(WordFinding { word, finding }: WordFinding) -> [String; 6] {
    let place = if finding.position == 0 { String::new() } else { finding.position.to_string() };
    [word.into(), place, finding.kind.to_string(), finding.written, finding.chosen, finding.reason]
}
