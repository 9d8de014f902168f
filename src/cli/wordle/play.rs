//! `miti wordle play`

use super::advice::header;
use super::board;
use super::options::MethodOptions;
use crate::api::Command;
use crate::api::Database;
use crate::api::wordle::{Comparison, Review, ReviewRequest, Round, RoundRequest};
use crate::cli::context::{Context, Seed, TierLimit};
use crate::cli::exit::Exit;
use crate::cli::ui;
use crate::cli::ui::numbers::count;
use crate::cli::ui::prompt::Prompt;
use crate::error::Result;
use crate::language::{Language, phrase};

/// Play a round, then see each guess beside the best one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti wordle play\n  miti wordle play --seed 7")]
pub struct Args {
    /// Set the answer, for someone else to guess [default: a random common idiom]
    #[arg(long)]
    answer: Option<String>,
    #[command(flatten)]
    rarest: TierLimit,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    options: MethodOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let database = context.database()?;
        let method = self.options.method();
        let mut request = RoundRequest {
            answer: self.answer,
            tier: self.rarest.tier,
            seed: self.seed.seed,
            ..RoundRequest::default().rules(method.rules).symbols(method.symbols)
        };
        let round = database.wordle_round(&request)?;
        request.answer.get_or_insert_with(|| round.answer.to_string());
        let meaning = round.explanation.clone();
        let played = play_out(context, &database, request, round)?;
        let review = database.wordle_review(&played.method(method))?;
        let language = context.language();
        context.print(&review, || language.in_own_script(&describe(&review, meaning, language)))?;
        Ok(Exit::found(review.solved))
    }
}

/// Returns what was played, once the round is over or the player leaves.
fn play_out(
    context: &Context,
    database: &Database,
    mut request: RoundRequest,
    mut round: Round,
) -> Result<ReviewRequest> {
    let mut hints_after = Vec::new();
    let mut prompt = Prompt::new()?;
    let language = context.language();
    let help = language.say(phrase!("wordle.play-help", tries = round.tries_left));
    ui::explain(format!("{help}\n{}", language.say(phrase!("wordle.legend"))));
    while round.tries_left > 0 {
        let Some(line) = prompt
            .command(&language.say(phrase!("wordle.guess-prompt", number = round.guesses.len() + 1)))?
        else {
            break;
        };
        match Command::of(&line) {
            Some(Command::Hint) => {
                request.hints += 1;
                hints_after.push(request.guesses.len());
                round = database.wordle_round(&request)?;
                context.narrate(
                    language.say(phrase!("wordle.hint", hint = ui::joined(round.hints.last(), ""))),
                )?;
            }
            Some(Command::Undo) => {
                let taken_back = request.guesses.pop();
                hints_after.iter_mut().for_each(|after| *after = request.guesses.len().min(*after));
                round = database.wordle_round(&request)?;
                let remark = taken_back.map_or_else(
                    || phrase!("wordle.no-guess"),
                    |word| phrase!("wordle.taken-back", word = word),
                );
                context.narrate(language.say(remark))?;
            }
            Some(Command::Resign) => break,
            Some(_) => ui::explain(&help),
            None => {
                if let Some(next) = context.forgive(database.wordle_round(&request.clone().guess(&line)))? {
                    request.guesses.push(line);
                    round = next;
                    let last = &round.guesses[round.guesses.len() - 1];
                    board::print(context, &last.tiles)?;
                    context.note_standard_forms(round.misspelt.iter().filter(|form| form.word == last.guess));
                }
            }
        }
    }
    Ok(ReviewRequest::new(request.answer.unwrap_or_default(), request.guesses).hints_after(hints_after))
}

fn describe(review: &Review, meaning: Option<String>, language: Language) -> String {
    let mut lines = vec![language.say(if review.solved {
        phrase!("wordle.solved-in", guesses = review.guesses.len(), word = review.answer)
    } else {
        phrase!("wordle.answer-was", word = review.answer)
    })];
    lines.extend(meaning);
    if !review.guesses.is_empty() {
        let names = language.say(phrase!("wordle.review-columns"));
        lines.push(ui::table(&header(&names), review.guesses.iter().map(row)));
    }
    lines.join("\n")
}

fn row(Comparison { candidates, guess, left, best, left_by_best, .. }: &Comparison) -> [String; 5] {
    [count(*candidates), guess.to_string(), count(*left), best.to_string(), count(*left_by_best)]
}
