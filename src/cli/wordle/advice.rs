//! How advice is shown.

use crate::api::wordle::{Advice, AdviceRequest, Candidate, Known, Method, Prefilter};
use crate::cli::context::Context;
use crate::cli::ui;
use crate::cli::ui::numbers::count;
use crate::wordle::advisor::Standing;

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
    pub fn request(&self, method: Method) -> AdviceRequest {
        AdviceRequest::default().top(self.top).explain(self.explain).method(method)
    }
}

pub(super) fn describe(context: &Context, request: &AdviceRequest, advice: &Advice) -> String {
    let mut lines: Vec<String> = advice.prefilters.iter().flatten().map(explanation).collect();
    let Some(word) = &advice.guess else {
        lines.push(
            "No listed word fits or comes near. Check the marks; if they are right, this is known:"
                .to_owned(),
        );
        lines.push(knowledge_table(&advice.known));
        return lines.join("\n");
    };
    if advice.from_phrases {
        lines.push(format!("No new idiom of {} fits, so these are from the built-in phrases.", context.dict));
    }
    let guess = format!("{word}  {}", ui::joined(&advice.pinyin, ""));
    let left = count(advice.remaining);
    lines.push(match advice.standing {
        Standing::Solved => format!("Solved: {guess}"),
        Standing::Certain => format!("The answer is {guess}  (certain)"),
        Standing::LastListed => format!("Guess {guess}  (the last one listed; the game may know others)"),
        Standing::Nearest => {
            format!("Nothing fits exactly; is a mark mistyped?\nGuess {guess}  ({left} come near)")
        }
        Standing::Open | Standing::Unknown => format!("Guess {guess}  ({left} candidates)"),
    });
    if advice.opener_proven == Some(false) {
        lines.push("This opener is the best found in bounded time, and is not proven best.".to_owned());
    }
    let has_clues = !request.clues.is_empty() || !request.hints.is_empty();
    if has_clues && advice.standing != Standing::Solved && !advice.likeliest.is_empty() {
        lines.push(candidate_table(&advice.likeliest));
    }
    lines.join("\n")
}

/// Leaves out the columns that no candidate fills.
fn candidate_table(candidates: &[Candidate]) -> String {
    let row = |candidate: &Candidate| {
        [
            candidate.word.to_string(),
            candidate.pinyin.to_string(),
            format!("{:5.1}%", 100.0 * candidate.probability),
            candidate.contradicts.join("; "),
            ui::shortened(candidate.explanation.as_deref().unwrap_or_default()),
        ]
    };
    let rows: Vec<_> = candidates.iter().map(row).collect();
    let header = ["candidate", "pinyin", "chance", "contradicts", "meaning"];
    let filled: Vec<usize> =
        (0..header.len()).filter(|column| rows.iter().any(|row| !row[*column].is_empty())).collect();
    ui::table(
        &Vec::from_iter(filled.iter().map(|column| header[*column])),
        rows.iter().map(|row| filled.iter().map(|column| row[*column].clone())),
    )
}

fn explanation(Prefilter { dict, sql, parameters, rows }: &Prefilter) -> String {
    format!("{sql};\n-- with [{}] it kept {} rows of {dict}\n", parameters.join(", "), count(*rows))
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
