//! `miti find`

use super::context::{Context, Seed, TierLimit};
use super::exit::Exit;
use super::listing::ListingOptions;
use super::ui::format::Format;
use super::{hints, ui};
use crate::api::lookup::{Entry, FindRequest};
use crate::error::{Problem, Result};
use crate::sheet::ENTRY_COLUMNS;
use crate::text::printable;

/// Find idioms by characters, pinyin, zhuyin, sounds or meaning
#[derive(clap::Args)]
#[command(
    arg_required_else_help = true,
    mut_arg("seed", |seed| seed.requires("random")),
    after_help = "Examples:
  miti find '一?一?'
  miti find 'hua she'
  miti find yffs
  miti find 马 --initial 1=l --tone last=2
  miti find ㄏㄨㄚˋㄕㄜˊ
  miti find 虎 --tier 1
  miti find --meaning 勤奋
  miti find 马 --tier 2 --random 20 --output 马.xlsx"
)]
pub struct Args {
    /// Characters (? is any one, * any run), pinyin or zhuyin with or without tones, or first letters
    pattern: Vec<String>,
    /// The initial at a position (from 1, or `last`); leave it empty for none
    #[arg(long, value_name = "POSITION=INITIAL")]
    initial: Vec<String>,
    /// The final at a position
    #[arg(long = "final", value_name = "POSITION=FINAL")]
    finals: Vec<String>,
    /// The tone at a position; 0 is neutral
    #[arg(long, value_name = "POSITION=TONE")]
    tone: Vec<String>,
    /// Words that the explanation contains
    #[arg(short, long, value_name = "TEXT")]
    meaning: Vec<String>,
    /// The number of characters
    #[arg(long, value_name = "N")]
    length: Option<u8>,
    #[command(flatten)]
    rarest: TierLimit,
    /// Draw this many of the matches at random
    #[arg(long, value_name = "N")]
    random: Option<usize>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    limit: ui::Limit,
    #[command(flatten)]
    listing: ListingOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let listing = self.listing.open(context)?;
        let request = FindRequest {
            pattern: (!self.pattern.is_empty()).then(|| self.pattern.join(" ")),
            initial: self.initial,
            r#final: self.finals,
            tone: self.tone,
            meaning: Some(self.meaning.join(" ")),
            label: Vec::new(),
            length: self.length,
            tier: self.rarest.tier,
            limit: 0,
            random: self.random,
            seed: self.seed.seed,
        };
        let total = context.database()?.with_matches(&request, |total, entries| {
            let mut have_meanings = false;
            let shown = entries.take(self.limit.of(total, listing.is_on_screen())).inspect(|entry| {
                let Ok(entry) = entry else { return };
                have_meanings |= entry.explanation.is_some();
                if let Some(right) = entry.misspelling_of.as_ref().filter(|_| !context.json) {
                    ui::note(format!("{} is a misspelling of {}", entry.word, printable(right)));
                }
            });
            if listing.is_plain() || listing.format == Format::Table {
                let shown = shown.collect::<Result<Vec<_>>>()?;
                listing.print_records(ENTRY_COLUMNS, &shown, || table(&shown))?;
            } else {
                listing.export(ENTRY_COLUMNS, shown)?;
            }
            // A new database has no meanings, and a worksheet without them should say why.
            if !listing.is_plain() && total > 0 && !have_meanings {
                let remedy = hints::hint(&Problem::NoMeanings { dictionary: context.dict().to_string() });
                ui::note(format!("none of these has a meaning; {}", remedy.unwrap_or_default()));
            }
            Ok(total)
        })?;
        if total == 0 && !context.json {
            ui::note("no idiom matches");
        }
        Ok(Exit::found(total > 0))
    }
}

fn table(entries: &[Entry]) -> String {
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
            entry.word.to_string(),
            entry.pinyin.to_string(),
            entry.frequency.to_string(),
            entry.tier.to_string(),
            meaning,
        ];
        cells.into_iter().take(header.len())
    };
    ui::table(&header, entries.iter().map(row))
}
