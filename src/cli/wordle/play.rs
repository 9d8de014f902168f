//! `miti wordle play`

use std::path::PathBuf;

use serde_json::json;

use super::advice::header;
use super::board;
use super::options::MethodOptions;
use crate::api::room::OWN_ROOM;
use crate::api::wordle::{Comparison, GuessRequest, HostedRound, NewRoundRequest, Review};
use crate::api::{Command, Database};
use crate::cli::context::{Context, Seed, TierLimit};
use crate::cli::exit::Exit;
use crate::cli::output_file::OutputFile;
use crate::cli::ui;
use crate::cli::ui::numbers::count;
use crate::cli::ui::prompt::Prompt;
use crate::error::Result;
use crate::language::{Language, phrase};

/// Play a round, then see each guess beside the best one
///
/// With --strict your own guesses must be idioms too.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  miti wordle play\n  miti wordle play --daily\n  miti wordle play --seed 7 --strict --tries 6"
)]
pub struct Args {
    /// Play the idiom that everyone gets on this date; it is saved if you leave [default: today]
    #[arg(long, value_name = "DATE", num_args = 0..=1, default_missing_value = "today", conflicts_with_all = ["answer", "tier", "seed"])]
    daily: Option<String>,
    /// Set the answer, for someone else to guess [default: a random common idiom]
    #[arg(long)]
    answer: Option<String>,
    /// How many guesses you have
    #[arg(long, value_name = "N", default_value_t = NewRoundRequest::default().tries)]
    tries: usize,
    /// Save the board as a picture
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    #[command(flatten)]
    rarest: TierLimit,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    options: MethodOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let database = context.database()?.with_language(context.language_of_output());
        let picture = self.png.map(|path| OutputFile::new(&path, &database)).transpose()?;
        let method = self.options.method();
        let request = NewRoundRequest {
            room: self.daily.is_some().then(|| OWN_ROOM.to_owned()),
            daily: self.daily,
            answer: self.answer,
            tier: self.rarest.tier,
            seed: self.seed.seed,
            ..NewRoundRequest::default()
                .rules(method.rules)
                .symbols(method.symbols)
                .strict(method.strict)
                .tries(self.tries)
        };
        let started = database.round_start(&request)?;
        let mut round = play_out(context, &database, &request, started.clone())?;
        // Only a day's first round is come back to.
        if round.daily.is_none() || round.round != started.round {
            round = database.round_resign(round.round)?;
        }
        if let Some(file) = picture {
            file.replace(|draft| database.round_board(round.round, Some(method.symbols))?.write_to(draft))?;
        }
        let language = context.language();
        let Some(share) = &round.share else {
            context.print(&round, || {
                language.say(phrase!("round.paused", day = ui::joined(&round.daily, "")))
            })?;
            return Ok(Exit::Paused);
        };
        let review = database.round_review(round.round, method)?;
        let mut text = describe(&review, round.explanation.clone(), language);
        // Each guess has both its marks and its review.
        let mut answer = json!(round);
        for (guess, comparison) in answer["guesses"].as_array_mut().into_iter().flatten().zip(&review.guesses)
        {
            guess
                .as_object_mut()
                .into_iter()
                .zip(json!(comparison).as_object())
                .for_each(|(guess, more)| guess.extend(more.clone()));
        }
        if let Some(days) = round.streak {
            text += &format!("\n{}\n\n{share}", language.say(phrase!("round.streak", days = days)));
        }
        context.print(&answer, || language.in_own_script(&text))?;
        Ok(Exit::found(round.solved))
    }
}

/// Returns once the round is over, or the player leaves.
fn play_out(
    context: &Context,
    database: &Database,
    request: &NewRoundRequest,
    mut round: HostedRound,
) -> Result<HostedRound> {
    let (language, mut prompt) = (context.language(), Prompt::new()?);
    let help = match &round.daily {
        Some(day) if round.ending.is_some() => language.say(phrase!("round.played", day = day)),
        _ => language.say(phrase!("wordle.play-help", tries = round.tries_left)),
    };
    ui::explain(format!("{help}\n{}", language.say(phrase!("wordle.legend"))));
    round.guesses.iter().try_for_each(|guess| board::print(context, &guess.tiles))?;
    let tell_hint = |hint: &String| context.narrate(language.say(phrase!("wordle.hint", hint = hint)));
    round.hints.iter().try_for_each(tell_hint)?;
    loop {
        let number = if round.ending.is_some() { 1 } else { round.guesses.len() + 1 };
        let Some(line) = prompt.command(&language.say(phrase!("wordle.guess-prompt", number = number)))?
        else {
            return Ok(round);
        };
        if round.ending.is_some() {
            if Command::of(&line).is_some() {
                return Ok(round);
            }
            round = database.round_start(&request.clone().again(true))?;
        }
        let id = round.round;
        match Command::of(&line) {
            Some(Command::Hint) => {
                round = database.round_hint(id, None)?;
                round.hints.last().into_iter().try_for_each(tell_hint)?;
            }
            Some(Command::Undo) => match round.guesses.last() {
                None => context.narrate(language.say(phrase!("wordle.no-guess")))?,
                Some(last) => {
                    if let Some(before) = context.forgive(database.round_undo(id))? {
                        context.narrate(language.say(phrase!("wordle.taken-back", word = last.guess)))?;
                        round = before;
                    }
                }
            },
            Some(Command::Resign) => round = database.round_resign(id)?,
            Some(_) => ui::explain(&help),
            None => {
                let Some(next) = context
                    .forgive(database.round_guess(&GuessRequest::new(id, line).symbols(request.symbols)))?
                else {
                    continue;
                };
                round = next;
                match round.guesses.last().filter(|_| !round.repeated) {
                    None => context.note(phrase!("round.repeated")),
                    Some(last) => {
                        board::print(context, &last.tiles)?;
                        context.note_standard_forms(
                            round.misspelt.iter().filter(|form| form.word == last.guess),
                        );
                    }
                }
            }
        }
        if round.ending.is_some() {
            return Ok(round);
        }
    }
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
