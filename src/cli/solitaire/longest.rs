//! `miti solitaire longest`

use serde_json::json;

use super::options::Rule;
use crate::cli::ui::numbers::count;
use crate::cli::{Context, Exit, ui};
use crate::error::{Error, Result};
use crate::reading::Word;
use crate::solitaire::chains::longest;
use crate::solitaire::game::replay;
use crate::solitaire::tables::load_graph;

/// Find a longest chain, with a bound on how long any can be
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti solitaire longest --rule char --length 4
  miti solitaire longest --from 一心一意")]
pub struct Args {
    /// Start with this idiom
    #[arg(long, value_name = "IDIOM")]
    from: Option<Word>,
    /// Use only idioms of this many characters
    #[arg(long, value_name = "N")]
    length: Option<u8>,
    #[command(flatten)]
    linking: Rule,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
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
        Ok(Exit::found(!chain.is_empty()))
    }
}
