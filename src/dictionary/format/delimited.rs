//! Lists with one record a line: CSV and its kin, with a header or none, and plain word lists.
//!
//! The start of the file settles the separator and what each column holds.

use std::cell::Cell;
use std::io::{self, Read};

use csv::StringRecord;

use super::decode::Text;
use super::limits::{MAX_RECORD_BYTES, cut_short, overlong};
use super::record::{Emit, Field, Fields};
use crate::dictionary::builtin;
use crate::error::{Error, Result, quoted};
use crate::reading::{Word, is_han, spellings};

const SEPARATORS: [u8; 4] = [b'\t', b',', b';', b'|'];
const SAMPLE_ROWS: usize = 200;
/// A header may have this many rows of title above it.
const TITLE_ROWS: usize = 20;
/// A header that names only one column may have this many.
const TITLE_ROWS_ABOVE_ONE_NAME: usize = 3;
/// The length of most idioms.
const IDIOM_CHARACTERS: usize = 4;
/// UTF-8 never has this byte, so as a separator it keeps a line in one piece.
const NO_SEPARATOR: u8 = 0xff;
/// Appended as a last row. If it does not come back as one, a quote was left open.
const END_MARK: &str = "\n\0\n";

struct Layout {
    /// `None` for lines such as `word: pin yin` or `word 12`.
    separator: Option<u8>,
    /// Rows up to and including the header.
    leading_rows: usize,
    columns: Vec<Option<Field>>,
}

pub(super) fn read(name: &str, text: Text<'_, impl Read>, emit: &mut Emit<'_>) -> Result<()> {
    let layout = Layout::of(name, text.preview());
    let meter = Meter::default();
    let mut reader =
        reader(layout.separator, Metered { input: text, meter: &meter }.chain(END_MARK.as_bytes()));
    let mut row = StringRecord::new();
    let mut leading_rows = layout.leading_rows;
    let mut narrowest = usize::MAX;
    // The line of the latest row, if it had fewer columns than any before it.
    let mut short_row = None;
    loop {
        let line_before = reader.position().line();
        meter.bytes_in_row.set(0);
        reader
            .read_record(&mut row)
            .map_err(|error| if meter.is_overlong() { overlong(name, line_before) } else { error.into() })?;
        if row.as_slice() == END_MARK.trim() {
            return match short_row {
                Some(line) if !meter.ends_line.get() => Err(cut_short(name, line)),
                _ => Ok(()),
            };
        }
        if row.as_slice().contains('\0') {
            return Err(cut_short(name, line_before));
        }
        let line = reader.position().line() - 1 - row.as_slice().matches('\n').count() as u64;
        if leading_rows > 0 {
            leading_rows -= 1;
            narrowest = row.len();
        } else if !is_blank_or_comment(&row) {
            let is_first = narrowest == usize::MAX;
            short_row = (!is_first && row.len() < narrowest && layout.separator.is_some()).then_some(line);
            if is_first && layout.columns.len() > 1 && is_title(&row) {
                emit(
                    line,
                    Err(Error::bad_record(format!("{} is taken for a title", quoted(row.as_slice())))),
                )?;
            } else {
                narrowest = narrowest.min(row.len());
                emit(line, layout.fields(&row))?;
            }
        }
    }
}

fn reader<R: Read>(separator: Option<u8>, input: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator.unwrap_or(NO_SEPARATOR))
        .from_reader(input)
}

fn is_blank_or_comment(row: &StringRecord) -> bool {
    row.iter().all(|cell| cell.trim().is_empty()) || row[0].trim_start().starts_with('#')
}

