//! Sets a guess's marks on the board with keys.

use console::{Key, Term};

use super::board::{Board, Cell};
use crate::error::Result;
use crate::wordle::clue::Seen;
use crate::wordle::rules::{Mark, Rules, Tiles};

const KEYS: &str = "←/→ move  Tab next tile  Space change  1 2 0 ? set  Enter done  Esc cancel";
const CYCLE: [Option<Mark>; 4] = [Some(Mark::Absent), Some(Mark::Exact), Some(Mark::Elsewhere), None];

/// Every mark starts as absent, which most are. Returns `None` if the user cancels.
pub fn edit(rules: Rules, tiles: Tiles) -> Result<Option<Seen>> {
    let (terminal, mut board) = (Term::stderr(), Board { rules, tiles, seen: Seen::default() });
    let (cells, mut cursor) = (board.cells(), 0);
    cells.iter().for_each(|cell| board.seen.0[cell.channel as usize][cell.place] = CYCLE[0]);
    loop {
        let Cell { channel, place } = cells[cursor];
        let lines =
            [board.lines(Some(cells[cursor]), console::colors_enabled_stderr()), vec![KEYS.to_owned()]]
                .concat();
        terminal.write_line(&lines.join("\n"))?;
        let key = terminal.read_key_raw()?;
        terminal.clear_last_lines(lines.len())?;

        let mark = &mut board.seen.0[channel as usize][place];
        let turned = |steps: usize| {
            CYCLE[(CYCLE.iter().position(|known| known == mark).unwrap_or(0) + steps) % CYCLE.len()]
        };
        let next = (cursor + 1) % cells.len();
        match key {
            Key::Enter => return Ok(Some(board.seen)),
            Key::Escape | Key::CtrlC | Key::Char('q' | '\u{4}') => return Ok(None),
            Key::ArrowRight | Key::Char('l') => cursor = next,
            Key::ArrowLeft | Key::Backspace | Key::Char('h') => {
                cursor = (cursor + cells.len() - 1) % cells.len()
            }
            Key::Tab => cursor = cells.iter().position(|cell| cell.place > place).unwrap_or(0),
            Key::ArrowUp | Key::Char(' ') => *mark = turned(1),
            Key::ArrowDown => *mark = turned(CYCLE.len() - 1),
            Key::Char('0' | '０') => (*mark, cursor) = (Some(Mark::Absent), next),
            Key::Char('1' | '１') => (*mark, cursor) = (Some(Mark::Exact), next),
            Key::Char('2' | '２') => (*mark, cursor) = (Some(Mark::Elsewhere), next),
            Key::Char('?' | '？') => (*mark, cursor) = (None, next),
            _ => {}
        }
    }
}
