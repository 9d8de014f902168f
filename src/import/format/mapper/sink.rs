//! Takes a reader's tables, holds back the first rows of each until its layout is known, and passes on records.

use std::sync::Arc;

use super::choice::Columns;
use super::header;
use super::headword::Headword;
use super::layout::Layout;
use super::options::ReadOptions;
use super::report::{ColumnReading, TableReading};
use super::sample::Sample;
use crate::error::{Error, Problem, Result, quoted};
use crate::import::format::cell::{is_idiom, is_missing, trimmed};
use crate::import::format::decode::Encoding;
use crate::import::format::field::Field;
use crate::import::format::limits::{
    MAX_COLUMNS, MAX_FILE_BYTES, MAX_RECORD_BYTES, MAX_TABLES, overlong, require_within, too_wide,
};
use crate::import::format::record::Record;
use crate::import::format::table::{Cells, Container, Spot, Table, TableId, Tables};

const ROWS_HELD: usize = 1_000;
const BYTES_HELD: usize = 2 * MAX_RECORD_BYTES;

/// Takes a record, or why its row has none.
pub(in crate::import) type Visit<'a> = dyn FnMut(Spot, Result<Record>) -> Result<()> + 'a;

/// Which tables to read, in a container that can hold several.
#[derive(Clone, PartialEq, Eq)]
pub(in crate::import::format) enum Wanted {
    /// All that are surely word lists.
    Sure,
    Named(String),
    Numbered(TableId),
}

pub(in crate::import::format) enum Finished {
    Read(Vec<TableReading>),
    /// No table was surely a word list, and only this one could be. The file must be read again for it.
    OnlyCandidate(TableId),
}

enum Stage {
    Sampling { rows: Vec<(u64, Result<Cells>)>, bytes: usize },
    Reading(Reading),
    PassedOver { could_be_list: bool },
}

struct Reading {
    layout: Layout,
    /// The header, which may come again further down.
    header: Option<Cells>,
    /// In a list of ordinary words, 合计 is one of them.
    lists_idioms: bool,
}

struct Open {
    table: Table,
    /// What a record's place is counted in, if not in lines.
    rows_of: Option<Arc<str>>,
    names: Vec<Option<String>>,
    rows: u64,
    stage: Stage,
}

pub(in crate::import::format) struct Mapper<'a, 'b> {
    file: &'a str,
    chosen: Option<&'a Columns>,
    only_plain_lists: bool,
    wanted: Wanted,
    visit: &'a mut Visit<'b>,
    tables: Vec<Open>,
    bytes: u64,
}

impl Tables for Mapper<'_, '_> {
    fn open(&mut self, table: Table) -> Result<TableId> {
        if self.tables.len() == MAX_TABLES {
            return Err(Error::too_large(format!("{} has more than {MAX_TABLES} tables", self.file)));
        }
        let has_rows = matches!(table.container, Container::Excel | Container::Sqlite | Container::Anki);
        let rows_of = table.name.as_deref().filter(|_| has_rows).map(Arc::from);
        let stage = Stage::Sampling { rows: Vec::new(), bytes: 0 };
        self.tables.push(Open { table, rows_of, names: Vec::new(), rows: 0, stage });
        Ok(TableId(self.tables.len() - 1))
    }

    fn name_column(&mut self, table: TableId, column: usize, name: &str) {
        self.tables[table.0].name(column, name);
    }

    fn row(&mut self, table: TableId, line: u64, cells: Result<Cells>) -> Result<()> {
        let open = &mut self.tables[table.0];
        let mut size = 0;
        if let Ok(cells) = &cells {
            if cells.iter().all(|cell| trimmed(cell).is_empty()) && open.table.container == Container::Excel {
                return Ok(());
            }
            size = cells.iter().map(String::len).sum::<usize>() + cells.len();
            if size > MAX_RECORD_BYTES + MAX_COLUMNS {
                return Err(overlong(self.file, line));
            }
            if cells.len() > MAX_COLUMNS {
                return Err(too_wide(self.file, line));
            }
            open.names.resize(open.names.len().max(cells.len()), None);
        }
        self.bytes += size as u64;
        require_within(self.file, self.bytes, MAX_FILE_BYTES)?;
        open.rows += 1;
        let Stage::Sampling { rows, bytes } = &mut open.stage else {
            return self.pass_on(table, line, cells);
        };
        rows.push((line, cells));
        *bytes += size;
        if rows.len() < ROWS_HELD && *bytes < BYTES_HELD { Ok(()) } else { self.settle(table) }
    }

    fn wants(&self, table: TableId) -> bool {
        !matches!(self.tables[table.0].stage, Stage::PassedOver { .. })
    }
}

