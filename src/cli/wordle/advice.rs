//! How advice is shown.

use serde_json::{Value, json};

use crate::cli::ui;
use crate::cli::ui::numbers::count;
use crate::error::Result;
use crate::wordle::advisor::{Advice, Advisor, FilterReport, Standing};
use crate::wordle::knowledge::Known;
use crate::wordle::narrow::{Candidate, Contradiction, Evidence};

#[derive(clap::Args)]
pub(super) struct Display {
    /// How many candidates to describe
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// Show the SQL pre-filter, and how many rows it kept
    #[arg(long)]
    explain: bool,
}

impl Display {
    pub fn json(&self, evidence: &Evidence, advice: &Advice) -> Value {
        let describe = |(probability, candidate): &(f64, Candidate)| {
            json!({
                "word": candidate.entry.word,
                "probability": probability,
                "contradicts": contradictions(evidence, candidate),
            })
        };
        let mut value = json!({
            "guess": advice.guess,
            "standing": advice.standing,
            "remaining": advice.candidates.len(),
            "candidates": advice.candidates.iter().map(|(_, candidate)| &candidate.entry.word).collect::<Vec<_>>(),
            "likeliest": advice.candidates.iter().take(self.top).map(describe).collect::<Vec<_>>(),
            "from_phrases": advice.from_phrases,
            "known": evidence.knowledge(),
        });
        if self.explain {
            value["prefilters"] = advice
                .filters
                .iter()
                .map(|report| {
                    json!({
                        "dict": report.dictionary,
                        "sql": report.filter.sql,
                        "parameters": report.filter.parameters,
                        "rows": report.rows_kept,
                    })
                })
                .collect();
        }
        value
    }

    pub fn text(&self, advisor: &Advisor<'_>, evidence: &Evidence, advice: &Advice) -> Result<String> {
        let mut lines: Vec<String> =
            advice.filters.iter().filter(|_| self.explain).map(explanation).collect();
        let Some(guess) = &advice.guess else {
            lines.push(
                "No listed word fits or comes near. Check the marks; if they are right, this is known:"
                    .to_owned(),
            );
            lines.push(knowledge_table(&evidence.knowledge()));
            return Ok(lines.join("\n"));
        };
        let (left, pinyin) = (
            count(advice.candidates.len()),
            advisor.dictionary.read(guess).map(|read| read.1.to_string()).unwrap_or_default(),
        );
        if advice.from_phrases {
            lines.push(format!(
                "No new idiom of {} fits, so these are from the built-in phrases.",
                advisor.dictionary.name
            ));
        }
        lines.push(match advice.standing {
            Standing::Solved => format!("Solved: {guess}  {pinyin}"),
            Standing::Certain => format!("The answer is {guess}  {pinyin}  (certain)"),
            Standing::LastListed => {
                format!("Guess {guess}  {pinyin}  (the last one listed; the game may know others)")
            }
            Standing::Nearest => format!(
                "Nothing fits exactly; is a mark mistyped?\nGuess {guess}  {pinyin}  ({left} come near)"
            ),
            Standing::Open | Standing::Unknown => format!("Guess {guess}  {pinyin}  ({left} candidates)"),
        });
        if !evidence.is_empty() && advice.standing != Standing::Solved && self.top > 0 {
            lines.push(self.candidate_table(advisor, evidence, advice)?);
        }
        Ok(lines.join("\n"))
    }

    fn candidate_table(&self, advisor: &Advisor<'_>, evidence: &Evidence, advice: &Advice) -> Result<String> {
        let mut rows = Vec::new();
        for (probability, candidate) in advice.candidates.iter().take(self.top) {
            let Candidate { entry, .. } = candidate;
            let pinyin = ui::joined(entry.tiles.0.map(|tile| tile.syllable.marked()), " ");
            let meaning = ui::shortened(&advisor.dictionary.explanation(&entry.word)?.unwrap_or_default());
            rows.push([
                entry.word.to_string(),
                pinyin,
                format!("{:5.1}%", 100.0 * probability),
                contradictions(evidence, candidate).join("; "),
                meaning,
            ]);
        }
        let header = ["candidate", "pinyin", "chance", "contradicts", "meaning"];
        let filled: Vec<usize> =
            (0..header.len()).filter(|column| rows.iter().any(|row| !row[*column].is_empty())).collect();
        Ok(ui::table(
            &Vec::from_iter(filled.iter().map(|column| header[*column])),
            rows.iter().map(|row| filled.iter().map(|column| row[*column].clone())),
        ))
    }
}

fn explanation(FilterReport { dictionary, filter, rows_kept }: &FilterReport) -> String {
    format!(
        "{};\n-- with [{}] it kept {} rows of {dictionary}\n",
        filter.sql,
        filter.parameters.join(", "),
        count(*rows_kept)
    )
}

fn contradictions(evidence: &Evidence, candidate: &Candidate) -> Vec<String> {
    let describe = |contradiction: &Contradiction| match *contradiction {
        Contradiction::Mark { turn, channel, place, due } => {
            format!("{} {channel} {} would be {}", evidence.turns[turn].word, place + 1, due.symbol())
        }
        Contradiction::Hint(hint) => format!("the hint {hint}"),
    };
    candidate.contradictions.iter().map(describe).collect()
}

fn knowledge_table(knowledge: &[Known]) -> String {
    let row = |known: &Known| {
        let places = known.places.clone().map(|value| value.unwrap_or_else(|| "?".to_owned()));
        [known.channel.to_string()]
            .into_iter()
            .chain(places)
            .chain([ui::joined(&known.somewhere, " "), ui::joined(&known.nowhere, " ")])
    };
    ui::table(&["", "1", "2", "3", "4", "somewhere", "nowhere"], knowledge.iter().map(row))
}
