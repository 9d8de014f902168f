//! `miti solitaire play`

use std::sync::atomic::Ordering;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde_json::json;

use super::options::{PlayerOptions, Rule};
use crate::cli::ui::prompt::{Prompt, forgive};
use crate::cli::{Context, Exit, ui};
use crate::dictionary::Dictionary;
use crate::error::{Error, Result};
use crate::reading::Word;
use crate::solitaire::Verdict;
use crate::solitaire::arena::fair_openings;
use crate::solitaire::game::{Game, GameId, Seat, Setup, Side, decide};
use crate::solitaire::graph::Graph;
use crate::solitaire::players::{PlayerKind, Settings};
use crate::solitaire::tables::{load_graph, unfinished_game};

const HELP: &str = "Type an idiom, or: hint, list, undo, resign, quit (the game stays saved).";
const OPENINGS_TO_DRAW_FROM: usize = 300;
const REPLIES_LISTED: usize = 20;

/// Play a game in the terminal; it is saved move by move
///
/// The players are manual (you), best, classic, mcts, greedy, random, and the easier levels medium
/// and easy, which keep to common idioms.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire play --level easy
  miti solitaire play classic random --opening 一心一意
  miti solitaire play --resume")]
pub struct Args {
    /// Who answers the opening
    #[arg(default_value = "manual")]
    first: Seat,
    /// Who plays against them
    #[arg(default_value = "best")]
    second: Seat,
    /// The second player, by another name: easy, medium or hard
    #[arg(long, conflicts_with = "second")]
    level: Option<Seat>,
    /// The first idiom [default: a random common one]
    #[arg(long, value_name = "IDIOM")]
    opening: Option<Word>,
    /// Continue a saved game [default: the latest unfinished one]
    #[arg(long, value_name = "GAME", conflicts_with_all = ["first", "second", "level", "opening", "rule"])]
    resume: Option<Option<GameId>>,
    #[command(flatten)]
    linking: Rule,
    #[command(flatten)]
    options: PlayerOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let (store, settings) = (context.saving_store()?, self.options.settings());
        let saved = self.resume.map(|id| unfinished_game(&store, id)).transpose()?;
        let dictionary =
            Dictionary::open(&store, saved.as_ref().map_or(&context.dict, |saved| &saved.dictionary))?;
        let setup = saved.as_ref().map_or(
            Setup { rule: self.linking.rule, seats: [self.first, self.level.unwrap_or(self.second)] },
            |saved| saved.setup,
        );
        let graph = load_graph(&dictionary, setup.rule, None)?;
        let game = match (saved, self.opening) {
            (Some(saved), _) => Game::resume(&dictionary, &graph, saved.id, setup, &saved.words)?,
            (None, Some(opening)) => Game::start(&dictionary, &graph, setup, &opening)?,
            (None, None) => Game::start(&dictionary, &graph, setup, common_opening(&graph, settings.seed)?)?,
        };
        let mut table = Table { game, settings, context, prompt: Prompt::new()? };
        let winner = table.play_out()?;
        let (game, chain) = (&table.game, graph.words(table.game.position.history()));
        let value = json!({
            "game": game.id,
            "status": if winner.is_some() { "finished" } else { "paused" },
            "winner": winner.map(Side::number),
            "chain": chain,
        });
        context.print(&value, || match winner {
            Some(side) => {
                format!("{} (player {}) wins after {} idioms", game.seat(side), side.number(), chain.len())
            }
            None => format!("game {0} is paused; continue with: miti solitaire play --resume {0}", game.id),
        })?;
        Ok(if winner.is_some() { Exit::Done } else { Exit::Paused })
    }
}

fn common_opening(graph: &Graph, seed: u64) -> Result<&Word> {
    let mut openings = fair_openings(graph);
    openings.sort_by_key(|idiom| std::cmp::Reverse(graph.edge(*idiom).frequency));
    openings.truncate(OPENINGS_TO_DRAW_FROM);
    let opening = openings.choose(&mut rand_pcg::Pcg64Mcg::seed_from_u64(seed));
    opening.map(|idiom| graph.word(*idiom)).ok_or_else(|| Error::input("the dictionary has no idioms"))
}

