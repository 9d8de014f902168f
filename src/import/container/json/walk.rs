//! Walks through the wrapping of a JSON file to its records.
//!
//! Records of one form at one depth make a grid. So groups such as `{"a": […], "b": […]}` join up,
//! while a wrapper's own `{"title": …}` stays apart, to be passed over.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::flatten::{self, Cells, Key};
use super::shape::{Position, column_keys, holds_list, is_container, is_record};
use crate::error::{Error, Result};
use crate::import::cell::is_idiom;
use crate::import::container::lines::LineCounter;
use crate::import::field::Hint;
use crate::import::grid::{Container, Grid, Row};
use crate::import::limits::{MAX_COLUMNS, require_few_tables};
use crate::reading::is_han;

const MAX_DEPTH: usize = 16;
/// Judging each item of a list would be slow, and so many records in a row settle what the rest are.
const CONVINCING_RUN: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Object,
    Array,
    /// A plain value in a list.
    Item,
    /// A plain value under a key that is no word.
    Member,
    /// Anything under a key that is a word.
    UnderWord,
    Columns,
}

struct Table {
    depth: usize,
    form: Form,
    /// One for each column.
    keys: Vec<Key>,
    grid: Grid,
}

pub(super) struct Walker<'a> {
    file: &'a str,
    container: Container,
    lines: LineCounter<'a>,
    tables: Vec<Table>,
    /// The keys that lead to the value in hand, with an empty one for each list.
    path: Vec<String>,
    /// That of the first record of the list in hand. The others join it, whatever their own.
    form_of_list: Option<Form>,
    records_in_a_row: usize,
}

impl<'a> Walker<'a> {
    pub fn new(file: &'a str, text: &'a str, container: Container) -> Self {
        let lines = LineCounter::new(text);
        Self {
            file,
            container,
            lines,
            tables: Vec::new(),
            path: Vec::new(),
            form_of_list: None,
            records_in_a_row: 0,
        }
    }

    pub fn finish(self) -> Vec<Grid> {
        let with_header = |Table { form, mut grid, .. }: Table| {
            if form == Form::Array {
                grid.take_header();
            }
            grid
        };
        self.tables.into_iter().map(with_header).collect()
    }

    pub fn value(&mut self, raw: &RawValue, position: Position) -> Result<()> {
        let line = self.lines.line_of(raw.get());
        if self.path.len() > MAX_DEPTH {
            return Err(Error::bad_file("the JSON is nested too deeply").at_line(self.file, line));
        }
        let is_list = raw.get().starts_with('[');
        if is_list && position != Position::Item {
            return self.list(raw);
        }
        let value: Value = self.parse(raw)?;
        let is_convinced = position == Position::Item && self.records_in_a_row >= CONVINCING_RUN;
        if !is_convinced && !is_record(&value, position) {
            self.records_in_a_row = 0;
            return if is_list { self.list(raw) } else { self.object(raw, &value) };
        }
        self.records_in_a_row += usize::from(position == Position::Item);
        let form = match value {
            Value::Object(_) => Form::Object,
            Value::Array(_) => Form::Array,
            _ if position == Position::Member => Form::Member,
            _ => Form::Item,
        };
        let form = if position == Position::Item { *self.form_of_list.get_or_insert(form) } else { form };
        flatten::rows_of(value).into_iter().try_for_each(|cells| self.emit(form, line, cells))
    }

    fn parse<'b, T: Deserialize<'b>>(&mut self, raw: &'b RawValue) -> Result<T> {
        serde_json::from_str(raw.get())
            .map_err(|error| Error::bad_file(error).at_line(self.file, self.lines.line_of(raw.get())))
    }

    fn list(&mut self, raw: &RawValue) -> Result<()> {
        self.path.push(String::new());
        let form_of_outer_list = self.form_of_list.take();
        self.parse::<Vec<&RawValue>>(raw)?
            .into_iter()
            .try_for_each(|item| self.value(item, Position::Item))?;
        (self.form_of_list, self.records_in_a_row) = (form_of_outer_list, 0);
        self.path.pop();
        Ok(())
    }

    fn object(&mut self, raw: &RawValue, whole: &Value) -> Result<()> {
        let Members(members) = self.parse(raw)?;
        let is_keyed_by_words = members.iter().any(|(key, _)| is_idiom(key));
        let line = self.lines.line_of(raw.get());
        let taken = if is_keyed_by_words { Vec::new() } else { self.table_within(whole, line)? };
        for (key, raw) in members.into_iter().filter(|(key, _)| !taken.contains(key)) {
            // A key in Chinese is a record's word, unless it only names a group of records.
            let may_be_word = || key.contains(is_han) && Hint::of(&key) == Hint::Unknown;
            if is_keyed_by_words || (may_be_word() && !holds_list(&whole[&key])) {
                let line = self.lines.line_of(raw.get());
                for mut cells in under_word(self.parse(raw)?) {
                    cells.insert(0, (Key::named("key"), key.clone()));
                    self.emit(Form::UnderWord, line, cells)?;
                }
            } else {
                self.path.push(key);
                self.value(raw, Position::Member)?;
                self.path.pop();
            }
        }
        Ok(())
    }

