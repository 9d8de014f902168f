//! CSV and its kin: a record a row, with one character between its cells.

use std::cell::Cell;
use std::io::{self, Read};

use csv::ByteRecord;

use super::lines::{Decoded, each_line, first_lines, is_comment};
use crate::error::{Error, Result};
use crate::import::format::cell::{as_word, is_idiom, mostly, trimmed};
use crate::import::format::field::{Field, Label};
use crate::import::format::limits::{MAX_RECORD_BYTES, cut_short, overlong};
use crate::import::format::table::{Cells, Container, Table, Tables};
use crate::reading::is_han;
use crate::text::strip_formula_guard;

const SEPARATORS: [u8; 4] = [b'\t', b',', b';', b'|'];
/// These also stand within cells, unquoted, so only a header shows that they part them.
const WIDE_SEPARATORS: [char; 3] = ['，', '；', '｜'];
const SAMPLE_ROWS: usize = 200;
/// A header may have this many rows of title above it.
const TITLE_ROWS: usize = 20;
/// Appended as a last row, in a byte that UTF-8 never has. If it does not come back as one, a quote was left open.
const END_MARK: &[u8] = b"\n\xfe\n";

pub(super) enum Separator {
    Ascii(u8),
    Wide { separator: char, header: Vec<Label> },
}

/// `None` if the lines are not cut evenly.
pub(super) fn separator(preview: &str) -> Option<Separator> {
    let samples = SEPARATORS.map(|separator| (separator, sample(preview, separator)));
    let names_in_header = |rows: &[Cells]| {
        let mut headers =
            rows.iter().take(TITLE_ROWS + 1).filter(|row| is_header(row.iter().map(String::as_str)));
        headers.next().map(Vec::len)
    };
    // The separator that cuts a header into the most names.
    let headed =
        samples.iter().filter_map(|(separator, rows)| Some((names_in_header(rows)?, *separator))).max();
    if let Some((_, separator)) = headed {
        return Some(Separator::Ascii(separator));
    }
    let wide = WIDE_SEPARATORS.into_iter().find_map(|separator| {
        let header =
            first_lines(preview).take(TITLE_ROWS + 1).find(|line| is_header(line.split(separator)))?;
        Some(Separator::Wide { separator, header: header.split(separator).map(Label::of).collect() })
    });
    wide.or_else(|| {
        samples.iter().find(|(_, rows)| parts_words(rows)).map(|(byte, _)| Separator::Ascii(*byte))
    })
}

fn sample(preview: &str, separator: u8) -> Vec<Cells> {
    let records =
        reader(separator, preview).from_reader(preview.as_bytes()).into_byte_records().map_while(Result::ok);
    records.map(|record| cells_of(&record)).filter(|cells| !is_filler(cells)).take(SAMPLE_ROWS).collect()
}

/// Whether a row of several cells names what is below it.
pub(super) fn is_header<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_short = |cell: &str| cell.split_whitespace().count() <= 3;
    let labels: Vec<Label> = cells.clone().map(Label::exactly).collect();
    let known = labels.iter().filter(|label| **label != Label::Unknown).count();
    let has_headword = labels.len() > 1 && labels.iter().any(|label| label.is_surely_headword());
    (known > 1 || has_headword) && cells.into_iter().all(|cell| is_short(cell) && !is_idiom(cell))
}

/// Whether most rows are cut, and at the ends of their words, not somewhere within a meaning.
fn parts_words(rows: &[Cells]) -> bool {
    let is_gap = |character: char| character.is_whitespace() || ":：—(（[【".contains(character);
    // Ordinary words, such as 卡拉OK, may have letters.
    let is_unbroken = |cell: &str| cell.contains(is_han) && cell.chars().all(char::is_alphanumeric);
    let is_lone_word = |cell: &String| is_unbroken(trimmed(cell)) || is_idiom(cell);
    let opens_with_word = |cell: &String| {
        !is_idiom(cell) && trimmed(cell).split_once(is_gap).is_some_and(|(first, _)| as_word(first).is_some())
    };
    mostly(rows, |row| {
        let is_cut =
            row.len() > 1 && !(row.iter().all(|cell| cell.contains(is_han)) && is_idiom(&row.concat()));
        is_cut && row.iter().any(is_lone_word) && !opens_with_word(&row[0])
    })
}

