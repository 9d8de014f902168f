//! `miti wordle play`

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde::Serialize;
use serde_json::json;

use super::board::{self, Board, LEGEND};
use super::{MethodOptions, with_advisor};
use crate::cli::ui::numbers::count;
use crate::cli::ui::prompt::{Prompt, forgive};
use crate::cli::{Context, Exit, Seed, ui};
use crate::error::Result;
use crate::reading::Word;
use crate::wordle::TRIES;
use crate::wordle::advisor::Advisor;
use crate::wordle::clue::{Clue, Guess};
use crate::wordle::narrow::Guessable;

const ANSWERS_TO_DRAW_FROM: usize = 2000;

/// Play a round, then see each guess beside the best one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti wordle play\n  miti wordle play --seed 7")]
pub struct Args {
    /// Set the answer, for someone else to guess [default: a random common idiom]
    #[arg(long)]
    answer: Option<Guess>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    options: MethodOptions,
}

/// One guess beside the best, each with how many candidates it left.
#[derive(Serialize)]
struct Comparison {
    candidates: usize,
    guess: Word,
    left: usize,
    best: Word,
    left_by_best: usize,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        with_advisor(context, self.options.method(), |advisor| {
            let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(self.seed.value());
            let answer = match &self.answer {
                Some(answer) => advisor.look_up(answer)?,
                None => advisor
                    .commonest(ANSWERS_TO_DRAW_FROM)?
                    .choose(&mut random)
                    .expect("there is at least one")
                    .clone(),
            };
            let guesses = play_round(context, advisor, &answer)?;
            let (is_solved, review) = (
                guesses.last().is_some_and(|last| last.word == answer.word),
                review(advisor, &guesses, &answer)?,
            );
            let meaning = advisor.dictionary.explanation(&answer.word)?;
            context.print(&json!({"answer": answer.word, "solved": is_solved, "guesses": review}), || {
                let ending = if is_solved {
                    format!("Solved in {}: {}", guesses.len(), answer.word)
                } else {
                    format!("The answer was {}", answer.word)
                };
                let rows = review.iter().map(|row| {
                    [
                        count(row.candidates),
                        row.guess.to_string(),
                        count(row.left),
                        row.best.to_string(),
                        count(row.left_by_best),
                    ]
                });
                let table = (!review.is_empty())
                    .then(|| ui::table(&["candidates", "your guess", "left", "best guess", "left"], rows));
                ui::joined([Some(ending), meaning, table].into_iter().flatten(), "\n")
            })?;
            Ok(Exit::found(is_solved))
        })
    }
}

fn play_round(context: &Context, advisor: &Advisor<'_>, answer: &Guessable) -> Result<Vec<Guessable>> {
    let (rules, mut prompt, mut guesses) = (advisor.method.rules, Prompt::new()?, Vec::<Guessable>::new());
    let mut hints = answer
        .tiles
        .0
        .iter()
        .flat_map(|tile| [tile.syllable.marked().to_owned(), tile.character.to_string()])
        .cycle()
        .skip(2);
    ui::note(format!("Guess the idiom in {TRIES} tries: any four characters, or hint, or quit.\n{LEGEND}"));
    while guesses.len() < TRIES && guesses.last().is_none_or(|last| last.word != answer.word) {
        let Some(line) = prompt.command(&format!("guess {}> ", guesses.len() + 1))? else { break };
        if line == "hint" || line == "提示" {
            context.narrate(format!("the answer has {}", hints.next().unwrap_or_default()))?;
        } else if let Some(guess) = forgive(line.parse().and_then(|guess| advisor.look_up(&guess)))? {
            let (tiles, seen) = (
                rules.displayed(&guess.tiles, &answer.tiles),
                rules.mark(&guess.tiles, &answer.tiles).into(),
            );
            board::print(context, &Board { rules, tiles, seen })?;
            guesses.push(guess);
        }
    }
    Ok(guesses)
}

fn review(advisor: &Advisor<'_>, guesses: &[Guessable], answer: &Guessable) -> Result<Vec<Comparison>> {
    let clue = |guess: &Guessable| {
        let displayed = Some(guess.tiles.0.iter().map(|tile| tile.syllable).collect());
        Clue::Marked(
            Guess { word: guess.word.clone(), displayed },
            advisor.method.rules.mark(&guess.tiles, &answer.tiles).into(),
        )
    };
    let clues: Vec<Clue> = guesses.iter().map(clue).collect();
    let compare = |(turn, guess): (usize, &Guessable)| {
        let advice = advisor.advise(&advisor.evidence(&clues[..turn])?)?;
        let best = advice
            .guess
            .map_or(Ok(guess.clone()), |word| advisor.look_up(&Guess { word, displayed: None }))?;
        let left_by = |guess: &Guessable| {
            advisor
                .narrow(&advisor.evidence(&[&clues[..turn], &[clue(guess)]].concat())?)
                .map(|advice| advice.candidates.len())
        };
        Ok(Comparison {
            candidates: advice.candidates.len(),
            guess: guess.word.clone(),
            left: left_by(guess)?,
            left_by_best: left_by(&best)?,
            best: best.word,
        })
    };
    guesses.iter().enumerate().map(compare).collect()
}
