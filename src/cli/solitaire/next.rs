//! `miti solitaire next`

use serde_json::json;

use super::options::Rule;
use super::path::ends_of;
use crate::cli::{Context, Exit, ui};
use crate::error::Result;
use crate::reading::Word;

/// List the idioms that can follow a word, the commonest first
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire next 画蛇添足 --rule char")]
pub struct Args {
    /// Any word, listed or not
    word: Word,
    #[command(flatten)]
    linking: Rule,
    #[command(flatten)]
    limit: ui::Limit,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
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
        let value = json!({
            "word": given.word,
            "next": given.tail,
            "replies": shown.iter().map(|edge| &edge.word).collect::<Vec<_>>(),
        });
        context.print(&value, || ui::joined(shown.iter().map(|edge| &edge.word), "\n"))?;
        Ok(Exit::found(!replies.is_empty()))
    }
}
