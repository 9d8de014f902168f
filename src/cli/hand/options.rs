//! The options that several hand commands share.

use crate::api::hand::{Form, HandSpace, HandSpelling, RedPlace, SpaceKind};

#[derive(clap::Args)]
#[command(next_help_heading = "Which hands")]
pub struct SpaceOptions {
    /// The kind of hand [default: ready]
    #[arg(long)]
    pub space: Option<SpaceKind>,
    /// The hand's size, for --space all [default: 13]
    #[arg(long, value_name = "13|14", value_parser = clap::value_parser!(u8).range(13..=14))]
    tiles: Option<u8>,
    /// Leave out hands with red fives
    #[arg(long)]
    no_red: bool,
    /// Leave out hands that wait only on a fifth copy
    #[arg(long)]
    live: bool,
    /// The winning forms that count
    #[arg(long, alias = "form", value_delimiter = ',', default_value = "standard,pairs,orphans")]
    forms: Vec<Form>,
    /// Tiles that the hand is known to hold; 5m is a plain five and 0m a red one
    #[arg(long, value_name = "TILES")]
    contains: Option<String>,
}

impl From<SpaceOptions> for HandSpace {
    fn from(SpaceOptions { space, tiles, no_red, live, forms, contains }: SpaceOptions) -> Self {
        Self { space: space.unwrap_or(SpaceKind::Ready), tiles, no_red, live, forms, contains }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "How the hand is written")]
pub struct SpellingOptions {
    /// A letter after each suit (123m456p) instead of each tile (1m2m3m)
    #[arg(long)]
    compact: bool,
    /// The order of the suits
    #[arg(long, value_name = "LETTERS", default_value = "mpsz")]
    suit_order: String,
    /// Where a red five stands
    #[arg(long, value_name = "PLACE", default_value = "first")]
    red: RedPlace,
    /// Text hashed before the hand; \n, \r, \t and \\ are understood
    #[arg(long, value_name = "TEXT", value_parser = unescape, allow_hyphen_values = true)]
    prefix: Option<String>,
    /// Text hashed after the hand; '\n' is the newline that echo adds
    #[arg(long, value_name = "TEXT", value_parser = unescape, allow_hyphen_values = true)]
    suffix: Option<String>,
}

impl From<SpellingOptions> for HandSpelling {
    fn from(options: SpellingOptions) -> Self {
        Self {
            compact: options.compact,
            suit_order: Some(options.suit_order),
            red: options.red,
            prefix: options.prefix.unwrap_or_default(),
            suffix: options.suffix.unwrap_or_default(),
        }
    }
}

fn unescape(text: &str) -> Result<String, &'static str> {
    let mut characters = text.chars();
    std::iter::from_fn(|| match characters.next()? {
        '\\' => Some(match characters.next() {
            Some('n') => Ok('\n'),
            Some('r') => Ok('\r'),
            Some('t') => Ok('\t'),
            Some('\\') => Ok('\\'),
            _ => Err(r"a backslash must start \n, \r, \t or \\"),
        }),
        plain => Some(Ok(plain)),
    })
    .collect()
}
