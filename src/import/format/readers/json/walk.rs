//! Walks through the wrapping of a JSON file to its records.
//!
//! Records of one form at one depth make a table. So groups such as `{"a": […], "b": […]}` join up,
//! while a wrapper's own `{"title": …}` stays apart, for the mapper to pass over.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::flatten::{self, Key, Row};
use super::shape::{Position, holds_list, is_container, is_record, starts_column};
use super::syntax::{Ahead, has_item, look, take_key, take_value};
use crate::error::{Error, Result};
use crate::import::format::cell::is_idiom;
use crate::import::format::field::Label;
use crate::import::format::readers::scanner::Scanner;
use crate::import::format::table::{Container, KeyedTable, Table, Tables};
use crate::reading::is_han;

const MAX_DEPTH: usize = 16;
/// Judging each item of a list would be slow, and so many records in a row settle what the rest are.
const CONVINCING_RUN: usize = 20;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Form {
    Object,
    Array,
    /// A plain value in a list.
    Item,
    /// A plain value under a key that is no word.
    Member,
    /// Anything under a key that is a word.
    UnderWord,
    /// Rows made of columns, the first of which has this name.
    Columns(String),
}

/// A list of plain values under a field's name.
struct Column {
    name: String,
    line: u64,
    values: Vec<Value>,
}

pub(super) struct Walker<'a> {
    container: Container,
    tables: &'a mut dyn Tables,
    opened: FxHashMap<(usize, Form), KeyedTable<Key>>,
    /// The keys that lead to the cursor, with an empty one for each list.
    path: Vec<String>,
    /// From a member such as `"columns": ["word", "pinyin"]`, for the arrays that follow it.
    header: Vec<String>,
    /// That of the first record in the list at the cursor. The others join it, whatever their own.
    form_of_list: Option<Form>,
}

impl<'a> Walker<'a> {
    pub fn new(container: Container, tables: &'a mut dyn Tables) -> Self {
        Self {
            container,
            tables,
            opened: FxHashMap::default(),
            path: Vec::new(),
            header: Vec::new(),
            form_of_list: None,
        }
    }

    pub fn document(&mut self, scanner: &mut Scanner<'_>) -> Result<()> {
        self.value(scanner, Position::Top).map(drop)
    }

    /// One line of JSON Lines.
    pub fn line(&mut self, scanner: &mut Scanner<'_>) -> Result<()> {
        self.value(scanner, Position::Item).map(drop)
    }

    pub fn bad_line(&mut self, line: u64, fault: Error) -> Result<()> {
        self.emit(self.form_of_list.clone().unwrap_or(Form::Object), line, Err(fault))
    }

    /// Tells whether the value was a record.
    fn value(&mut self, scanner: &mut Scanner<'_>, position: Position) -> Result<bool> {
        let is_surely_list = position != Position::Item && scanner.peek()? == Some(b'[');
        let ahead = if is_surely_list { None } else { look(scanner)? };
        match ahead.filter(|ahead| is_record(&ahead.value, position)) {
            Some(ahead) => self.record(scanner, ahead, position).map(|()| true),
            None => self.descend(scanner).map(|()| false),
        }
    }

    fn descend(&mut self, scanner: &mut Scanner<'_>) -> Result<()> {
        if self.path.len() > MAX_DEPTH {
            return Err(scanner.fault("the JSON is nested too deeply"));
        }
        match scanner.peek()? {
            Some(b'[') => self.list(scanner),
            Some(b'{') => self.object(scanner),
            _ => Err(scanner.overlong()),
        }
    }

    fn list(&mut self, scanner: &mut Scanner<'_>) -> Result<()> {
        scanner.take(1);
        self.path.push(String::new());
        let form_of_outer_list = self.form_of_list.take();
        let mut records_in_a_row = 0;
        while has_item(scanner)? {
            if records_in_a_row >= CONVINCING_RUN {
                let ahead = look(scanner)?.ok_or_else(|| scanner.overlong())?;
                self.record(scanner, ahead, Position::Item)?;
            } else if self.value(scanner, Position::Item)? {
                records_in_a_row += 1;
            } else {
                records_in_a_row = 0;
            }
        }
        self.form_of_list = form_of_outer_list;
        self.path.pop();
        Ok(())
    }

