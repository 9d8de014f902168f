//! Turns a nested record into cells, each named by its path.

use serde_json::{Map, Value};

use crate::import::field::{Field, Hint};

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Key {
    /// An item of an array, or a value with no name.
    Place(usize),
    /// Such as `definitions.text`.
    Path(String),
}

impl Key {
    pub fn named(name: &str) -> Self {
        Self::Path(name.to_owned())
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Place(_) => None,
            Self::Path(path) => Some(path),
        }
    }
}

pub(super) type Cells = Vec<(Key, String)>;

/// A record that lists its readings, each with its own meanings, gives a row for each reading.
pub(super) fn rows_of(record: Value) -> Vec<Cells> {
    /// No word has more, and each row repeats the rest of the record.
    const MOST_READINGS: usize = 16;
    let mut members = match record {
        Value::Object(members) => members,
        Value::Array(items) => return vec![items.into_iter().enumerate().flat_map(cells_at).collect()],
        value => return vec![cells_at((0, value))],
    };
    let by_reading = members
        .iter_mut()
        .find(|(_, value)| lists_readings(value))
        .map(|(key, value)| (key.clone(), value.take()));
    let mut shared = Cells::with_capacity(members.len());
    add_members(&mut shared, None, members);
    let Some((key, Value::Array(readings))) = by_reading else { return vec![shared] };
    let row = |reading| {
        let mut row = shared.clone();
        add(&mut row, Key::Path(key.clone()), reading);
        row
    };
    readings.into_iter().take(MOST_READINGS).map(row).collect()
}

fn lists_readings(value: &Value) -> bool {
    let is_reading = |key: &String| matches!(Hint::exactly(key), Hint::Is(Field::Pinyin | Field::Zhuyin));
    let is_of_character = |key: &String| Hint::exactly(key).is_surely_headword();
    let first = value.as_array().and_then(|items| items.first()?.as_object());
    first.is_some_and(|first| first.keys().any(is_reading) && !first.keys().any(is_of_character))
}

pub(super) fn cells_at((place, value): (usize, Value)) -> Cells {
    let mut row = Cells::new();
    add(&mut row, Key::Place(place), value);
    row
}

pub(super) fn add(row: &mut Cells, key: Key, value: Value) {
    match value {
        Value::Null => row.push((key, String::new())),
        Value::String(text) => row.push((key, text)),
        Value::Number(_) | Value::Bool(_) => row.push((key, value.to_string())),
        Value::Array(items) => items.into_iter().for_each(|item| add(row, key.clone(), item)),
        Value::Object(members) => match citation(&members) {
            Some(text) => row.push((key, text)),
            None => add_members(row, key.name(), members),
        },
    }
}

fn add_members(row: &mut Cells, parent: Option<&str>, members: Map<String, Value>) {
    /// Keeps a long key from being copied for each of a great many values under it.
    const LONGEST_PATH: usize = 100;
    for (key, value) in members {
        let mut path = match parent {
            Some(parent) => format!("{parent}.{key}"),
            None => key,
        };
        path.truncate(path.floor_char_boundary(LONGEST_PATH));
        if !value.is_null() {
            add(row, Key::Path(path), value);
        }
    }
}

/// A `book` and its `text` are one quotation.
fn citation(members: &Map<String, Value>) -> Option<String> {
    let part = |key: &str| members.get(key).and_then(Value::as_str).filter(|text| !text.trim().is_empty());
    if !members.contains_key("book") || members.keys().any(|key| key != "book" && key != "text") {
        return None;
    }
    Some([part("book"), part("text")].into_iter().flatten().collect::<Vec<_>>().join("："))
}