impl Layout {
    fn of(name: &str, preview: &str) -> Self {
        let sample = |separator| -> Vec<StringRecord> {
            reader(separator, preview.as_bytes())
                .into_records()
                .map_while(Result::ok)
                .take(SAMPLE_ROWS)
                .collect()
        };
        let samples = SEPARATORS.map(|separator| (Some(separator), sample(Some(separator))));
        let whole_lines = (None, sample(None));

        let headed = samples
            .iter()
            .chain([&whole_lines])
            .filter_map(|(separator, rows)| Self::headed(*separator, rows));
        if let Some(layout) =
            headed.max_by_key(|layout| (layout.columns.iter().flatten().count(), layout.columns.len()))
        {
            return layout;
        }
        for (separator, rows) in samples {
            let rows: Vec<StringRecord> = rows.into_iter().filter(|row| !is_blank_or_comment(row)).collect();
            if 2 * rows.iter().filter(|row| row.len() > 1).count() > rows.len()
                && let Some(columns) = guess_columns(name, &rows)
            {
                return Self { separator, leading_rows: 0, columns };
            }
        }
        Self { separator: None, leading_rows: 0, columns: vec![Some(Field::Word)] }
    }

    fn headed(separator: Option<u8>, rows: &[StringRecord]) -> Option<Self> {
        let layouts = rows.iter().take(TITLE_ROWS + 1).enumerate().filter_map(|(index, row)| {
            let columns: Vec<Option<Field>> = row.iter().map(Field::named).collect();
            let named = columns.iter().flatten().count();
            // 成语 alone is also a word, so further down it takes a second name to make a header.
            let is_header = columns.iter().flatten().any(|field| field.is_headword())
                && (named > 1 || (index <= TITLE_ROWS_ABOVE_ONE_NAME && rows[..index].iter().all(is_title)));
            is_header.then_some(Self { separator, leading_rows: index + 1, columns })
        });
        layouts.min_by_key(|layout| layout.columns.iter().flatten().count() < 2)
    }

    fn fields(&self, row: &StringRecord) -> Result<Fields> {
        let headword =
            self.columns.iter().flatten().copied().find(|field| field.is_headword()).unwrap_or(Field::Word);
        if has_runaway_quote(row) {
            return Err(Error::bad_record(format!(
                "a quote is not closed, and swallows the next {} lines",
                row.as_slice().matches('\n').count()
            )));
        }
        if self.columns.len() == 1 || (row.len() == 1 && self.leading_rows == 0) {
            return split_line(&row.iter().collect::<Vec<_>>().join(","), headword);
        }
        if row.iter().skip(self.columns.len()).any(|cell| !cell.trim().is_empty()) {
            return Err(Error::bad_record(format!(
                "it has {} columns where the file has {}",
                row.len(),
                self.columns.len()
            )));
        }
        let mut fields = Fields::default();
        for (field, cell) in self.columns.iter().zip(row) {
            if let Some(field) = field {
                fields.set_cell(*field, cell);
            }
        }
        Ok(fields)
    }
}

/// Whether a row stands above the list: a lone text that is no known idiom.
fn is_title(row: &StringRecord) -> bool {
    let mut cells = row.iter().filter(|cell| !cell.trim().is_empty());
    cells.next().is_none_or(|first| {
        cells.next().is_none() && !first.parse().is_ok_and(|word| builtin::source_reading(&word).is_some())
    })
}

/// A quote that is never closed runs on to the next one, and leaves that one's partner behind.
fn has_runaway_quote(row: &StringRecord) -> bool {
    row.iter().any(|cell| cell.contains('\n') && cell.ends_with('"') && cell.matches('"').count() % 2 == 1)
}