enum Turn {
    Taken,
    Conceded,
    Left,
}

struct Table<'a> {
    game: Game<'a>,
    settings: Settings,
    context: &'a Context,
    prompt: Prompt,
}

impl Table<'_> {
    /// Returns the winner, or `None` if the game was left unfinished.
    fn play_out(&mut self) -> Result<Option<Side>> {
        let (graph, seats) = (self.game.position.graph, self.game.setup.seats);
        let mut programs = [0, 1].map(|side| match seats[side] {
            Seat::Program(kind) => Some(kind.player(
                graph,
                Settings { seed: self.settings.seed.wrapping_add(side as u64), ..self.settings },
            )),
            Seat::Manual => None,
        });
        if seats.contains(&Seat::Manual) {
            ui::note(format!("Game {}, linked by {}. {HELP}", self.game.id, self.game.setup.rule));
        }
        (0..self.game.position.history().len()).try_for_each(|ply| self.show(ply))?;
        let interrupted = ui::signals::catch_interrupt()?;
        while !interrupted.load(Ordering::Relaxed) {
            let turn = match &mut programs[self.game.side_to_move() as usize] {
                _ if self.game.position.legal_moves().is_empty() => {
                    self.context.narrate(format!(
                        "no idiom is left that starts with {}",
                        self.game.position.needed().unwrap_or_default()
                    ))?;
                    Turn::Conceded
                }
                Some(program) => {
                    match decide(self.game.dictionary.store, &mut **program, &self.game.position)?.idiom {
                        Some(idiom) => self.play(graph.word(idiom))?,
                        None => self
                            .context
                            .narrate(format!(
                                "{} cannot think of one",
                                self.game.seat(self.game.side_to_move())
                            ))
                            .map(|()| Turn::Conceded)?,
                    }
                }
                None => self.ask()?,
            };
            match turn {
                Turn::Taken => {}
                Turn::Conceded => return self.game.concede().map(Some),
                Turn::Left => break,
            }
        }
        Ok(None)
    }

    fn ask(&mut self) -> Result<Turn> {
        let Some(line) = self.prompt.command(&format!(
            "{}> ",
            crate::text::printable(self.game.position.needed().unwrap_or_default())
        ))?
        else {
            return Ok(Turn::Left);
        };
        let (position, graph) = (&self.game.position, self.game.position.graph);
        match line.as_str() {
            "resign" | "认输" => return Ok(Turn::Conceded),
            "help" | "?" | "？" => ui::note(HELP),
            "list" => {
                ui::note(ui::joined(graph.words(&position.legal_moves()).iter().take(REPLIES_LISTED), " "))
            }
            "hint" | "提示" => {
                let decision = decide(
                    self.game.dictionary.store,
                    &mut *PlayerKind::Best.player(graph, self.settings),
                    position,
                )?;
                let remark = match decision.verdict {
                    Verdict::Win => ", which wins",
                    Verdict::Loss => ", though best play beats it",
                    Verdict::Unknown => "",
                };
                ui::note(format!(
                    "try {}{remark}",
                    ui::joined(decision.idiom.map(|idiom| graph.word(idiom)), "")
                ));
            }
            "undo" | "悔棋" => {
                _ = forgive(
                    self.game.undo().and_then(|()| self.show(self.game.position.history().len() - 1)),
                )?
            }
            _ => _ = forgive(line.parse().and_then(|word| self.play(&word)))?,
        }
        Ok(Turn::Taken)
    }

    fn play(&mut self, word: &Word) -> Result<Turn> {
        self.game.play(word)?;
        self.show(self.game.position.history().len() - 1).map(|()| Turn::Taken)
    }

    fn show(&self, ply: usize) -> Result<()> {
        let Game { dictionary, position, .. } = &self.game;
        let (word, reading) = dictionary.read(position.graph.word(position.history()[ply]))?;
        let player =
            if ply == 0 { "opening".to_owned() } else { self.game.seat(Side::of_ply(ply)).to_string() };
        let meaning = dictionary.explanation(&word)?.map(|meaning| format!("  {}", ui::shortened(&meaning)));
        self.context.narrate(format!("{player:<8} {word}  {reading}{}", meaning.unwrap_or_default()))
    }
}
