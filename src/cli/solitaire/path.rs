//! `miti solitaire path`

use serde_json::json;

use super::options::Rule;
use crate::cli::{Context, Exit, ui};
use crate::dictionary::{Dictionary, LinkRule};
use crate::error::Result;
use crate::reading::Word;
use crate::solitaire::chains::shortest;
use crate::solitaire::graph::{Edge, Graph};

/// A listed idiom's edge, or one made from a derived reading.
pub(super) fn ends_of(
    dictionary: &Dictionary<'_>,
    graph: &Graph,
    rule: LinkRule,
    word: &Word,
) -> Result<Edge> {
    if let Some(idiom) = graph.find(word) {
        return Ok(graph.edge(idiom).clone());
    }
    let (word, reading) = dictionary.read(word)?;
    ui::note(format!(
        "{word} is not in the dictionary {}; its derived reading is {reading}",
        dictionary.name
    ));
    let (head, tail) = rule.ends(&word, &reading);
    Ok(Edge { head, tail, word, frequency: 0 })
}

/// Find the shortest chain between two words, preferring common idioms
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  miti solitaire path 画蛇添足 一个顶俩")]
pub struct Args {
    /// The first word, listed or not
    from: Word,
    /// The last word, listed or not
    to: Word,
    #[command(flatten)]
    linking: Rule,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let store = context.store()?;
        let dictionary = context.dictionary(&store)?;
        let graph = self.linking.graph(&dictionary)?;
        let ends = |word| ends_of(&dictionary, &graph, self.linking.rule, word);
        let (from, to) = (ends(&self.from)?, ends(&self.to)?);
        let chain = match shortest(&graph, &from.tail, &to.head) {
            _ if from.word == to.word => vec![from.word],
            Some(between) => [vec![from.word], graph.words(&between), vec![to.word]].concat(),
            None => {
                ui::note(format!("no chain leads from {} to {}", from.tail, to.head));
                Vec::new()
            }
        };
        context.print(&json!({"chain": chain}), || ui::joined(&chain, " → "))?;
        Ok(Exit::found(!chain.is_empty()))
    }
}
