//! `miti show`

use super::context::Context;
use super::exit::Exit;
use super::ui;
use crate::api::lookup::{Definition, Entry, Finding, Origin, Page, ShowRequest, WordFinding};
use crate::error::Result;

/// Print an idiom's entry, or all readings of a character
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti show 画蛇添足
  miti show 行")]
pub struct Args {
    /// An idiom, a word or a character, simplified or traditional
    word: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let page = context.database()?.show(&ShowRequest::new(&self.word))?;
        if !page.is_found() {
            ui::note(format!("{} is not in the dictionary {}", self.word, context.dict));
        }
        context.print(&page, || describe(&page))?;
        Ok(Exit::found(page.is_found()))
    }
}

fn describe(page: &Page) -> String {
    let mut lines = Vec::new();
    if let Some(entry) = &page.entry {
        lines.push(describe_entry(entry, &page.findings));
    }
    if !page.readings.is_empty() {
        let rows = page.readings.iter().map(|reading| {
            [reading.pinyin.clone(), reading.idioms.to_string(), ui::joined(&reading.examples, " ")]
        });
        lines.push(ui::table(&["reading", "idioms", "such as"], rows));
    }
    for Definition { pinyin, explanation } in &page.definitions {
        lines.push(ui::joined([pinyin, explanation].into_iter().flatten(), "  "));
    }
    if !page.suggestions.is_empty() {
        lines.push(format!("did you mean {}?", ui::joined(&page.suggestions, ", ")));
    }
    lines.join("\n")
}

fn describe_entry(entry: &Entry, findings: &[WordFinding]) -> String {
    let derived = if entry.origin == Origin::Derived { "  (derived)" } else { "" };
    let facts = [
        ("meaning", entry.explanation.clone()),
        ("source", entry.derivation.clone()),
        ("example", entry.example.clone()),
        ("frequency", Some(entry.frequency.to_string())),
    ];
    let mut lines: Vec<_> = facts.into_iter().filter_map(|(label, text)| Some((label, text?))).collect();
    for WordFinding { finding: Finding { written, chosen, kind, reason, .. }, .. } in findings {
        lines.push(("audit", format!("{written} → {chosen} ({kind}; {reason})")));
    }
    format!("{}  {}{derived}\n{}", entry.word, entry.pinyin, ui::labelled(lines))
}
