//! `miti find`

use super::context::{Context, Seed};
use super::exit::Exit;
use super::listing::ListingOptions;
use super::paper::ListOnPaper;
use super::selection::Conditions;
use super::ui;
use super::ui::format::Format;
use super::ui::numbers::count;
use crate::api::lookup::{Entry, FindRequest};
use crate::api::{Database, IdiomSelection};
use crate::error::Result;
use crate::language::{Language, phrase};
use crate::sheet::ENTRY_COLUMNS;

/// Find idioms by what they say, or by characters, pinyin, zhuyin or sounds
#[derive(clap::Args)]
#[command(
    arg_required_else_help = true,
    mut_arg("seed", |seed| seed.requires("random")),
    after_help = "Examples:
  miti find --about 形容人很多
  miti find --about 'to waste effort'
  miti find --theme 春天 --sentiment positive
  miti find '[马牛羊]' --shape ABAC
  miti find '一?一?'
  miti find 'hua she'
  miti find yffs
  miti find 马 --initial 1=l --tone last=2
  miti find ㄏㄨㄚˋㄕㄜˊ
  miti find 虎 --tier 1
  miti find --meaning 勤奋
  miti find 马 --tier 2 --random 20 --output 马.xlsx
  miti find --theme 春天 --pinyin --columns word,meaning,example --output 春天.docx
  miti find --tier 1 --output 小学成语.apkg"
)]
pub struct Args {
    /// Characters (? is any one, * any run, [马牛] one of those), pinyin or zhuyin with or without tones, or first letters
    pattern: Vec<String>,
    #[command(flatten)]
    conditions: Conditions,
    /// Draw this many of the matches at random
    #[arg(long, value_name = "N")]
    random: Option<usize>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    limit: ui::Limit,
    #[command(flatten)]
    listing: ListingOptions,
    #[command(flatten)]
    paper: ListOnPaper,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let listing = self.listing.open_for_documents(context)?;
        let request = FindRequest {
            random: self.random,
            seed: self.seed.seed,
            ..self.conditions.request(&self.pattern)
        };
        let database = context.database()?.with_language(listing.language());
        let paper = self.paper.request(&listing)?;
        if listing.format.is_document() {
            let mut words = database.selected(&IdiomSelection::default().find(request.clone()))?;
            words.truncate(self.limit.of(words.len(), false, context.language()));
            if words.is_empty() {
                return explain_nothing(context, &database, &request).map(|()| Exit::NoResult);
            }
            return listing
                .write_document(&database, paper.words(words.into_iter().map(String::from).collect()))
                .map(|()| Exit::Done);
        }
        let total = database.with_matches(&request, |total, entries| {
            let mut have_meanings = false;
            let shown = entries
                .take(self.limit.of(total, listing.is_on_screen(), context.language()))
                .inspect(|entry| {
                    let Ok(entry) = entry else { return };
                    have_meanings |= entry.explanation.is_some();
                    if let Some(right) = entry.misspelling_of.as_ref().filter(|_| !context.json) {
                        ui::note(context.language().say(phrase!(
                            "find.misspelling",
                            word = entry.word,
                            right = right
                        )));
                    }
                });
            if listing.is_plain() || listing.format == Format::Table {
                let shown = shown.collect::<Result<Vec<_>>>()?;
                listing.print_records(ENTRY_COLUMNS, &shown, || table(&shown, listing.language()))?;
            } else {
                listing.export(ENTRY_COLUMNS, shown)?;
            }
            // A worksheet without meanings should say why.
            if !listing.is_plain() && total > 0 && !have_meanings {
                context.note(phrase!("find.without-meanings"));
            }
            Ok(total)
        })?;
        if total == 0 {
            explain_nothing(context, &database, &request)?;
        }
        Ok(Exit::found(total > 0))
    }
}

fn explain_nothing(context: &Context, database: &Database, request: &FindRequest) -> Result<()> {
    let misses = database.near_misses(request)?;
    context.note(phrase!("find.none"));
    for hiding in &misses.hidden_by {
        context.note(phrase!(
            "find.hidden",
            option = format!("--{}", hiding.field),
            count = count(hiding.idioms)
        ));
    }
    if !misses.suggestions.is_empty() {
        context.note(phrase!("show.did-you-mean", words = context.language().list(&misses.suggestions)));
    }
    Ok(())
}

fn table(entries: &[Entry], language: Language) -> String {
    if entries.is_empty() {
        return String::new();
    }
    let mut header = vec!["word", "pinyin", "frequency", "tier"];
    if entries.iter().any(|entry| entry.explanation.is_some()) {
        header.push("meaning");
    }
    let row = |entry: &Entry| {
        let meaning = ui::shortened(entry.explanation.as_deref().unwrap_or_default());
        let cells = [
            if language == Language::TraditionalChinese {
                entry.traditional.clone()
            } else {
                entry.word.to_string()
            },
            entry.pinyin.to_string(),
            entry.frequency.to_string(),
            entry.tier.to_string(),
            meaning,
        ];
        cells.into_iter().take(header.len())
    };
    ui::table(&Vec::from_iter(header.iter().map(|name| language.column(name))), entries.iter().map(row))
}
