//! Tells a record from the wrapping around records.

use serde_json::{Map, Value};

use crate::import::cell::{is_idiom, mostly};
use crate::import::field::Hint;
use crate::reading::is_han;

/// Where a value stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    /// It is the whole file.
    Top,
    /// In a list, or on a line of its own.
    Item,
    /// Under a key.
    Member,
}

pub(super) fn is_container(value: &Value) -> bool {
    value.is_array() || value.is_object()
}

pub(super) fn is_record(value: &Value, position: Position) -> bool {
    match value {
        Value::Object(members) => is_object_a_record(members, position),
        Value::Array(items) => position == Position::Item && !items.iter().all(is_container),
        _ => true,
    }
}

fn is_object_a_record(members: &Map<String, Value>, position: Position) -> bool {
    let is_named_headword =
        |(key, value): (&String, &Value)| value.is_string() && Hint::of(key).is_surely_headword();
    if members.keys().any(|key| is_idiom(key)) {
        return false;
    }
    if members.iter().any(is_named_headword) {
        return true;
    }
    let is_idiom_by_number =
        position != Position::Item && members.len() > 1 && mostly(members.values(), holds_idiom);
    if members.values().any(holds_idiom) {
        return !is_idiom_by_number;
    }
    let has_chinese = members.values().any(|value| value.as_str().is_some_and(|text| text.contains(is_han)));
    let may_be = position == Position::Item || (position == Position::Member && has_chinese);
    may_be && !members.iter().any(|(key, value)| may_wrap(key) && holds_list(value))
}

fn holds_idiom(value: &Value) -> bool {
    value.as_str().is_some_and(is_idiom)
}

/// The idioms under `similar` belong to their record, and are no list of their own.
fn may_wrap(key: &str) -> bool {
    let hint = Hint::of(key);
    key == "list" || hint == Hint::Unknown || hint.names_headword()
}

/// Whether a list of words or records lies somewhere within.
pub(super) fn holds_list(value: &Value) -> bool {
    /// So many objects are taken for records, whatever is in them.
    const MANY: usize = 3;
    let is_entry = |item: &Value| match item {
        Value::Object(members) => {
            members.iter().any(|(key, value)| holds_idiom(value) || Hint::of(key).is_surely_headword())
        }
        _ => holds_idiom(item),
    };
    match value {
        Value::Array(items) => {
            items.iter().filter(|item| item.is_object()).count() >= MANY
                || items.iter().any(|item| is_entry(item) || holds_list(item))
        }
        Value::Object(members) => {
            members.iter().any(|(key, value)| is_idiom(key) || (may_wrap(key) && holds_list(value)))
        }
        _ => false,
    }
}

/// If it could be one column of a table, the key of each row: its place, its number or its word.
pub(super) fn column_keys(value: &Value) -> Option<Vec<String>> {
    let is_row_key = |key: &String| {
        key.bytes().all(|byte| byte.is_ascii_digit())
            || (key.contains(is_han) && Hint::of(key) == Hint::Unknown)
    };
    match value {
        Value::Array(items) if !items.is_empty() && !items.iter().any(Value::is_object) => {
            Some((0..items.len()).map(|place| place.to_string()).collect())
        }
        Value::Object(cells) if mostly(cells.keys(), is_row_key) && !cells.values().any(Value::is_object) => {
            Some(cells.keys().cloned().collect())
        }
        _ => None,
    }
}
