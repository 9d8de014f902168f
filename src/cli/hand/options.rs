//! The options that several hand commands share.

use crate::api::hand::{Form, Glyphs, HandSpace, HandSpelling, RedPlace, SpaceKind};

#[derive(clap::Args)]
#[command(next_help_heading = "Which hands")]
pub struct SpaceOptions {
    /// The kind of hand [default: ready, or complete with --winning-last]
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

impl SpaceOptions {
    /// A ready hand has no winning tile, so a spelling that writes one changes the default.
    pub fn written(mut self, spelling: &SpellingOptions) -> Self {
        self.space = self.space.or(spelling.winning_last.then_some(SpaceKind::Complete));
        self
    }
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
    /// What is written for each tile
    #[arg(long, default_value = "digits")]
    glyphs: Glyphs,
    /// The order of the suits; a capital here is hashed as a capital
    #[arg(long, value_name = "LETTERS", default_value = "mpsz")]
    suit_order: String,
    /// What is written for m, p, s and z, in that order, such as MPSZ or 万筒条字
    #[arg(long, value_name = "LETTERS")]
    letters: Option<String>,
    /// Text between tiles, or between suits with --compact
    #[arg(long, value_name = "TEXT", value_parser = unescape, allow_hyphen_values = true)]
    separator: Option<String>,
    /// Thirteen tiles are sorted, and the winning one follows them
    #[arg(long)]
    winning_last: bool,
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
            glyphs: options.glyphs,
            suit_order: Some(options.suit_order),
            letters: options.letters,
            separator: options.separator.unwrap_or_default(),
            winning_last: options.winning_last,
            red: options.red,
            prefix: options.prefix.unwrap_or_default(),
            suffix: options.suffix.unwrap_or_default(),
        }
    }
}

/// The flags that ask for a spelling, as a shell would take them.
pub fn flags_for(spelling: &HandSpelling) -> String {
    let HandSpelling { compact, glyphs, suit_order, letters, separator, red, winning_last, prefix, suffix } =
        spelling;
    let with_text = |flag: &str, text: &str| {
        let escaped =
            text.replace('\\', r"\\").replace('\n', r"\n").replace('\r', r"\r").replace('\t', r"\t");
        (!text.is_empty()).then(|| format!("--{flag} {}", shell_word(&escaped)))
    };
    let flags = [
        compact.then(|| "--compact".to_owned()),
        (*glyphs != Glyphs::default()).then(|| format!("--glyphs {}", <&str>::from(glyphs))),
        suit_order.as_ref().map(|order| format!("--suit-order {order}")),
        letters.as_ref().map(|letters| format!("--letters {}", shell_word(letters))),
        with_text("separator", separator),
        winning_last.then(|| "--winning-last".to_owned()),
        (*red != RedPlace::default()).then(|| format!("--red {}", <&str>::from(red))),
        with_text("prefix", prefix),
        with_text("suffix", suffix),
    ];
    Vec::from_iter(flags.into_iter().flatten()).join(" ")
}

fn shell_word(text: &str) -> String {
    if text.chars().all(char::is_alphanumeric) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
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