pub(super) fn read(text: &mut Decoded<'_>, separator: Separator, tables: &mut dyn Tables) -> Result<()> {
    let container =
        if matches!(separator, Separator::Ascii(b'\t')) { Container::Tsv } else { Container::Csv };
    let table = tables.open(Table::only(container).perhaps_headed())?;
    let unguarded = |mut cells: Cells| {
        for cell in cells.iter_mut().filter(|cell| cell.starts_with('\'')) {
            *cell = strip_formula_guard(cell).to_owned();
        }
        cells
    };
    match separator {
        Separator::Ascii(byte) => {
            each_row(text, byte, |line, cells| tables.row(table, line, cells.map(unguarded)))
        }
        Separator::Wide { separator, header } => each_line(text, 1, |line| {
            if is_comment(line.text) {
                return Ok(());
            }
            tables.row(table, line.number, Ok(split_wide(line.text, separator, &header)))
        }),
    }
}

/// The separators that are too many belong to the column of text, if there is only one.
fn split_wide(line: &str, separator: char, header: &[Label]) -> Cells {
    let mut cells: Cells = line.split(separator).map(str::to_owned).collect();
    let is_text =
        |label: Label| matches!(label.field(), Some(Field::Meaning | Field::Source | Field::Example));
    let texts: Vec<usize> = (0..header.len()).filter(|column| is_text(header[*column])).collect();
    if let [column] = texts[..]
        && cells.len() > header.len()
    {
        let pieces = column..=column + cells.len() - header.len();
        let joined = cells[pieces.clone()].join(&separator.to_string());
        cells.splice(pieces, [joined]);
    }
    cells
}

/// Visits each row with its line. Blank rows and comments are left out.
pub(super) fn each_row(
    text: &mut Decoded<'_>,
    separator: u8,
    mut visit: impl FnMut(u64, Result<Cells>) -> Result<()>,
) -> Result<()> {
    let name = text.name;
    let meter = Meter::default();
    let mut reader =
        reader(separator, text.preview()).from_reader(Metered { input: text, meter: &meter }.chain(END_MARK));
    let mut record = ByteRecord::new();
    let mut narrowest = None;
    // The line of the latest row, if it had fewer columns than any before it.
    let mut short_row = None;
    loop {
        let line_before = reader.position().line();
        meter.bytes_in_row.set(0);
        reader
            .read_byte_record(&mut record)
            .map_err(|error| if meter.is_overlong() { overlong(name, line_before) } else { error.into() })?;
        if record.as_slice() == END_MARK.trim_ascii() {
            return short_row
                .filter(|_| !meter.ends_line.get())
                .map_or(Ok(()), |line| Err(cut_short(name, line)));
        }
        if record.as_slice().ends_with(END_MARK) || record.is_empty() {
            return Err(cut_short(name, line_before));
        }
        let inner_line_ends = record.as_slice().iter().filter(|byte| **byte == b'\n').count() as u64;
        let line = (reader.position().line() - 1 - inner_line_ends).max(line_before);
        let cells = cells_of(&record);
        if is_filler(&cells) {
            continue;
        }
        short_row = narrowest.is_some_and(|narrowest| cells.len() < narrowest).then_some(line);
        if cells.len() > 1 || narrowest.is_some() {
            narrowest = Some(cells.len().min(narrowest.unwrap_or(usize::MAX)));
        }
        if inner_line_ends > 0 && has_runaway_quote(&cells, separator) {
            let reason = format!("a quote is not closed, and swallows the next {inner_line_ends} lines");
            visit(line, Err(Error::bad_record(reason)))?;
        } else {
            visit(line, Ok(cells))?;
        }
    }
}

fn reader(separator: u8, preview: &str) -> csv::ReaderBuilder {
    let has_plain_quotes = separator == b'\t' && preview.split(['\t', '\n']).any(opens_with_quotation);
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).quoting(!has_plain_quotes);
    builder
}

