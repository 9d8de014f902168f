//! `miti find`

use super::context::{Context, TierLimit};
use super::exit::Exit;
use super::ui;
use crate::api::lookup::{Entry, FindRequest};
use crate::error::Result;
use crate::text::printable;

/// Find idioms by characters, pinyin, zhuyin, sounds or meaning
#[derive(clap::Args)]
#[command(
    arg_required_else_help = true,
    after_help = "Examples:
  miti find '一?一?'
  miti find 'hua she'
  miti find yffs
  miti find 马 --initial 1=l --tone last=2
  miti find ㄏㄨㄚˋㄕㄜˊ
  miti find 虎 --tier 1
  miti find --meaning 勤奋"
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

    #[command(flatten)]
    limit: ui::Limit,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let entries = context.database()?.find(&FindRequest {
            pattern: (!self.pattern.is_empty()).then(|| self.pattern.join(" ")),
            initial: self.initial,
            r#final: self.finals,
            tone: self.tone,
            meaning: Some(self.meaning.join(" ")),
            length: self.length,
            tier: self.rarest.tier,
            limit: 0,
        })?;
        let shown = self.limit.apply(&entries, context.json);
        context.print(&shown, || table(shown))?;
        Ok(Exit::found(!entries.is_empty()))
    }
}

fn table(entries: &[Entry]) -> String {
    if entries.is_empty() {
        ui::note("no idiom matches");
        return String::new();
    }
    for entry in entries {
        if let Some(right) = &entry.misspelling_of {
            ui::note(format!("{} is a misspelling of {}", entry.word, printable(right)));
        }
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