impl<'a, 'b> Mapper<'a, 'b> {
    pub fn new(file: &'a str, options: &'a ReadOptions, wanted: Wanted, visit: &'a mut Visit<'b>) -> Self {
        let chosen = options.columns.as_ref();
        Self {
            file,
            chosen,
            only_plain_lists: options.only_plain_lists,
            wanted,
            visit,
            tables: Vec::new(),
            bytes: 0,
        }
    }

    pub fn finish(mut self, encoding: Option<Encoding>) -> Result<Finished> {
        (0..self.tables.len()).try_for_each(|index| self.settle(TableId(index)))?;
        if !self.tables.iter().any(|open| matches!(open.stage, Stage::Reading(_))) {
            return self.only_candidate().map(Finished::OnlyCandidate);
        }
        let is_worth_telling = |open: &&Open| {
            open.rows > 0
                && (matches!(open.stage, Stage::Reading(_)) || !matches!(self.wanted, Wanted::Named(_)))
        };
        let told = self.tables.iter().filter(is_worth_telling);
        Ok(Finished::Read(told.map(|open| open.report(self.file, encoding)).collect()))
    }

    /// A table with twice the rows of all others together counts as the only one.
    fn only_candidate(&self) -> Result<TableId> {
        let names = |tables: &[&Open]| {
            tables
                .iter()
                .map(|open| quoted(open.table.name.as_deref().unwrap_or_default()))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let all: Vec<&Open> = self.tables.iter().filter(|open| open.table.name.is_some()).collect();
        if let Wanted::Named(name) = &self.wanted
            && !all.is_empty()
            && all.iter().all(|open| open.table.name.as_ref() != Some(name))
        {
            let reason = format!("it has no table {}, only {}", quoted(name), names(&all));
            return Err(Error::invalid_request("table", reason).in_file(self.file));
        }
        let is_candidate = |open: &&Open| matches!(open.stage, Stage::PassedOver { could_be_list: true });
        let candidates: Vec<&Open> =
            self.tables.iter().filter(is_candidate).filter(|_| self.wanted == Wanted::Sure).collect();
        let rows: u64 = candidates.iter().map(|open| open.rows).sum();
        let largest = self.tables.iter().position(|open| is_candidate(&open) && 3 * open.rows >= 2 * rows);
        match largest {
            _ if candidates.is_empty() => Err(Problem::NotAWordList { name: self.file.to_owned() }.into()),
            Some(index) => Ok(TableId(index)),
            None => Err(Error::from(Problem::UnsureTable { tables: names(&candidates) }).in_file(self.file)),
        }
    }

    /// Decides on a table that is being sampled, and passes on the rows that were held.
    fn settle(&mut self, table: TableId) -> Result<()> {
        let open = &mut self.tables[table.0];
        let Stage::Sampling { rows, .. } = &mut open.stage else { return Ok(()) };
        let mut rows = std::mem::take(rows);
        let header = open.take_header(&mut rows);
        let cells: Vec<&Cells> = rows.iter().filter_map(|(_, cells)| cells.as_ref().ok()).collect();
        let sample = Sample::new(&cells, &open.names, self.chosen);
        let headword = Headword::find(&sample).filter(|_| !cells.is_empty());
        let headword =
            headword.filter(|headword| !(self.only_plain_lists && headword.is_one_of_several(&sample)));
        let is_wanted = |headword: &Headword| match (&self.wanted, &open.table.name) {
            (_, None) => true,
            (Wanted::Sure, _) => headword.is_sure,
            (Wanted::Named(wanted), Some(name)) => wanted == name,
            (Wanted::Numbered(wanted), _) => *wanted == table,
        };
        let in_file = |error: Error| error.in_file(self.file);
        if let Some(chosen) =
            self.chosen.filter(|_| headword.as_ref().map_or(open.table.name.is_none(), is_wanted))
        {
            chosen.require_among(&open.names).map_err(in_file)?;
        }
        let could_be_list = headword.is_some();
        let Some(headword) = headword.filter(is_wanted) else {
            open.stage = Stage::PassedOver { could_be_list };
            // They may be why the file's only table shows no words.
            let faults = rows.into_iter().filter_map(|(line, cells)| Some((line, cells.err()?)));
            let mut told = faults.filter(|_| open.table.name.is_none());
            return told.try_for_each(|(line, fault)| (self.visit)(Spot { line, table: None }, Err(fault)));
        };
        let layout = Layout::new(self.file, &sample, &headword).map_err(in_file)?;
        let lists_idioms = sample.columns[headword.column].mostly(is_idiom);
        if open.table.may_have_header && header.is_none() && open.table.container != Container::Json {
            mark_titles(&mut rows);
        }
        open.stage = Stage::Reading(Reading { layout, header, lists_idioms });
        rows.into_iter().try_for_each(|(line, cells)| self.pass_on(table, line, cells))
    }

    fn pass_on(&mut self, table: TableId, line: u64, cells: Result<Cells>) -> Result<()> {
        let Open { table, rows_of, names, stage: Stage::Reading(reading), .. } = &mut self.tables[table.0]
        else {
            return Ok(());
        };
        let spot = Spot { line, table: rows_of.clone() };
        let cells = match cells.and_then(|cells| reading.checked(cells, table.container)) {
            Ok(cells) if reading.header.as_ref() == Some(&cells) => return Ok(()),
            Ok(cells) => cells,
            Err(error) => return (self.visit)(spot, Err(error)),
        };
        reading
            .decide_new_columns(&cells, names, self.chosen)
            .map_err(|error| spot.blame(error, self.file))?;
        reading.layout.records(cells).into_iter().try_for_each(|record| (self.visit)(spot.clone(), record))
    }
}

/// Lone texts above a list of several columns are no words of it.
fn mark_titles(rows: &mut [(u64, Result<Cells>)]) {
    const MOST_TITLES: usize = 3;
    let titles = rows.iter().take_while(|(_, cells)| cells.as_ref().is_ok_and(header::is_title)).count();
    if titles <= MOST_TITLES
        && rows.get(titles).is_some_and(|(_, cells)| cells.as_ref().is_ok_and(|cells| cells.len() > 1))
    {
        for (_, cells) in &mut rows[..titles] {
            *cells = Err(taken_for_a_title(&cells.as_ref().map(|cells| cells.concat()).unwrap_or_default()));
        }
    }
}

fn taken_for_a_title(text: &str) -> Error {
    Error::bad_record(format!("{} is taken for a title", quoted(text)))
}

impl Reading {
    fn checked(&self, cells: Cells, container: Container) -> Result<Cells> {
        if let Some(header) =
            self.header.as_ref().filter(|_| matches!(container, Container::Csv | Container::Tsv))
            && cells.iter().skip(header.len()).any(|cell| !trimmed(cell).is_empty())
        {
            let reason = format!("it has {} columns where the file has {}", cells.len(), header.len());
            return Err(Error::bad_record(reason));
        }
        let word = cells.get(self.layout.headword_column).map_or("", |word| trimmed(word));
        let speaks_of_idioms = ["成语", "成語"].iter().any(|name| word.contains(name) && word != *name);
        let is_title =
            (speaks_of_idioms && header::is_title(&cells)) || (self.lists_idioms && header::is_heading(word));
        if is_title && self.layout.headword == Field::Word && !is_idiom(word) {
            return Err(taken_for_a_title(word));
        }
        Ok(cells)
    }

