//! A round's board as a picture, for chats that show no colours in text.

use super::marks::{Tile, TilePart};
use crate::api::database::Database;
use crate::api::operation::{Document, PNG};
use crate::error::Result;
use crate::picture::{Area, Canvas, Colour};
use crate::wordle::hosted::RoundId;
use crate::wordle::rules::{Channel, Mark, PLACES};
use crate::wordle::symbols::Symbols;

const TILE: u32 = 160;
const GAP: u32 = 10;
const PADDING: u32 = 6;
/// The height of the parts above the character.
const SOUNDS: u32 = 54;

const PAPER: Colour = [0xff, 0xff, 0xff];
const WELL: Colour = [0xef, 0xeb, 0xe1];
const INK: Colour = [0x26, 0x29, 0x2a];
const TEAL: Colour = [0x0b, 0x7a, 0x70];
const ORANGE: Colour = [0xf8, 0xc2, 0x7a];

impl Database {
    /// The board as a PNG, in the system's Chinese font. An open round has one empty row more.
    pub fn round_board(&self, round: RoundId, symbols: Option<Symbols>) -> Result<Document> {
        let round = self.round(round, symbols)?;
        let rows = (round.guesses.len() + usize::from(round.ending.is_none())).max(1);
        let start = |index: usize| GAP + index as u32 * (TILE + GAP);
        let mut canvas = Canvas::new(start(PLACES), start(rows), PAPER);
        let area = |row, place| Area { left: start(place), top: start(row), width: TILE, height: TILE };
        (0..rows * PLACES).for_each(|index| canvas.fill(area(index / PLACES, index % PLACES), WELL));
        for (row, marked) in round.guesses.iter().enumerate() {
            for (place, (tile, character)) in
                marked.tiles.iter().zip(self.in_script(marked.guess.as_str()).chars()).enumerate()
            {
                draw_tile(&mut canvas, area(row, place), tile, character)?;
            }
        }
        Ok(Document::new(PNG, move |output| canvas.write_png(output).map(|()| round.guesses.len())))
    }
}

fn draw_tile(canvas: &mut Canvas, area: Area, tile: &Tile, character: char) -> Result<()> {
    let (below, above): (Vec<&TilePart>, Vec<&TilePart>) =
        tile.parts.iter().partition(|part| part.channel == Channel::Char);
    if tile.parts.iter().all(|part| part.mark == Some(Mark::Exact)) {
        canvas.fill(area, TEAL);
    }
    let inner = Area {
        left: area.left + PADDING,
        top: area.top + PADDING,
        width: TILE - 2 * PADDING,
        height: SOUNDS - PADDING,
    };
    // The bot's mark on the whole syllable is a bar beneath its parts.
    let (syllables, sounds): (Vec<&TilePart>, Vec<&TilePart>) =
        above.into_iter().partition(|part| part.channel == Channel::Syllable);
    let weight = |part: &TilePart| {
        1 + part
            .text
            .chars()
            .map(|letter| if letter.is_alphabetic() && letter > 'ü' { 2 } else { 1 })
            .sum::<u32>()
    };
    let whole: u32 = sounds.iter().map(|part| weight(part)).sum();
    let mut left = inner.left;
    for part in sounds {
        let width = inner.width * weight(part) / whole;
        draw_part(canvas, Area { left, width: width - 2, ..inner }, &part.text, part.mark, 30.0)?;
        left += width;
    }
    let bar = Area { top: area.top + SOUNDS + 1, height: PADDING - 2, ..inner };
    syllables.iter().try_for_each(|part| draw_part(canvas, bar, "", part.mark, 0.0))?;
    let body = Area { top: area.top + SOUNDS + PADDING, height: TILE - SOUNDS - 2 * PADDING, ..inner };
    draw_part(canvas, body, &character.to_string(), below.first().and_then(|part| part.mark), 76.0)
}

/// The three marks differ in lightness too, for those who tell no colours.
fn draw_part(canvas: &mut Canvas, area: Area, text: &str, mark: Option<Mark>, size: f32) -> Result<()> {
    let (ground, ink) = match mark {
        Some(Mark::Exact) => (TEAL, PAPER),
        Some(Mark::Elsewhere) => (ORANGE, INK),
        _ => (WELL, INK),
    };
    canvas.fill(area, ground);
    canvas.centre_text(area, text, size, ink)
}
