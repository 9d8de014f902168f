//! Sets a guess's marks on the board with keys.

use console::{Key, Term};

use super::board::{self, Cell};
use crate::api::wordle::{Mark, Tile};
use crate::error::Result;
use crate::language::{Language, phrase};

const CTRL_D: char = '\u{4}';
const CYCLE: [Option<Mark>; 4] = [Some(Mark::Absent), Some(Mark::Exact), Some(Mark::Elsewhere), None];

/// Marks that have not been set start as absent, which most are. Returns `None` if the user cancels.
pub fn edit(mut tiles: Vec<Tile>, language: Language) -> Result<Option<Vec<Tile>>> {
    let is_new = is_unmarked(&tiles);
    let mut cells = Vec::new();
    for (place, tile) in tiles.iter_mut().enumerate() {
        for (index, part) in tile.parts.iter_mut().enumerate() {
            if is_new {
                part.mark = Some(Mark::Absent);
            }
            cells.push(Cell { tile: place, part: index });
        }
    }
    let terminal = Term::stderr();
    let mut cursor = 0;
    loop {
        let cell = cells[cursor];
        let mut lines = board::lines(&tiles, Some(cell), console::colors_enabled_stderr());
        lines.push(language.say(phrase!("wordle.keys")));
        terminal.write_line(&lines.join("\n"))?;
        let key = terminal.read_key_raw()?;
        terminal.clear_last_lines(lines.len())?;

        let mark = &mut tiles[cell.tile].parts[cell.part].mark;
        match key {
            Key::Enter => return Ok(Some(tiles)),
            Key::Escape | Key::CtrlC | Key::Char('q' | CTRL_D) => return Ok(None),
            Key::ArrowRight | Key::Char('l') => cursor += 1,
            Key::ArrowLeft | Key::Backspace | Key::Char('h') => cursor += cells.len() - 1,
            Key::Tab => cursor = cells.iter().position(|other| other.tile > cell.tile).unwrap_or(0),
            Key::ArrowUp | Key::Char(' ' | '\u{3000}') => *mark = turned(*mark, 1),
            Key::ArrowDown => *mark = turned(*mark, CYCLE.len() - 1),
            Key::Char(symbol) => {
                if let Some(typed) = typed_mark(symbol) {
                    *mark = typed;
                    cursor += 1;
                }
            }
            _ => {}
        }
        cursor %= cells.len();
    }
}

pub fn is_unmarked(tiles: &[Tile]) -> bool {
    tiles.iter().flat_map(|tile| &tile.parts).all(|part| part.mark.is_none())
}

fn turned(mark: Option<Mark>, steps: usize) -> Option<Mark> {
    let place = CYCLE.iter().position(|known| *known == mark).unwrap_or(0);
    CYCLE[(place + steps) % CYCLE.len()]
}

/// `None` for a key that sets nothing.
fn typed_mark(symbol: char) -> Option<Option<Mark>> {
    match symbol {
        '0' | '０' => Some(Some(Mark::Absent)),
        '1' | '１' => Some(Some(Mark::Exact)),
        '2' | '２' => Some(Some(Mark::Elsewhere)),
        '?' | '？' => Some(None),
        _ => None,
    }
}
