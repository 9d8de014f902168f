//! `miti hand hash`

use serde_json::json;

use super::options::SpellingOptions;
use crate::cli::{Context, ui};
use crate::error::Result;
use crate::hand::tile::Tiles;

/// Sort, spell and hash a hand, and show its waits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti hand hash 1112345678999m
  miti hand hash 123m406p789s1122z --compact --suffix '\\n'")]
pub struct Args {
    /// 13 or 14 tiles in any order; 0 is a red five
    #[arg(required = true)]
    hand: Vec<String>,
    #[command(flatten)]
    spelling: SpellingOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<()> {
        let (tiles, spelling) =
            (self.hand.concat().parse::<Tiles>()?.require_hand()?, self.spelling.spelling());
        let (hand, md5, waits) = (spelling.hand(&tiles), spelling.digest(&tiles), tiles.waits());
        let value = json!({
            "hand": hand,
            "md5": md5,
            "waits": waits.all,
            "live_waits": waits.live,
            "complete": tiles.is_complete(),
        });
        context.print(&value, || {
            let mut lines = vec![("hand", hand.clone()), ("md5", md5.to_string())];
            let or_none =
                |tiles: Tiles| if tiles.size() == 0 { "none".to_owned() } else { tiles.to_string() };
            if tiles.size() == 13 {
                lines.extend([("waits", or_none(waits.all)), ("live", or_none(waits.live))]);
            } else {
                lines.push(("complete", if tiles.is_complete() { "yes" } else { "no" }.to_owned()));
            }
            ui::labelled(lines)
        })
    }
}
