//! How advice is shown.

use crate::api::wordle::Standing;
use crate::api::wordle::{Advice, AdviceRequest, Candidate, Chances, Correction, Known, Method, Prefilter};
use crate::cli::context::Context;
use crate::cli::ui;
use crate::cli::ui::numbers::count;
use crate::language::{Language, phrase};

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

pub(super) fn describe(
    context: &Context,
    request: &AdviceRequest,
    advice: &Advice,
    language: Language,
) -> String {
    let mut lines: Vec<String> = advice.prefilters.iter().flatten().map(explanation).collect();
    let Some(word) = &advice.guess else {
        lines.push(language.say(phrase!("wordle.unknown")));
        lines.push(knowledge_table(&advice.known, language));
        return lines.join("\n");
    };
    if advice.from_phrases {
        lines.push(language.say(phrase!("wordle.from-phrases", dict = context.dict())));
    }
    let word = format!("{word}  {}", ui::joined(&advice.pinyin, ""));
    let left = count(advice.remaining);
    lines.push(language.say(match advice.standing {
        Standing::Solved => phrase!("wordle.solved", word = word),
        Standing::Certain => phrase!("wordle.certain", word = word),
        Standing::LastListed => phrase!("wordle.last-listed", word = word),
        Standing::Nearest => phrase!("wordle.nearest", word = word),
        Standing::Unlisted => phrase!("wordle.unlisted", word = word),
        Standing::Open | Standing::Unknown => phrase!("wordle.open", word = word, left = left),
    }));
    if advice.opener_proven == Some(false) {
        lines.push(language.say(phrase!("wordle.unproven")));
    }
    let has_clues = !request.clues.is_empty() || !request.hints.is_empty();
    if has_clues && advice.standing != Standing::Solved {
        lines.extend((!advice.likeliest.is_empty()).then(|| candidate_table(&advice.likeliest, language)));
        lines.push(knowledge_table(&advice.known, language));
        lines.extend(advice.chances.map(|chances| describe_chances(chances, language)));
        lines.extend(advice.slip.as_ref().map(|slip| slip.describe(language)));
    }
    lines.join("\n")
}

fn describe_chances(chances: Chances, language: Language) -> String {
    let percent = |chance: f64| format!("{:.1}%", 100.0 * chance);
    language.say(phrase!(
        "wordle.chances",
        listed = percent(chances.listed),
        wrong_mark = percent(chances.wrong_mark),
        unlisted = percent(chances.unlisted)
    ))
}

/// A table's header, which the catalogue has as one text.
pub(super) fn header(text: &str) -> Vec<&str> {
    text.split('|').collect()
}

/// Leaves out the columns that no candidate fills.
fn candidate_table(candidates: &[Candidate], language: Language) -> String {
    let needs = |correction: &Correction| {
        language.say(phrase!(
            "wordle.needs",
            part = correction.part(language),
            colour = correction.colour(language)
        ))
    };
    let row = |candidate: &Candidate| {
        [
            candidate.word.to_string(),
            candidate.pinyin.to_string(),
            format!("{:5.1}%", 100.0 * candidate.probability),
            if candidate.corrections.len() == candidate.contradicts.len() {
                language.list(candidate.corrections.iter().map(needs))
            } else {
                language.say(phrase!("wordle.against-hint"))
            },
            ui::shortened(candidate.explanation.as_deref().unwrap_or_default()),
        ]
    };
    let rows: Vec<_> = candidates.iter().map(row).collect();
    let names = language.say(phrase!("wordle.candidate-columns"));
    let header = header(&names);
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

fn knowledge_table(knowledge: &[Known], language: Language) -> String {
    let row = |known: &Known| {
        let places = known.places.clone().map(|value| value.unwrap_or_else(|| "?".to_owned()));
        [language.say(phrase!(format!("channel.{}", known.channel)))]
            .into_iter()
            .chain(places)
            .chain([ui::joined(&known.somewhere, " "), ui::joined(&known.nowhere, " ")])
    };
    ui::table(&header(&language.say(phrase!("wordle.known-columns"))), knowledge.iter().map(row))
}
