//! JSON lists: an array of records, an object keyed by word, or one record a line.
//!
//! The outer level is cut into items here and `serde_json` parses each, so that a file is never
//! held whole and a bad record has a line number.

use std::io::{BufRead, Read};

use serde_json::{Map, Value};

use super::decode::Text;
use super::limits::{MAX_RECORD_BYTES, cut_short, overlong};
use super::record::{Emit, Field, Fields};
use crate::error::{Error, Result};
use crate::reading::is_han;

pub(super) fn read(name: &str, text: Text<'_, impl Read>, emit: &mut Emit<'_>) -> Result<()> {
    let start = text.preview().trim_start();
    let first_key =
        start.split('"').nth(1).and_then(|key| serde_json::from_str::<String>(&format!("\"{key}\"")).ok());
    let is_keyed_by_word = first_key.is_some_and(|key| key.contains(is_han) && Field::named(&key).is_none());
    let first_line_is_a_record = start.lines().next().is_some_and(|line| line.trim_end().ends_with('}'));
    if start.starts_with('{') && !is_keyed_by_word && first_line_is_a_record {
        read_lines(name, text, emit)
    } else {
        read_items(name, text, emit)
    }
}

fn read_lines(name: &str, mut text: impl BufRead, emit: &mut Emit<'_>) -> Result<()> {
    let mut item = Vec::new();
    for line in 1.. {
        item.clear();
        if text.by_ref().take(MAX_RECORD_BYTES as u64 + 1).read_until(b'\n', &mut item)? == 0 {
            break;
        }
        match serde_json::from_slice(&item) {
            _ if item.len() > MAX_RECORD_BYTES => return Err(overlong(name, line)),
            _ if item.trim_ascii().is_empty() => {}
            Ok(value) => emit(line, fields_of(value))?,
            Err(error) if error.is_eof() && !item.ends_with(b"\n") => return Err(cut_short(name, line)),
            Err(error) => emit(line, Err(not_json(&error)))?,
        }
    }
    Ok(())
}

/// Follows strings and nesting just far enough to find the commas of the outer level.
#[derive(Default)]
struct Nesting {
    depth: usize,
    in_string: bool,
    escaped: bool,
}

impl Nesting {
    /// Whether this byte belongs to the outer level rather than to an item.
    fn is_outer(&mut self, byte: u8) -> bool {
        match byte {
            _ if self.escaped => self.escaped = false,
            b'"' => self.in_string = !self.in_string,
            _ if self.in_string => self.escaped = byte == b'\\',
            b'[' | b'{' => {
                self.depth += 1;
                return self.depth == 1;
            }
            b']' | b'}' if self.depth > 0 => {
                self.depth -= 1;
                return self.depth == 0;
            }
            _ => return self.depth == 0 || (self.depth == 1 && byte == b','),
        }
        false
    }
}

fn read_items(name: &str, mut text: impl BufRead, emit: &mut Emit<'_>) -> Result<()> {
    let mut nesting = Nesting::default();
    let mut is_object = false;
    let mut line = 1;
    let mut item = Vec::new();
    let mut item_line = 1;
    loop {
        let chunk = text.fill_buf()?;
        if chunk.is_empty() {
            return if nesting.depth > 0 { Err(cut_short(name, line)) } else { Ok(()) };
        }
        for &byte in chunk {
            line += u64::from(byte == b'\n');
            let was_outside = nesting.depth == 0;
            let is_outer = nesting.is_outer(byte);
            if was_outside {
                match byte {
                    b'[' | b'{' => is_object = byte == b'{',
                    _ if byte.is_ascii_whitespace() => {}
                    _ => {
                        return Err(
                            Error::bad_file("there is text outside the JSON list").at_line(name, line)
                        );
                    }
                }
            } else if !is_outer {
                if item.is_empty() {
                    item_line = line;
                }
                if !item.is_empty() || !byte.is_ascii_whitespace() {
                    item.push(byte);
                }
            } else if !item.is_empty() {
                let fields = parse_item(&item, is_object).map_err(|error| {
                    not_json(&error).at(format!("{name} line {}", item_line + error.line().max(1) as u64 - 1))
                })?;
                emit(item_line, fields)?;
                item.clear();
            }
        }
        if item.len() > MAX_RECORD_BYTES {
            return Err(overlong(name, item_line));
        }
        let length = chunk.len();
        text.consume(length);
    }
}

/// Broken syntax spoils the whole list, since it is then unsure where the next item starts.
fn parse_item(item: &[u8], is_member: bool) -> serde_json::Result<Result<Fields>> {
    if !is_member {
        return serde_json::from_slice(item).map(fields_of);
    }
    let member: Map<String, Value> = serde_json::from_slice(&[b"{", item, b"}"].concat())?;
    let (word, value) = member.into_iter().next().unwrap_or_default();
    let fields = match value {
        Value::Object(_) => fields_of(value),
        Value::String(ref text) if text.contains(is_han) => {
            Fields::default().with_json(Field::Explanation, value)
        }
        Value::Number(_) => Fields::default().with_json(Field::Frequency, value),
        _ => Fields::default().with_json(Field::Pinyin, value),
    };
    Ok(fields.and_then(|fields| fields.with_json(Field::Word, word.into())))
}

fn fields_of(value: Value) -> Result<Fields> {
    match value {
        Value::Object(members) => {
            members.into_iter().try_fold(Fields::default(), |fields, (key, value)| match Field::named(&key) {
                Some(field) => fields.with_json(field, value),
                None => Ok(fields),
            })
        }
        Value::String(_) => Fields::default().with_json(Field::Word, value),
        _ => Err(Error::bad_record("a record must be an object or a word")),
    }
}

impl Fields {
    fn with_json(mut self, field: Field, value: Value) -> Result<Self> {
        match value {
            Value::Null => {}
            Value::String(text) => self.set(field, text),
            Value::Number(_) | Value::Bool(_) => self.set(field, value.to_string()),
            Value::Array(parts) if parts.iter().all(Value::is_string) => {
                self.set(field, parts.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "));
            }
            _ => return Err(Error::bad_record(format!("its {field} is not text"))),
        }
        Ok(self)
    }
}

/// `serde_json` counts lines from the start of the item, so its own position is cut off.
fn not_json(error: &serde_json::Error) -> Error {
    let message = error.to_string();
    Error::bad_record(format!(
        "this is not valid JSON ({})",
        message.split(" at line ").next().unwrap_or_default()
    ))
}