    /// A column that was empty in the sample is judged by its first value.
    fn decide_new_columns(
        &mut self,
        cells: &Cells,
        names: &[Option<String>],
        chosen: Option<&Columns>,
    ) -> Result<()> {
        let layout = &mut self.layout;
        let is_new = |(column, cell): (usize, &String)| layout.is_open(column) && !is_missing(trimmed(cell));
        if !cells.iter().enumerate().any(is_new) {
            return Ok(());
        }
        let sample = Sample::new(&[cells], names, chosen);
        let headword = Headword::at(&sample, &sample.columns[layout.headword_column], layout.headword, true);
        layout.decide(&sample, &headword)
    }
}

impl Open {
    fn name(&mut self, column: usize, name: &str) {
        if column < MAX_COLUMNS {
            self.names.resize(self.names.len().max(column + 1), None);
            self.names[column] = Some(trimmed(name).to_owned()).filter(|name| !name.is_empty());
        }
    }

    /// Removes the header and all above it.
    fn take_header(&mut self, rows: &mut Vec<(u64, Result<Cells>)>) -> Option<Cells> {
        let first: Vec<&Cells> = rows.iter().map_while(|(_, cells)| cells.as_ref().ok()).collect();
        let index = self.table.may_have_header.then(|| header::find(&first))??;
        let header = rows.drain(..=index).next_back()?.1.ok()?;
        for (column, name) in header.iter().enumerate() {
            self.name(column, name);
        }
        if matches!(self.table.container, Container::Csv | Container::Tsv) {
            self.names.truncate(header.len());
        }
        Some(header)
    }

    fn report(&self, file: &str, encoding: Option<Encoding>) -> TableReading {
        let layout = match &self.stage {
            Stage::Reading(reading) => Some(&reading.layout),
            _ => None,
        };
        let column = |(column, name): (usize, &Option<String>)| ColumnReading {
            number: column + 1,
            name: name.clone(),
            field: layout.and_then(|layout| layout.field_of(column, name.as_deref())),
        };
        TableReading {
            file: file.to_owned(),
            table: self.table.name.clone().filter(|name| !name.is_empty()),
            format: self.table.container,
            encoding: encoding.map(|encoding| encoding.to_string()),
            passed_over: layout.is_none(),
            columns: self.names.iter().enumerate().map(column).collect(),
        }
    }
}
