//! Draws a marked guess as the game does: pinyin above, the character below.
//!
//! Brackets repeat what the colours say, so the board reads without them.

use std::io::Write;

use console::{Alignment, Style, pad_str};

use crate::api::wordle::{Channel, Mark, Tile, TilePart};
use crate::cli::context::Context;
use crate::error::Result;

const TILE_WIDTH: usize = 18;

/// One mark on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub tile: usize,
    pub part: usize,
}

pub fn lines(tiles: &[Tile], cursor: Option<Cell>, coloured: bool) -> Vec<String> {
    let mut above = Vec::new();
    let mut below = Vec::new();
    for (place, tile) in tiles.iter().enumerate() {
        let mut pinyin = String::new();
        let mut character = String::new();
        for (index, part) in tile.parts.iter().enumerate() {
            let has_cursor = cursor == Some(Cell { tile: place, part: index });
            let is_below = matches!(part.channel, Channel::Char | Channel::Syllable);
            if is_below { &mut character } else { &mut pinyin }.push_str(&draw(part, has_cursor, coloured));
        }
        // The character is shown even under rules that do not mark it.
        if character.is_empty() {
            character = format!(" {} ", tile.char);
        }
        above.push(pad_str(&pinyin, TILE_WIDTH, Alignment::Center, None).into_owned());
        below.push(pad_str(&character, TILE_WIDTH, Alignment::Center, None).into_owned());
    }
    let rule = vec!["─".repeat(TILE_WIDTH); tiles.len()];
    vec![
        format!("┌{}┐", rule.join("┬")),
        format!("│{}│", above.join("│")),
        format!("│{}│", below.join("│")),
        format!("└{}┘", rule.join("┴")),
    ]
}

fn draw(part: &TilePart, has_cursor: bool, coloured: bool) -> String {
    let label = if part.text.is_empty() { "∅" } else { &part.text };
    let (text, style) = match part.mark {
        Some(Mark::Exact) => (format!("[{label}]"), Style::new().cyan().bold()),
        Some(Mark::Elsewhere) => (format!("({label})"), Style::new().yellow().bold()),
        Some(Mark::Absent) => (format!(" {label} "), Style::new().dim()),
        Some(Mark::Hidden) => (format!(" {label} "), Style::new()),
        None => (format!(" {label}?"), Style::new()),
    };
    let style = style.force_styling(coloured);
    if has_cursor { format!(">{}", style.reverse().apply_to(text)) } else { style.apply_to(text).to_string() }
}

/// Prints the board as part of a game. It holds only pinyin and Han characters, so it is safe raw.
pub fn print(context: &Context, tiles: &[Tile]) -> Result<()> {
    if context.json {
        return context.narrate(lines(tiles, None, false).join("\n"));
    }
    Ok(writeln!(std::io::stdout(), "{}", lines(tiles, None, console::colors_enabled()).join("\n"))?)
}
