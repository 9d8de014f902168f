//! Anki's notes in plain text: rows of fields, often in HTML, below lines such as `#separator:tab`.

use super::delimited::{each_row, is_header};
use super::lines::{Decoded, first_lines};
use crate::error::Result;
use crate::import::format::cell::{as_word, characters_in, characters_read};
use crate::import::format::table::{Cells, Container, Table, TableId, Tables};

pub(super) struct Header {
    separator: u8,
    is_html: bool,
    /// Each with its column.
    names: Vec<(usize, String)>,
}

impl Header {
    /// Older exports have no header, and show only in their tabs and tags.
    pub fn of(preview: &str) -> Option<Self> {
        let settings =
            preview.lines().map_while(|line| line.strip_prefix('#')).filter_map(|line| line.split_once(':'));
        let setting = |wanted: &str| settings.clone().find(|(key, _)| *key == wanted).map(|(_, value)| value);
        let has_tags = first_lines(preview).any(|line| line.contains('\t') && has_html(line));
        let first_line = first_lines(preview).next().unwrap_or_default();
        let is_old_export = has_tags && first_line.contains('\t') && !is_header(first_line.split('\t'));
        if setting("separator").or(setting("html")).is_none() && !is_old_export {
            return None;
        }
        let separator = setting("separator").map_or(b'\t', separator_named);
        let listed = setting("columns").into_iter().flat_map(|names| names.split(char::from(separator)));
        let special = settings.clone().filter_map(|(key, number)| {
            let column = usize::from(number.trim().parse::<u8>().ok()?.checked_sub(1)?);
            Some((column, key.strip_suffix(" column")?))
        });
        Some(Self {
            separator,
            is_html: setting("html").map_or(has_tags, |value| value.trim() == "true"),
            names: listed
                .enumerate()
                .chain(special)
                .map(|(column, name)| (column, name.to_owned()))
                .collect(),
        })
    }
}

fn separator_named(name: &str) -> u8 {
    match name.trim().to_lowercase().as_str() {
        "comma" | "," => b',',
        "semicolon" | ";" => b';',
        "pipe" | "|" => b'|',
        "colon" | ":" => b':',
        "space" => b' ',
        _ => b'\t',
    }
}

fn has_html(text: &str) -> bool {
    ["<br", "</div>", "</b>", "</i>", "</span>", "</p>", "</font>", "&nbsp;", "[sound:"]
        .iter()
        .any(|mark| text.contains(mark))
}

pub(super) fn read(text: &mut Decoded<'_>, header: Header, tables: &mut dyn Tables) -> Result<()> {
    let table = tables.open(Table::only(Container::Anki))?;
    for (column, name) in &header.names {
        tables.name_column(table, *column, name);
    }
    let as_text = |cells: Cells| {
        if header.is_html { cells.iter().map(|cell| plain_text(cell)).collect() } else { cells }
    };
    let mut named_parts = NamedParts::default();
    each_row(text, header.separator, |line, cells| {
        let cells = cells.map(|cells| {
            named_parts
                .spread(&cells, table, tables)
                .unwrap_or_else(|| part_reading_from_meaning(as_text(cells)))
        });
        tables.row(table, line, cells)
    })
}

/// The columns of notes that miti wrote, whose backs have a `div` that names each.
#[derive(Default)]
struct NamedParts(Vec<String>);

impl NamedParts {
    /// A cell for the front and for each part. `None` for any other note.
    fn spread(&mut self, note: &Cells, table: TableId, tables: &mut dyn Tables) -> Option<Cells> {
        let [front, back] = &note[..] else { return None };
        let as_text =
            |html: &str| html_escape::decode_html_entities(&html.replace("<br>", "\n")).into_owned();
        let mut cells = vec![as_text(front)];
        for part in back.strip_suffix("</div>")?.split("</div>") {
            let (name, rest) = part.strip_prefix("<div class=\"")?.split_once('"')?;
            let column = 1 + self.0.iter().position(|known| known == name).unwrap_or(self.0.len());
            if column > self.0.len() {
                self.0.push(name.to_owned());
                tables.name_column(table, column, name);
            }
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = as_text(rest.split_once('>')?.1);
        }
        Some(cells)
    }
}

/// The back of a card often has the reading on its first line. The lines below it become a last cell.
pub(super) fn part_reading_from_meaning(mut cells: Cells) -> Cells {
    let Some(word) = cells.iter().find_map(|cell| as_word(cell)) else { return cells };
    let reads = |line: &str| characters_in(line) == 0 && 2 * characters_read(line, &word) > word.len();
    let below = cells.iter_mut().find_map(|cell| {
        let (reading, below) = cell.split_once('\n').filter(|(first, _)| reads(first))?;
        let below = below.to_owned();
        cell.truncate(reading.len());
        Some(below)
    });
    cells.extend(below);
    cells
}

/// A field as it shows on a card.
pub(super) fn plain_text(html: &str) -> String {
    let mut text = String::with_capacity(html.len());
    let mut is_hidden = false;
    for (index, piece) in html.split('<').enumerate() {
        let is_tag =
            index > 0 && piece.starts_with(|first: char| first.is_ascii_alphabetic() || "/!".contains(first));
        let shown = match piece.split_once('>').filter(|_| is_tag) {
            Some((tag, after)) => {
                let name =
                    tag.trim_end_matches('/').split_whitespace().next().unwrap_or_default().to_lowercase();
                is_hidden = matches!(name.as_str(), "style" | "script" | "rt" | "rp");
                if matches!(name.as_str(), "br" | "div" | "/div" | "/p" | "/li" | "/tr") {
                    text.push('\n');
                }
                after
            }
            None => {
                text.extend((index > 0 && !is_hidden).then_some('<'));
                piece
            }
        };
        if !is_hidden {
            text += shown;
        }
    }
    let text = html_escape::decode_html_entities(&without_sounds(&text)).replace('\u{a0}', " ");
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

fn without_sounds(text: &str) -> String {
    let mut pieces = text.split("[sound:");
    let first = pieces.next().unwrap_or_default();
    [first]
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once(']').map_or(piece, |(_, after)| after)))
        .collect()
}