/// As in `"株"是树桩`. No program that quotes its cells writes that, so the file's quotes are all text.
fn opens_with_quotation(cell: &str) -> bool {
    let parts = cell.trim_end().strip_prefix('"').and_then(|rest| rest.split_once('"'));
    parts.is_some_and(|(quoted, after)| !quoted.is_empty() && !after.is_empty() && !after.starts_with('"'))
}

fn cells_of(record: &ByteRecord) -> Cells {
    let cell = |(column, bytes)| {
        let cell = String::from_utf8_lossy(bytes);
        let inner = if column == 0 { before_traditional_form(&cell) } else { within_late_quotes(&cell) };
        inner.unwrap_or(&cell).to_owned()
    };
    record.iter().enumerate().map(cell).collect()
}

/// Pleco's cards open with `对牛弹琴[對牛彈琴]`.
fn before_traditional_form(cell: &str) -> Option<&str> {
    let (word, form) = cell.strip_suffix(']')?.split_once('[')?;
    (as_word(word)?.len() == as_word(form)?.len()).then_some(word)
}

/// The CSV reader takes a quote for text if a space stands before it.
fn within_late_quotes(cell: &str) -> Option<&str> {
    cell.strip_prefix(" \"")?.strip_suffix('"').filter(|inner| !inner.contains('"'))
}

/// A blank row, a comment, or the rule under the header of a Markdown table.
fn is_filler(cells: &[String]) -> bool {
    let is_blank = |cell: &String| {
        cell.trim_matches(|mark: char| mark.is_whitespace() || "-:".contains(mark)).is_empty()
    };
    let is_numbered_header =
        cells.first().is_some_and(|first| first == "#") && is_header(cells.iter().map(String::as_str));
    cells.iter().all(is_blank)
        || (is_comment(&cells[0]) && !is_numbered_header && !opens_with_hash_value(cells))
}

/// A row of the list may open with `#12`, `#N/A` or one of Anki's ids. Anki's settings have a word and a colon.
fn opens_with_hash_value(cells: &[String]) -> bool {
    let Some(value) = cells[0].strip_prefix('#') else { return false };
    let is_setting =
        value.split_once(':').is_some_and(|(key, _)| key.bytes().all(|byte| byte.is_ascii_lowercase()));
    let is_token = !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_graphic());
    is_token && !is_setting && cells.iter().any(|cell| as_word(cell).is_some())
}

/// A quote that is never closed runs on through later rows to the next one, and leaves that one's partner behind.
fn has_runaway_quote(cells: &[String], separator: u8) -> bool {
    let starts_row = |line: &str| {
        line.split_once(char::from(separator)).is_some_and(|(first, _)| as_word(first).is_some())
    };
    let has_lone_quote = |cell: &String| cell.ends_with('"') && cell.matches('"').count() % 2 == 1;
    // Prose has commas, but hardly a word and as many tabs as a row has.
    let is_whole_row = |line: &str| separator == b'\t' && line.split('\t').count() == cells.len();
    cells.iter().any(|cell| {
        let has_lone_quote = has_lone_quote(cell);
        cell.lines().skip(1).any(|line| starts_row(line) && (has_lone_quote || is_whole_row(line)))
    })
}

#[derive(Default)]
struct Meter {
    bytes_in_row: Cell<usize>,
    ends_line: Cell<bool>,
}

impl Meter {
    fn is_overlong(&self) -> bool {
        self.bytes_in_row.get() > MAX_RECORD_BYTES
    }
}

/// Stops the CSV reader, which has no limit of its own, inside an overlong row.
struct Metered<'a, R> {
    input: R,
    meter: &'a Meter,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.input.read(buffer)?;
        self.meter.bytes_in_row.update(|bytes| bytes + amount);
        if let Some(&last) = buffer[..amount].last() {
            self.meter.ends_line.set(last == b'\n');
        }
        if self.meter.is_overlong() { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(amount) }
    }
}
