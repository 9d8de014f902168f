//! Anki's notes in plain text: rows of fields, often in HTML, below lines such as `#separator:tab`.

use super::delimited::read_quoted;
use super::lines::first_lines;
use crate::error::Result;
use crate::import::grid::{Container, Grid, Row};
use crate::import::header;

/// Older exports have no header, and show only in their tabs and tags.
pub(super) fn read(file: &str, text: &str) -> Option<Result<Vec<Grid>>> {
    let settings =
        text.lines().map_while(|line| line.strip_prefix('#')).filter_map(|line| line.split_once(':'));
    let setting = |wanted: &str| settings.clone().find(|(key, _)| *key == wanted).map(|(_, value)| value);
    let has_tags = first_lines(text).any(|line| line.contains('\t') && has_html(line));
    let first_row: Vec<String> = first_lines(text).next()?.split('\t').map(str::to_owned).collect();
    let is_old_export =
        has_tags && first_row.len() > 1 && header::find([&first_row[..]].into_iter()).is_none();
    if setting("separator").or(setting("html")).is_none() && !is_old_export {
        return None;
    }
    let separator = setting("separator").map_or(b'\t', separator_named);
    let names = setting("columns").into_iter().flat_map(|names| names.split(char::from(separator)));
    let mut grid = Grid::new(file, Container::Anki).with_names(names);
    // As in `#deck column:3`.
    for (key, number) in settings.clone() {
        if let (Some(name), Ok(number @ 1..)) = (key.strip_suffix(" column"), number.trim().parse::<u8>()) {
            grid.names.resize(grid.names.len().max(number.into()), None);
            grid.names[usize::from(number) - 1] = Some(name.to_owned());
        }
    }
    let is_html = setting("html").map_or(has_tags, |value| value.trim() == "true");
    let read = read_quoted(&mut grid, text, separator).and_then(|()| {
        std::mem::take(&mut grid.rows).into_iter().try_for_each(|Row { line, cells }| {
            let as_text = |cell: &String| if is_html { plain_text(cell) } else { cell.clone() };
            let row = own_note(&mut grid, line, &cells);
            grid.push(row.unwrap_or_else(|| Row { line, cells: cells.iter().map(as_text).collect() }))
        })
    });
    Some(read.map(|()| vec![grid]))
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

/// The back of a note that miti wrote has a `div` that names each of its columns.
fn own_note(grid: &mut Grid, line: u64, note: &[String]) -> Option<Row> {
    let [front, back] = note else { return None };
    let as_text = |html: &str| html_escape::decode_html_entities(&html.replace("<br>", "\n")).into_owned();
    let named = |part| {
        let (name, rest) = str::strip_prefix(part, "<div class=\"")?.split_once('"')?;
        Some((name, rest.split_once('>')?.1)).filter(|(_, text)| !text.replace("<br>", "").contains('<'))
    };
    let parts: Vec<_> = back.strip_suffix("</div>")?.split("</div>").map(named).collect::<Option<_>>()?;
    let mut row = Row { line, cells: vec![as_text(front)] };
    parts.into_iter().for_each(|(name, text)| row.add(grid.column(name), as_text(text)));
    Some(row)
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
