//! `miti solitaire analyze`

use serde_json::json;

use super::options::{GameSoFar, Thinking};
use crate::cli::{Context, Exit, ui};
use crate::error::{Error, Result};
use crate::solitaire::Verdict;
use crate::solitaire::engine::{Engine, Reply};

/// Show each possible reply with its verdict and a main line
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire analyze 画蛇添足 --rule tone")]
pub struct Args {
    #[command(flatten)]
    game: GameSoFar,
    #[command(flatten)]
    thinking: Thinking,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let store = context.store()?;
        self.game.with_position(&context.dictionary(&store)?, |position| {
            if position.history().is_empty() {
                return Err(Error::input("there is no position to analyse")
                    .with_hint("give the game so far; the view `nodes` has the verdict on each syllable"));
            }
            let (graph, replies) = (position.graph, Engine::new(self.thinking.budget()).analyze(position));
            let verdict = replies.iter().map(|reply| reply.verdict).min().unwrap_or(Verdict::Loss);
            let tail = |reply: &Reply| graph.edge(reply.idioms[0]).tail.clone();
            let to_json = |reply: &Reply| {
                json!({
                    "idiom": graph.word(reply.idioms[0]),
                    "alike": graph.words(&reply.idioms[1..]),
                    "next": tail(reply),
                    "verdict": reply.verdict,
                    "line": graph.words(&reply.line),
                })
            };
            context.print(
                &json!({
                    "verdict": verdict,
                    "replies": replies.iter().map(to_json).collect::<Vec<_>>(),
                }),
                || {
                    let words = |idioms| ui::joined(graph.words(idioms), " ");
                    let rows = replies.iter().map(|reply| {
                        [reply.verdict.to_string(), tail(reply), words(&reply.idioms), words(&reply.line)]
                    });
                    ui::table(&["verdict", "to", "reply", "main line"], rows)
                },
            )?;
            Ok(Exit::found(!replies.is_empty()))
        })
    }
}