/// Names the columns of a file without a header by what most of their cells hold.
fn guess_columns(name: &str, rows: &[StringRecord]) -> Option<Vec<Option<Field>>> {
    let mostly = |column: usize, holds: &dyn Fn(&str) -> bool| {
        let cells: Vec<&str> = rows
            .iter()
            .filter_map(|row| row.get(column))
            .map(str::trim)
            .filter(|cell| !cell.is_empty())
            .collect();
        2 * cells.iter().filter(|cell| holds(cell)).count() > cells.len()
    };
    let width = rows.iter().map(StringRecord::len).max()?;
    let is_word = |cell: &str| {
        cell.parse::<Word>().is_ok() || (cell.starts_with(is_han) && !cell.contains(char::is_whitespace))
    };
    let word_column = (0..width).find(|column| mostly(*column, &is_word))?;
    let mut texts = [Field::Explanation, Field::Derivation, Field::Example].into_iter();
    let mut columns = vec![None; width];
    for column in 0..width {
        let field = if column == word_column {
            Some(Field::Word)
        } else if mostly(column, &is_pinyin) {
            Some(Field::Pinyin)
        } else if column < word_column {
            // Before the word, a number is a row's index.
            None
        } else if mostly(column, &|cell| cell.starts_with(char::is_numeric) && !cell.contains(is_han)) {
            Some(Field::Frequency)
        } else if mostly(column, &|cell| cell.contains(is_han)) {
            texts.next()
        } else {
            None
        };
        columns[column] = field.filter(|field| !columns.contains(&Some(*field)));
    }
    // ci.csv has the same two columns as a list of idioms with meanings, but shorter words.
    if columns == [Some(Field::Word), Some(Field::Explanation)]
        && (name.ends_with("ci.csv") || mostly(0, &|cell| cell.chars().count() < IDIOM_CHARACTERS))
    {
        columns[0] = Some(Field::Ci);
    }
    Some(columns)
}

fn is_pinyin(cell: &str) -> bool {
    let pieces: Vec<bool> =
        spellings(cell).take(Word::MAX_LENGTH).map(|piece| piece.syllable().is_some()).collect();
    let has_tone_marks = cell.contains(|character: char| !character.is_ascii() && character.is_lowercase());
    !cell.contains(is_han)
        && (has_tone_marks || 2 * pieces.iter().filter(|is_syllable| **is_syllable).count() > pieces.len())
}

/// Reads `word`, `word: pin yin # comment`, `word pin yin 12`, `word 12 tag` and `word: meaning`.
fn split_line(line: &str, headword: Field) -> Result<Fields> {
    let line = line.split('#').next().unwrap_or_default().trim();
    let (word, rest) = line.split_at(end_of_word(line));
    let mut fields = Fields::default();
    fields.set_cell(headword, word);
    let details = rest.trim_start_matches(is_gap);
    let (details, meaning) = details.split_at(details.find(is_han).unwrap_or(details.len()));
    if !meaning.is_empty() && details.is_empty() && !rest.trim_start().starts_with([':', '：']) {
        return Err(Error::bad_record(format!(
            "{} is followed by more Chinese; put one word on a line, and a colon before a meaning",
            quoted(word)
        )));
    }
    fields.set_cell(Field::Explanation, meaning);
    let mut pinyin = Vec::new();
    for piece in details.split_whitespace() {
        if piece.starts_with(char::is_numeric) {
            fields.set_cell(Field::Frequency, piece);
            break;
        }
        pinyin.push(piece);
    }
    fields.set_cell(Field::Pinyin, pinyin.join(" ").trim_end_matches(is_gap));
    Ok(fields)
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || ":：=,，;；|、".contains(character)
}

/// A comma between characters is part of a long idiom, and a space in a short one is a slip.
fn end_of_word(line: &str) -> usize {
    let ends_word = |&(place, gap): &(usize, &str)| {
        let characters =
            line[..place].chars().filter(|character| is_han(*character)).take(IDIOM_CHARACTERS).count();
        let goes_on = line[place..].trim_start_matches(is_gap).starts_with(is_han);
        let is_inner = line[..place + gap.len()].trim_end().ends_with([',', '，', ';', '；'])
            || (characters < IDIOM_CHARACTERS && gap.trim().is_empty());
        characters > 0 && !(goes_on && is_inner)
    };
    line.match_indices(is_gap).take(Word::MAX_LENGTH).find(ends_word).map_or(line.len(), |(place, _)| place)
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