    fn object(&mut self, scanner: &mut Scanner<'_>) -> Result<()> {
        scanner.take(1);
        let mut is_keyed_by_words = false;
        let mut columns = Vec::new();
        while has_item(scanner)? {
            let key = take_key(scanner)?;
            is_keyed_by_words = is_keyed_by_words || is_idiom(&key);
            let label = if is_keyed_by_words { Label::Unknown } else { Label::of(&key) };
            let is_column = starts_column(scanner.ahead(256)?);
            // pandas writes every column as an object, whatever its name.
            let joins_columns = !columns.is_empty() && scanner.peek()? == Some(b'{');
            if is_column
                && ["columns", "header", "headers", "fields"].contains(&key.as_str())
                && !is_keyed_by_words
            {
                self.header = plain_values(scanner)?
                    .iter()
                    .map(|name| name.as_str().unwrap_or_default().to_owned())
                    .collect();
            } else if is_column && (label != Label::Unknown || joins_columns) {
                columns.push(Column { name: key, line: scanner.line, values: plain_values(scanner)? });
            } else {
                let is_word = is_keyed_by_words || (label == Label::Unknown && key.contains(is_han));
                self.member(scanner, key, is_word, is_keyed_by_words)?;
            }
        }
        self.columns(columns)
    }

    /// A key in Chinese is a record's word, unless it only names a group of records.
    fn member(&mut self, scanner: &mut Scanner<'_>, key: String, is_word: bool, is_sure: bool) -> Result<()> {
        let ahead = if is_word { look(scanner)? } else { None };
        let Some(Ahead { value, length }) = ahead.filter(|ahead| is_sure || !holds_list(&ahead.value)) else {
            self.path.push(key);
            self.value(scanner, Position::Member)?;
            self.path.pop();
            return Ok(());
        };
        let rows = if value.is_object() { flatten::rows_of(value) } else { under_word(value) };
        for row in rows {
            self.emit(
                Form::UnderWord,
                scanner.line,
                Ok([(Key::Heading, key.clone())].into_iter().chain(row).collect()),
            )?;
        }
        scanner.take(length);
        Ok(())
    }

    fn record(
        &mut self,
        scanner: &mut Scanner<'_>,
        Ahead { value, length }: Ahead,
        position: Position,
    ) -> Result<()> {
        let form = match value {
            Value::Object(_) => Form::Object,
            Value::Array(_) => Form::Array,
            _ if position == Position::Member => Form::Member,
            _ => Form::Item,
        };
        let form =
            if position == Position::Item { self.form_of_list.get_or_insert(form).clone() } else { form };
        for mut row in flatten::rows_of(value) {
            for (key, _) in row.iter_mut().filter(|_| form == Form::Array) {
                if let Key::Place(place) = key
                    && let Some(name) = self.header.get(*place)
                {
                    *key = Key::Path(name.clone());
                }
            }
            self.emit(form.clone(), scanner.line, Ok(row))?;
        }
        scanner.take(length);
        Ok(())
    }

    /// Columns of one length are one table.
    fn columns(&mut self, mut columns: Vec<Column>) -> Result<()> {
        while let Some(first) = columns.first() {
            let form = Form::Columns(first.name.clone());
            let line = first.line;
            let length = first.values.len();
            let mut table: Vec<Column> =
                columns.extract_if(.., |column| column.values.len() == length).collect();
            for place in 0..length {
                let mut row = Row::new();
                for column in &mut table {
                    flatten::add(&mut row, Key::Path(column.name.clone()), column.values[place].take());
                }
                self.emit(form.clone(), line, Ok(row))?;
            }
        }
        Ok(())
    }

    fn emit(&mut self, form: Form, line: u64, row: Result<Row>) -> Result<()> {
        let may_have_header = form == Form::Array && self.header.is_empty();
        let table = match self.opened.entry((self.path.len(), form)) {
            Entry::Occupied(opened) => opened.into_mut(),
            Entry::Vacant(vacant) => {
                let mut keys: Vec<&str> =
                    self.path.iter().map(String::as_str).filter(|key| !key.is_empty()).collect();
                if let (_, Form::Columns(name)) = vacant.key() {
                    keys.push(name);
                }
                let table = Table { may_have_header, ..Table::named(self.container, keys.join(".")) };
                vacant.insert(KeyedTable::new(self.tables.open(table)?))
            }
        };
        table.row(self.tables, line, row)
    }
}

/// A list under a word is its syllables or its senses, unless it mixes kinds of value.
fn under_word(value: Value) -> Vec<Row> {
    let kind = |item: &Value| {
        (is_container(item), item.is_number(), item.as_str().is_some_and(|text| text.contains(is_han)))
    };
    match &value {
        Value::Array(items) if items.iter().any(|item| kind(item) != kind(&items[0])) => {
            flatten::rows_of(value)
        }
        _ => vec![flatten::cells_at((0, value))],
    }
}

/// The values of a list or an object, however many.
fn plain_values(scanner: &mut Scanner<'_>) -> Result<Vec<Value>> {
    let has_keys = scanner.take(1) == b"{";
    let mut values = Vec::new();
    while has_item(scanner)? {
        if has_keys {
            take_key(scanner)?;
        }
        values.push(take_value(scanner)?);
    }
    Ok(values)
}
