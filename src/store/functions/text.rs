//! `REGEXP`, and functions from text to text. NULL gives NULL, and a number is read as its digits.

use std::borrow::Cow;

use regex::Regex;
use rusqlite::Connection;
use rusqlite::functions::{Context, FunctionFlags};
use rusqlite::types::ValueRef;

use crate::error::quoted;
use crate::store::query::text_of;

/// A function that a higher layer supplies.
#[derive(Clone, Copy)]
pub(crate) struct TextFunction {
    pub name: &'static str,
    pub convert: fn(&str) -> String,
}

pub(super) fn install(connection: &Connection, supplied: &[TextFunction]) -> rusqlite::Result<()> {
    // Direct only: an index or a trigger that called one would break the file for other programs.
    let flags = FunctionFlags::SQLITE_DETERMINISTIC | FunctionFlags::SQLITE_DIRECTONLY;
    for &TextFunction { name, convert } in supplied {
        connection.create_scalar_function(name, 1, flags, move |call| {
            Ok(text(call, 0).map(|text| convert(&text)))
        })?;
    }
    connection.create_scalar_function("regexp", 2, flags, |call| regexp(call))
}

/// SQLite turns `text REGEXP pattern` into `regexp(pattern, text)`.
fn regexp(call: &Context<'_>) -> rusqlite::Result<Option<bool>> {
    if call.get_raw(0) == ValueRef::Null {
        return Ok(None);
    }
    // SQLite keeps the compiled pattern for as long as the argument stays the same.
    let pattern = call.get_or_create_aux(0, |pattern| compile(&text_of(&pattern)))?;
    Ok(text(call, 1).map(|text| pattern.is_match(&text)))
}

fn compile(pattern: &str) -> Result<Regex, String> {
    Regex::new(pattern).map_err(|error| {
        // The lines before the last draw the pattern with a pointer under it.
        let message = error.to_string();
        let reason = message.lines().last().unwrap_or_default().trim_start_matches("error: ");
        format!("{} is not a regular expression: {reason}", quoted(pattern))
    })
}

fn text<'a>(call: &'a Context<'_>, argument: usize) -> Option<Cow<'a, str>> {
    let value = call.get_raw(argument);
    (value != ValueRef::Null).then(|| text_of(&value))
}
