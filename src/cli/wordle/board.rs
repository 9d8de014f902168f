//! Draws a marked guess as the game does: pinyin above, the character below.
//!
//! Brackets repeat what the colours say, so the board reads without them.

use std::io::Write;

use console::{Alignment, Style, pad_str};

use crate::cli::Context;
use crate::error::Result;

use crate::wordle::clue::Seen;
use crate::wordle::rules::{Channel, Mark, PLACES, Rules, Tiles};

const TILE_WIDTH: usize = 17;

pub const LEGEND: &str = "[x] right place   (x) elsewhere   x absent   x? not known";

/// One mark on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub channel: Channel,
    pub place: usize,
}

pub struct Board {
    pub rules: Rules,
    pub tiles: Tiles,
    pub seen: Seen,
}

impl Board {
    /// The cells that the game shows, in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        let order = [Channel::Initial, Channel::Final, Channel::Tone, Channel::Char, Channel::Syllable];
        let cells = (0..PLACES).flat_map(|place| order.map(|channel| Cell { channel, place }));
        let is_shown = |cell: &Cell| {
            self.rules == Rules::Plain || !self.rules.label(cell.channel, self.tiles.0[cell.place]).is_empty()
        };
        cells.filter(|cell| self.rules.channels().contains(&cell.channel) && is_shown(cell)).collect()
    }

    pub fn lines(&self, cursor: Option<Cell>, coloured: bool) -> Vec<String> {
        let cells = self.cells();
        let line = |channels: &[Channel], border: &str| {
            let tile = |place: usize| {
                let is_drawn = |cell: &Cell| cell.channel == Channel::Char || cells.contains(cell);
                let parts = channels
                    .iter()
                    .map(|&channel| Cell { channel, place })
                    .filter(is_drawn)
                    .map(|cell| self.draw(cell, cursor == Some(cell), coloured));
                pad_str(&parts.collect::<String>(), TILE_WIDTH, Alignment::Center, None).into_owned()
            };
            format!("{border}{}{border}", (0..PLACES).map(tile).collect::<Vec<_>>().join(border))
        };
        let rule = |left, middle, right| {
            format!("{left}{}{right}", vec!["─".repeat(TILE_WIDTH); PLACES].join(middle))
        };
        vec![
            rule("┌", "┬", "┐"),
            line(&[Channel::Initial, Channel::Final, Channel::Tone], "│"),
            line(&[Channel::Char, Channel::Syllable], "│"),
            rule("└", "┴", "┘"),
        ]
    }

    fn draw(&self, Cell { channel, place }: Cell, has_cursor: bool, coloured: bool) -> String {
        let label = Some(self.rules.label(channel, self.tiles.0[place]))
            .filter(|label| !label.is_empty())
            .unwrap_or_else(|| "∅".to_owned());
        let mark = if self.rules.channels().contains(&channel) {
            self.seen.at(channel, place)
        } else {
            Some(Mark::Hidden)
        };
        let (text, style) = match mark {
            Some(Mark::Exact) => (format!("[{label}]"), Style::new().cyan().bold()),
            Some(Mark::Elsewhere) => (format!("({label})"), Style::new().yellow().bold()),
            Some(Mark::Absent) => (format!(" {label} "), Style::new().dim()),
            Some(Mark::Hidden) => (format!(" {label} "), Style::new()),
            None => (format!(" {label}?"), Style::new()),
        };
        let (pointer, style) = if has_cursor { (">", style.reverse()) } else { ("", style) };
        format!("{pointer}{}", style.force_styling(coloured).apply_to(text))
    }
}

/// Prints the board as part of a game. It holds only pinyin and Han characters, so it is safe raw.
pub fn print(context: &Context, board: &Board) -> Result<()> {
    if context.json {
        return context.narrate(board.lines(None, false).join("\n"));
    }
    Ok(writeln!(std::io::stdout(), "{}", board.lines(None, console::colors_enabled()).join("\n"))?)
}
