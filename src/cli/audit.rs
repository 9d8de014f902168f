//! `miti audit`

use super::ui::numbers::count;
use super::{Context, Exit, ui};
use crate::dictionary::audit::FindingKind;
use crate::error::Result;
use crate::reading::Word;

/// List the readings that were repaired or deserve a look, commonest idioms first
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti audit
  miti audit --kind wrong-tone --limit 0
  miti audit 关门闭户")]
pub struct Args {
    /// Only this idiom's findings
    word: Option<Word>,
    /// Only findings of this kind
    #[arg(long)]
    kind: Option<FindingKind>,
    #[command(flatten)]
    limit: ui::Limit,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let store = context.store()?;
        let findings = context.dictionary(&store)?.findings(self.word.as_ref(), self.kind)?;
        if findings.is_empty() {
            ui::note("there are no findings");
        }
        let shown = self.limit.apply(&findings, context.json);
        context.print(&shown, || {
            let rows = shown.iter().map(|found| {
                let place =
                    if found.finding.position == 0 { String::new() } else { count(found.finding.position) };
                let finding = found.finding.clone();
                [
                    found.word.to_string(),
                    place,
                    finding.kind.to_string(),
                    finding.written,
                    finding.chosen,
                    finding.reason,
                ]
            });
            ui::table(&["word", "at", "kind", "written", "chosen", "reason"], rows)
        })?;
        Ok(Exit::Done)
    }
}
