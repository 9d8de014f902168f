//! `miti find`

use super::{Context, Exit, ui};
use crate::dictionary::find::{Part, PartAt, Search};
use crate::error::{Error, Result};
use crate::reading::{Final, Initial, Tone};
use crate::text::half_width;

/// Find idioms by characters, pinyin, sounds or meaning
#[derive(clap::Args)]
#[command(
    arg_required_else_help = true,
    after_help = "Examples:
  miti find '一?一?'
  miti find 'hua she'
  miti find yffs
  miti find 马 --initial 1=l --tone last=2
  miti find --meaning 勤奋"
)]
pub struct Args {
    /// Characters (? is any one, * any run), pinyin with or without tones, or first letters
    pattern: Vec<String>,
    /// The initial at a position (from 1, or `last`); leave it empty for none
    #[arg(long, value_name = "POSITION=INITIAL", value_parser = initial_at)]
    initial: Vec<PartAt>,
    /// The final at a position
    #[arg(long = "final", value_name = "POSITION=FINAL", value_parser = final_at)]
    finals: Vec<PartAt>,
    /// The tone at a position; 0 is neutral
    #[arg(long, value_name = "POSITION=TONE", value_parser = tone_at)]
    tone: Vec<PartAt>,
    /// Words that the explanation contains
    #[arg(short, long, value_name = "TEXT")]
    meaning: Vec<String>,
    /// The number of characters
    #[arg(long, value_name = "N")]
    length: Option<u8>,
    #[command(flatten)]
    limit: ui::Limit,
}

fn initial_at(text: &str) -> Result<PartAt, String> {
    part_at(text, |value| Initial::parse(value).map(Part::Initial))
}

fn final_at(text: &str) -> Result<PartAt, String> {
    part_at(text, |value| Final::parse(&value.replace('ü', "v")).map(Part::Final))
}

fn tone_at(text: &str) -> Result<PartAt, String> {
    part_at(text, |value| Tone::from_digit(value.parse().ok()?).map(Part::Tone))
}

fn part_at(text: &str, parse: fn(&str) -> Option<Part>) -> Result<PartAt, String> {
    let text = half_width(text).to_lowercase();
    let (position, value) =
        text.split_once(['=', ':']).ok_or("expected a position and a value, such as 1=zh")?;
    let position =
        if position == "last" { Some(-1) } else { position.parse().ok().filter(|position| *position != 0) };
    Ok(PartAt {
        position: position.ok_or("a position is a number from 1, or `last`")?,
        part: parse(value).ok_or("pinyin has no such part")?,
    })
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let store = context.store()?;
        let dictionary = context.dictionary(&store)?;
        let has_meanings = dictionary.has_meanings()?;
        if !self.meaning.is_empty() && !has_meanings {
            return Err(Error::input(format!("the dictionary {} has no meanings", dictionary.name))
                .with_hint("`miti import --download xinhua` adds them"));
        }
        let entries = dictionary.search(&Search {
            pattern: (!self.pattern.is_empty()).then(|| self.pattern.join(" ")),
            parts: [self.initial, self.finals, self.tone].concat(),
            meaning: self
                .meaning
                .iter()
                .flat_map(|text| text.split_whitespace())
                .map(str::to_owned)
                .collect(),
            length: self.length.map(usize::from),
        })?;
        let shown = self.limit.apply(&entries, context.json);
        context.print(&shown, || {
            if shown.is_empty() {
                ui::note("no idiom matches");
                return String::new();
            }
            let header = &["word", "pinyin", "frequency", "meaning"][..3 + usize::from(has_meanings)];
            let rows = shown.iter().map(|entry| {
                let meaning = ui::shortened(entry.meaning.explanation.as_deref().unwrap_or_default());
                [entry.word.to_string(), entry.pinyin.to_string(), entry.frequency.to_string(), meaning]
                    .into_iter()
                    .take(header.len())
            });
            ui::table(header, rows)
        })?;
        Ok(Exit::found(!entries.is_empty()))
    }
}