    /// Reads a table as pandas writes one, by rows under a list of names or by columns, with its index.
    /// Returns the keys that it was made of.
    fn table_within(&mut self, object: &Value, line: u64) -> Result<Vec<String>> {
        let members = || object.as_object().into_iter().flatten();
        let is_header = |key: &str| ["columns", "header", "headers", "fields"].contains(&key);
        let header = members().find(|(key, names)| is_header(key) && names[0].is_string());
        if let Some(((header, names), (body, rows))) =
            header.zip(members().find(|(_, rows)| rows[0].is_array()))
        {
            for (place, row) in rows.as_array().into_iter().flatten().enumerate() {
                let mut cells = Cells::new();
                flatten::add(&mut cells, Key::named("index"), object["index"][place].clone());
                for (column, name) in names.as_array().into_iter().flatten().enumerate() {
                    flatten::add(
                        &mut cells,
                        Key::named(name.as_str().unwrap_or_default()),
                        row[column].clone(),
                    );
                }
                self.emit(Form::Columns, line, cells)?;
            }
            return Ok(vec![header.clone(), body.clone(), "index".to_owned()]);
        }
        let columns: Vec<_> =
            members().filter_map(|(name, cells)| Some((name, cells, column_keys(cells)?))).collect();
        let has_twin = |keys: &Vec<String>| columns.iter().filter(|(_, _, other)| other == keys).count() > 1;
        let first = columns.iter().find(|(name, cells, keys)| match Hint::of(name) {
            Hint::Unknown | Hint::Unwanted => cells.is_object() && has_twin(keys),
            hint => !hint.names_headword() || has_twin(keys),
        });
        let Some((_, _, keys)) = first else { return Ok(Vec::new()) };
        let table: Vec<_> = columns.iter().filter(|(_, _, other)| other == keys).collect();
        for (place, key) in keys.iter().enumerate() {
            let mut cells = vec![(Key::named("key"), key.clone())];
            for (name, column, _) in &table {
                let value = if column.is_array() { &column[place] } else { &column[key] };
                flatten::add(&mut cells, Key::named(name), value.clone());
            }
            self.emit(Form::Columns, line, cells)?;
        }
        Ok(table.into_iter().map(|(name, _, _)| (*name).clone()).collect())
    }

    fn emit(&mut self, form: Form, line: u64, mut cells: Cells) -> Result<()> {
        let depth = self.path.len();
        let index = self.tables.iter().position(|table| (table.depth, table.form) == (depth, form));
        let index = index.unwrap_or_else(|| {
            let keys: Vec<&str> =
                self.path.iter().map(String::as_str).filter(|key| !key.is_empty()).collect();
            let grid = Grid::new(self.file, self.container).called(keys.join("."));
            self.tables.push(Table { depth, form, keys: Vec::new(), grid });
            self.tables.len() - 1
        });
        require_few_tables(self.file, self.tables.len())?;
        let group = self.path.iter().rfind(|key| key.contains(is_han) && Hint::of(key) == Hint::Unknown);
        cells.extend(group.map(|group| (Key::named("group"), group.clone())));
        let Table { keys, grid, .. } = &mut self.tables[index];
        let mut row = Row { line, cells: Vec::with_capacity(keys.len()) };
        for (key, text) in cells {
            let column = keys.iter().position(|known| *known == key).unwrap_or_else(|| {
                grid.names.push(key.name().map(str::to_owned));
                keys.push(key);
                keys.len() - 1
            });
            row.add(column, text);
            if column > MAX_COLUMNS {
                break;
            }
        }
        grid.push(row)
    }
}

/// A list under a word is its syllables or its senses, unless it mixes kinds of value.
fn under_word(value: Value) -> Vec<Cells> {
    let kind = |item: &Value| {
        (is_container(item), item.is_number(), item.as_str().is_some_and(|text| text.contains(is_han)))
    };
    let is_mixed =
        value.as_array().is_some_and(|items| items.iter().any(|item| kind(item) != kind(&items[0])));
    if is_mixed || value.is_object() { flatten::rows_of(value) } else { vec![flatten::cells_at((0, value))] }
}

/// An object's members in order, with any key that stands twice.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some(member) = members.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
