//! `miti solitaire path` and `longest`

use serde_json::json;

use super::options::Rule;
use crate::cli::ui::numbers::count;
use crate::cli::{Context, Outcome, ui};
use crate::dictionary::{Dictionary, LinkRule};
use crate::error::{Error, Result};
use crate::reading::Word;
use crate::solitaire::chains::{longest, shortest};
use crate::solitaire::game::replay;
use crate::solitaire::graph::{Edge, Graph};
use crate::solitaire::tables::load_graph;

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
pub struct PathArgs {
    /// The first word, listed or not
    from: Word,
    /// The last word, listed or not
    to: Word,
    #[command(flatten)]
    linking: Rule,
}

impl PathArgs {
    pub fn run(self, context: &Context) -> Result<Outcome> {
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
        Ok(Outcome::found(!chain.is_empty()))
    }
}

/// Find a longest chain, with a bound on how long any can be
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire longest --rule char --length 4
  miti solitaire longest --from 一心一意")]
pub struct LongestArgs {
    /// Start with this idiom
    #[arg(long, value_name = "IDIOM")]
    from: Option<Word>,
    /// Use only idioms of this many characters
    #[arg(long, value_name = "N")]
    length: Option<u8>,
    #[command(flatten)]
    linking: Rule,
}

impl LongestArgs {
    pub fn run(self, context: &Context) -> Result<Outcome> {
        let length = self.length.map(usize::from);
        if let Some(from) =
            self.from.as_ref().filter(|from| length.is_some_and(|length| length != from.len()))
        {
            return Err(
                Error::input(format!("{from} has {} characters", from.len())).with_hint("drop --length")
            );
        }
        let store = context.store()?;
        let dictionary = context.dictionary(&store)?;
        let graph = load_graph(&dictionary, self.linking.rule, length)?;
        let found = longest(replay(&dictionary, &graph, self.from.as_slice())?);
        let chain = graph.words(&found.idioms);
        context.print(
            &json!({"chain": chain, "length": chain.len(), "upper_bound": found.upper_bound}),
            || ui::joined(&chain, "\n"),
        )?;
        ui::note(format!(
            "{} idioms; no chain has more than {}",
            count(chain.len()),
            count(found.upper_bound)
        ));
        Ok(Outcome::found(!chain.is_empty()))
    }
}
