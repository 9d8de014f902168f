//! `miti solitaire puzzle`

use super::names;
use super::options::Rule;
use crate::api::solitaire::{Defence, DefenceRequest, Endgame, EndgameRequest, HouseRules, NextRequest};
use crate::api::{Command, Database};
use crate::cli::context::{Context, Seed};
use crate::cli::exit::Exit;
use crate::cli::selection::Selection;
use crate::cli::ui;
use crate::cli::ui::prompt::Prompt;
use crate::error::Result;
use crate::language::{Phrase, phrase};

/// Set an endgame: you move, and win in so many moves
///
/// --tier and --length bind both sides. The other conditions choose the idiom that you must answer.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire puzzle --moves 2 --rule char --tier 2 --play
  miti solitaire puzzle --moves 3 --seed 7")]
pub struct Args {
    /// How many moves of your own the win takes, up to 6
    #[arg(long, value_name = "N", default_value_t = EndgameRequest::default().moves)]
    moves: u8,
    /// Play it out against the best defence, instead of printing its answers
    #[arg(long)]
    play: bool,
    /// Take set phrases too, such as 到此为止
    #[arg(long)]
    phrases: bool,
    #[command(flatten)]
    linking: Rule,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    selection: Selection,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (database, language) = (context.database()?, context.language());
        let selection = self.selection.read(&database)?;
        let house = HouseRules {
            lenient: false,
            length: selection.find.length,
            tier: selection.find.tier,
            phrases: self.phrases,
        };
        let request = EndgameRequest {
            moves: self.moves,
            rule: self.linking.rule,
            house,
            seed: self.seed.seed,
            selection,
        };
        let endgame = database.solitaire_puzzle(&request)?;
        let task = phrase!(
            "endgame.task",
            moves = endgame.moves,
            next = endgame.next,
            rules = names::rules(request.rule, house, language)
        );
        let mut lines = vec![ui::joined(&endgame.history, " → "), language.say(task)];
        let is_solved = self.play && {
            context.narrate(std::mem::take(&mut lines).join("\n"))?;
            play_out(context, &database, &endgame, &request)?
        };
        lines.extend(
            (!is_solved)
                .then(|| language.say(phrase!("endgame.answers", words = language.list(&endgame.answers)))),
        );
        context.print(&endgame, || language.in_own_script(&lines.join("\n")))?;
        Ok(Exit::found(is_solved || !self.play))
    }
}

/// Tells whether it was solved. A move that fails is explained, and taken back.
fn play_out(
    context: &Context,
    database: &Database,
    endgame: &Endgame,
    terms: &EndgameRequest,
) -> Result<bool> {
    let (language, mut prompt) = (context.language(), Prompt::new()?);
    let Endgame { history, mut next, mut moves, mut answers, .. } = endgame.clone();
    let mut history = Vec::from_iter(history.into_iter().map(String::from));
    context.note(phrase!("endgame.help"));
    while let Some(line) = prompt.command(&format!("{next}> "))? {
        match Command::of(&line) {
            Some(Command::Resign) => break,
            Some(Command::Hint) => {
                context.note(phrase!("solitaire.hint.win", idiom = ui::joined(answers.first(), "")))
            }
            Some(Command::List) => {
                let replies = database
                    .solitaire_next(&NextRequest::after(&history).rule(terms.rule).house(terms.house))?
                    .replies;
                ui::explain(language.in_own_script(&ui::joined(replies, " ")));
            }
            Some(_) => context.note(phrase!("endgame.help")),
            None => {
                let request = DefenceRequest::new(history.iter().chain([&line]), moves)
                    .rule(terms.rule)
                    .house(terms.house);
                let Some(defence) = context.forgive(database.solitaire_defend(&request))? else { continue };
                context.narrate(language.say(outcome(&defence, moves - 1)))?;
                match defence.reply {
                    None => return Ok(true),
                    Some(reply) if defence.wins => {
                        history.extend([line, reply.into()]);
                        (next, moves, answers) = (defence.next, moves - 1, defence.answers);
                    }
                    Some(_) => {}
                }
            }
        }
    }
    Ok(false)
}

fn outcome(Defence { idiom, wins, reply, next, replies, .. }: &Defence, moves: u8) -> Phrase {
    match reply {
        None => phrase!("endgame.won", next = next),
        Some(reply) if *wins => phrase!("endgame.reply", reply = reply, moves = moves),
        Some(reply) if *replies == 0 => {
            phrase!("endgame.fails.stuck", idiom = idiom, reply = reply, next = next)
        }
        Some(reply) if moves == 0 => phrase!("endgame.fails.last", idiom = idiom, reply = reply),
        Some(reply) => {
            phrase!("endgame.fails.slow", idiom = idiom, reply = reply, replies = replies, moves = moves)
        }
    }
}
