//! `miti show`

use super::context::Context;
use super::exit::Exit;
use super::{hints, ui};
use crate::api::Tier;
use crate::api::lookup::{
    Definition, Entry, Finding, FindingKind, List, Origin, Page, ShowRequest, WordFinding,
};
use crate::error::{Problem, Result};
use crate::reading::Word;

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
            ui::note(format!("{} is not in the dictionary {}", self.word, context.dict()));
        }
        context.print(&page, || describe(&page))?;
        if !context.json {
            note_what_is_missing(context, &page);
        }
        Ok(Exit::found(page.is_found()))
    }
}

fn note_what_is_missing(context: &Context, page: &Page) {
    let Some(entry) = &page.entry else { return };
    if page.from_phrases {
        ui::note(format!("{} is in the dictionary phrases, not in {}", entry.word, context.dict()));
    } else if !page.has_meanings {
        let problem = Problem::NoMeanings { dictionary: context.dict().to_string() };
        ui::note(format!("{problem}; {}", hints::hint(&problem).unwrap_or_default()));
    }
}

fn describe(page: &Page) -> String {
    let mut lines = Vec::new();
    if let Some(entry) = &page.entry {
        lines.push(describe_entry(entry, page));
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

fn describe_entry(entry: &Entry, page: &Page) -> String {
    let derived = if entry.origin == Origin::Derived { "  (derived)" } else { "" };
    let who_knows_it = match entry.tier {
        Tier::School => "school",
        Tier::Everyday => "everyday",
        Tier::WellRead => "well-read",
        Tier::Rare => "rare",
    };
    let listed = |words: &[Word]| (!words.is_empty()).then(|| ui::joined(words, " "));
    let facts = [
        ("misspelt", entry.misspelling_of.as_ref().map(|right| format!("the right form is {right}"))),
        ("traditional", Some(entry.traditional.clone())),
        ("zhuyin", Some(entry.zhuyin.clone())),
        ("meaning", entry.explanation.clone()),
        ("english", entry.english.clone().filter(|_| entry.english != entry.explanation)),
        ("source", entry.derivation.clone()),
        ("example", entry.example.clone()),
        ("similar", listed(&page.similar)),
        ("opposite", listed(&page.opposite)),
        ("frequency", Some(entry.frequency.to_string())),
        ("tier", Some(format!("{} ({who_knows_it})", entry.tier))),
        ("list", entry.list.filter(|list| *list == List::Supplement).map(|list| list.to_string())),
    ];
    let mut lines: Vec<_> = facts.into_iter().filter_map(|(label, text)| Some((label, text?))).collect();
    // Nearly every restored text has a quote, so those are left to `audit`.
    let noteworthy = page.findings.iter().filter(|found| found.finding.kind != FindingKind::LoneQuote);
    for WordFinding { finding: Finding { written, chosen, kind, reason, .. }, .. } in noteworthy {
        lines.push(("audit", format!("{written} → {chosen} ({kind}; {reason})")));
    }
    format!("{}  {}{derived}\n{}", entry.word, entry.pinyin, ui::labelled(lines))
}
