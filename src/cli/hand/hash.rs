//! `miti hand hash`

use super::options::SpellingOptions;
use crate::api::hand::{HashRequest, HashedHand};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::ui;
use crate::error::Result;

/// Sort, spell and hash a hand, and show its waits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti hand hash 1112345678999m
  miti hand hash 一二三万 四红五六筒 七八九条 东东南南
  miti hand hash 123m406p789s1122z --compact --suffix '\\n'")]
pub struct Args {
    /// 13 or 14 tiles in any order, like 123m, 一万 东 or 🀇🀀; 0 is a red five
    #[arg(required = true)]
    hand: Vec<String>,
    #[command(flatten)]
    spelling: SpellingOptions,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let hashed = HashRequest::new(self.hand.concat()).spelling(self.spelling.into()).hash()?;
        context.print(&hashed, || describe(&hashed))?;
        Ok(Exit::Done)
    }
}

fn describe(hashed: &HashedHand) -> String {
    const READY_TILES: usize = 13;
    let or_none = |tiles: &str| if tiles.is_empty() { "none" } else { tiles }.to_owned();
    let mut lines = vec![("hand", hashed.hand.clone())];
    let digests = [("md5", hashed.md5), ("sha1", hashed.sha1), ("sha256", hashed.sha256)];
    lines.extend(digests.map(|(name, digest)| (name, digest.to_string())));
    if hashed.tiles == READY_TILES {
        lines.extend([("waits", or_none(&hashed.waits)), ("live", or_none(&hashed.live_waits))]);
    } else {
        lines.push(("complete", if hashed.complete { "yes" } else { "no" }.to_owned()));
    }
    ui::labelled(lines)
}
