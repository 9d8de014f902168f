//! `miti solitaire move`, `next`, `analyze` and `sets`: what can be played in a position.

use serde_json::{Map, json};

use super::chains::ends_of;
use super::options::{GameSoFar, PlayerOptions, Rule, Thinking};
use crate::cli::{Context, Outcome, ui};
use crate::error::{Error, Result};
use crate::reading::Word;
use crate::solitaire::Verdict;
use crate::solitaire::engine::{Engine, Reply};
use crate::solitaire::game::decide;
use crate::solitaire::players::PlayerKind;
use crate::solitaire::players::classic::{ORIGINAL_DEPTH, Set};

/// Reply to a game so far, with a verdict that is a proof or `unknown`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire move 一心一意
  miti solitaire move 画蛇添足 足智多谋 --rule char --json")]
pub struct MoveArgs {
    #[command(flatten)]
    game: GameSoFar,
    /// Who chooses
    #[arg(long, default_value = "best")]
    player: PlayerKind,
    #[command(flatten)]
    options: PlayerOptions,
}

impl MoveArgs {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let store = context.store()?;
        self.game.with_position(&context.dictionary(&store)?, |position| {
            let decision =
                decide(&store, &mut *self.player.player(position.graph, self.options.settings()), position)?;
            let idiom = decision.idiom.map(|idiom| position.graph.word(idiom));
            context.print(&json!({"idiom": idiom, "verdict": decision.verdict}), || ui::joined(idiom, ""))?;
            ui::note(match (idiom, decision.verdict) {
                _ if context.json => "",
                (None, Verdict::Loss) => "there is no move: the game is lost",
                (None, _) => "this player knows no move",
                (_, Verdict::Win) => "a proven win",
                (_, Verdict::Loss) => "a proven loss against best play",
                (_, Verdict::Unknown) => "the outcome is unknown",
            });
            Ok(Outcome::found(idiom.is_some()))
        })
    }
}

/// List the idioms that can follow a word, the commonest first
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire next 画蛇添足 --rule char")]
pub struct NextArgs {
    /// Any word, listed or not
    word: Word,
    #[command(flatten)]
    linking: Rule,
    #[command(flatten)]
    limit: ui::Limit,
}

impl NextArgs {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let store = context.store()?;
        let dictionary = context.dictionary(&store)?;
        let graph = self.linking.graph(&dictionary)?;
        let given = ends_of(&dictionary, &graph, self.linking.rule, &self.word)?;
        let replies: Vec<_> =
            graph.edges_from(&given.tail).into_iter().filter(|edge| edge.word != given.word).collect();
        let shown = self.limit.apply(&replies, context.json);
        if shown.is_empty() {
            ui::note(format!("no idiom starts with {}", given.tail));
        }
        let value = json!({"word": given.word, "next": given.tail, "replies": shown.iter().map(|edge| &edge.word).collect::<Vec<_>>()});
        context.print(&value, || ui::joined(shown.iter().map(|edge| &edge.word), "\n"))?;
        Ok(Outcome::found(!replies.is_empty()))
    }
}

/// Show each possible reply with its verdict and a main line
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire analyze 画蛇添足 --rule tone")]
pub struct AnalyzeArgs {
    #[command(flatten)]
    game: GameSoFar,
    #[command(flatten)]
    thinking: Thinking,
}

impl AnalyzeArgs {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let store = context.store()?;
        self.game.with_position(&context.dictionary(&store)?, |position| {
            if position.history().is_empty() {
                return Err(Error::input("there is no position to analyse").with_hint("give the game so far; the view `nodes` has the verdict on each syllable"));
            }
            let (graph, replies) = (position.graph, Engine::new(self.thinking.budget()).analyze(position));
            let verdict = replies.iter().map(|reply| reply.verdict).min().unwrap_or(Verdict::Loss);
            let tail = |reply: &Reply| graph.edge(reply.idioms[0]).tail.clone();
            let to_json = |reply: &Reply| {
                json!({"idiom": graph.word(reply.idioms[0]), "alike": graph.words(&reply.idioms[1..]), "next": tail(reply), "verdict": reply.verdict, "line": graph.words(&reply.line)})
            };
            context.print(&json!({"verdict": verdict, "replies": replies.iter().map(to_json).collect::<Vec<_>>()}), || {
                let words = |idioms| ui::joined(graph.words(idioms), " ");
                let rows = replies.iter().map(|reply| [reply.verdict.to_string(), tail(reply), words(&reply.idioms), words(&reply.line)]);
                ui::table(&["verdict", "to", "reply", "main line"], rows)
            })?;
            Ok(Outcome::found(!replies.is_empty()))
        })
    }
}

/// Show the classic player's kill sets (K) and safe sets (S) of next syllables
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire sets 画蛇添足")]
pub struct SetsArgs {
    #[command(flatten)]
    game: GameSoFar,
}

impl SetsArgs {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let store = context.store()?;
        self.game.with_position(&context.dictionary(&store)?, |position| {
            let kills = (0..=ORIGINAL_DEPTH).map(|depth| (format!("k{depth}"), Set::Kill(depth)));
            let safes = (0..=ORIGINAL_DEPTH).map(|depth| (format!("s{depth}"), Set::Safe(depth)));
            let sets: Vec<(String, Vec<&str>)> =
                kills.chain(safes).map(|(name, set)| (name, set.members(position))).collect();
            let value: Map<_, _> =
                sets.iter().map(|(name, members)| (name.clone(), json!(members))).collect();
            let line = |(name, members): &(String, Vec<&str>)| {
                format!("{} ({}) {}", name.to_uppercase(), members.len(), members.join(" "))
                    .trim_end()
                    .to_owned()
            };
            context.print(&value, || ui::joined(sets.iter().map(line), "\n"))?;
            Ok(Outcome::Done)
        })
    }
}
