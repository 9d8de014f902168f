//! `miti show`

use super::context::Context;
use super::exit::Exit;
use super::ui;
use crate::api::lookup::{
    Definition, Entry, FieldSource, Finding, FindingKind, List, Origin, Page, ShowRequest, WordFinding,
};
use crate::error::Result;
use crate::language::{Language, Phrase, phrase};
use crate::reading::Word;

/// Print an idiom's entry, or all readings of a character
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti show 画蛇添足
  miti show 畫蛇添足 --lang zh-TW
  miti show 行")]
pub struct Args {
    /// An idiom, a word or a character, simplified or traditional
    word: String,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let language = context.language_of_output();
        let page = context.database()?.with_language(language).show(&ShowRequest::new(&self.word))?;
        let tell = |phrase: Phrase| ui::note(context.language().say(phrase));
        if !page.is_found() {
            tell(phrase!("show.unknown", word = self.word, dict = context.dict()));
        }
        context.print(&page, || describe(&page, language))?;
        match &page.entry {
            _ if context.json => {}
            Some(_) if page.from_phrases => {
                tell(phrase!("show.from-phrases", word = self.word, dict = context.dict()))
            }
            Some(Entry { explanation: None, .. }) => tell(phrase!("show.no-meaning")),
            _ => {}
        }
        Ok(Exit::found(page.is_found()))
    }
}

fn describe(page: &Page, language: Language) -> String {
    let words = |words: &[Word], separator| language.in_own_script(&ui::joined(words, separator));
    let mut lines = Vec::from_iter(page.entry.as_ref().map(|entry| describe_entry(entry, page, language)));
    if !page.readings.is_empty() {
        let rows = page.readings.iter().map(|reading| {
            [reading.pinyin.clone(), reading.idioms.to_string(), words(&reading.examples, " ")]
        });
        lines.push(ui::table(&["reading", "idioms", "such-as"].map(|column| language.column(column)), rows));
    }
    for Definition { pinyin, explanation } in &page.definitions {
        lines.push(ui::joined([pinyin, explanation].into_iter().flatten(), "  "));
    }
    if !page.suggestions.is_empty() {
        lines.push(language.in_own_script(
            &language.say(phrase!("show.did-you-mean", words = language.list(&page.suggestions))),
        ));
    }
    lines.join("\n")
}

fn describe_entry(entry: &Entry, page: &Page, language: Language) -> String {
    let say = |phrase: Phrase| language.say(phrase);
    let listed = |text: String| (!text.is_empty()).then(|| language.in_own_script(&text));
    let if_other = |text: &Option<String>, shown: &Option<String>| text.clone().filter(|_| text != shown);
    let (word, other_script) = match language {
        Language::TraditionalChinese if entry.word != entry.traditional.as_str() => {
            (entry.traditional.clone(), ("simplified", entry.word.to_string()))
        }
        _ => (entry.word.to_string(), ("traditional", entry.traditional.clone())),
    };
    let mut facts = vec![
        (
            "misspelt",
            entry
                .misspelling_of
                .as_ref()
                .map(|right| say(phrase!("show.misspelt", right = language.in_own_script(right)))),
        ),
        (other_script.0, Some(other_script.1)),
        ("zhuyin", Some(entry.zhuyin.clone())),
        ("meaning", entry.explanation.clone()),
        ("plainly", if_other(&entry.plain_meaning, &entry.explanation)),
    ];
    facts.extend(page.covered_meanings.iter().map(|covered| ("also", Some(covered.explanation.clone()))));
    facts.extend([
        ("english", if_other(&entry.english, &entry.explanation)),
        ("sentiment", entry.sentiment.map(|sentiment| say(phrase!(format!("sentiment.{sentiment}"))))),
        ("themes", listed(page.themes.join(" "))),
        ("source", entry.derivation.clone()),
        ("example", entry.example.clone()),
        ("example", if_other(&entry.plain_example, &entry.example)),
        ("similar", listed(ui::joined(&page.similar, " "))),
        ("opposite", listed(ui::joined(&page.opposite, " "))),
        (
            "labels",
            listed(ui::joined(
                page.labels.iter().map(|label| format!("{}={}", label.label, label.value)),
                " ",
            )),
        ),
        ("frequency", Some(entry.frequency.to_string())),
        ("tier", Some(format!("{} ({})", entry.tier, say(phrase!(format!("tier.{}", entry.tier)))))),
        (
            "list",
            entry.list.filter(|list| *list == List::Supplement).map(|_| say(phrase!("show.supplement"))),
        ),
    ]);
    // Nearly every restored text has a quote, so those are left to `audit`.
    let noteworthy = page.findings.iter().filter(|found| found.finding.kind != FindingKind::LoneQuote);
    for WordFinding { finding: Finding { written, chosen, kind, reason, .. }, .. } in noteworthy {
        let why = if language == Language::English { format!(" ({kind}; {reason})") } else { String::new() };
        facts.push(("audit", Some(format!("{written} → {chosen}{why}"))));
    }
    facts.push(("from", Some(sources(entry, &page.sources, language))));
    let derived = if entry.origin == Origin::Derived { say(phrase!("show.derived")) } else { String::new() };
    let lines = facts.into_iter().filter_map(|(label, text)| Some((language.column(label), text?)));
    format!("{word}  {}{derived}\n{}", entry.pinyin, ui::labelled(lines))
}

/// A line for each layer, with the fields that it gave.
fn sources(entry: &Entry, sources: &[FieldSource], language: Language) -> String {
    let mut lines: Vec<(String, Vec<String>)> = Vec::new();
    for FieldSource { field, source, import, .. } in sources {
        let is_written = !["pinyin", "frequency", "derivation"].contains(&field.as_str());
        let layer = language.say(match (import, source.as_str()) {
            (Some(import), _) => phrase!("show.from.import", import = import, name = source),
            (None, "user") => phrase!("show.from.user"),
            (None, _) if is_written => phrase!("show.from.entry"),
            (None, _) if entry.origin == Origin::Derived && field == "pinyin" => continue,
            (None, _) => phrase!("show.from.list"),
        });
        let field = language.column(match field.as_str() {
            "explanation" => "meaning",
            "derivation" => "source",
            other => other,
        });
        match lines.iter_mut().find(|(known, _)| *known == layer) {
            Some((_, fields)) => fields.push(field),
            None => lines.push((layer, vec![field])),
        }
    }
    ui::joined(lines.into_iter().map(|(layer, fields)| format!("{layer}: {}", language.list(fields))), "\n")
}
