//! Finds the extent of a JSON value, and has `serde_json` parse it.

use serde_json::Value;

use crate::error::{Error, Result};
use crate::import::format::readers::scanner::{Distance, Scanner};

/// Not JSON, but found between the records of files that were edited by hand.
pub(super) const COMMENTS: [&str; 1] = ["//"];

/// A value that has been parsed, and not yet moved past.
pub(super) struct Ahead {
    pub value: Value,
    pub length: usize,
}

/// Follows strings and nesting just far enough to find where a value ends.
#[derive(Default)]
struct Nesting {
    depth: usize,
    in_string: bool,
    is_escaped: bool,
    is_closed: bool,
}

impl Nesting {
    /// Whether the value ended before this byte.
    fn has_ended(&mut self, byte: u8) -> bool {
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'\\' if self.in_string => self.is_escaped = true,
            _ if self.in_string && byte != b'"' => {}
            _ if self.is_closed => return true,
            b'"' => {
                self.in_string = !self.in_string;
                self.is_closed = !self.in_string && self.depth == 0;
            }
            b'[' | b'{' => self.depth += 1,
            b']' | b'}' if self.depth > 0 => {
                self.depth -= 1;
                self.is_closed = self.depth == 0;
            }
            _ => {
                return self.depth == 0 && (matches!(byte, b',' | b']' | b'}') || byte.is_ascii_whitespace());
            }
        }
        false
    }
}

/// The value at the cursor, or `None` if it is too long to be a record.
///
/// Broken syntax spoils the whole list, since it is then unsure where the next record starts.
pub(super) fn look(scanner: &mut Scanner<'_>) -> Result<Option<Ahead>> {
    let mut nesting = Nesting::default();
    let length = match scanner.distance_to(|byte| nesting.has_ended(byte))? {
        Distance::TooFar => return Ok(None),
        Distance::ToEnd(length) if length == 0 || nesting.depth > 0 || nesting.in_string => {
            scanner.take(length);
            return Err(scanner.cut_short());
        }
        Distance::Found(length) | Distance::ToEnd(length) => length,
    };
    match serde_json::from_slice(&scanner.ahead(length)?[..length]) {
        Ok(value) => Ok(Some(Ahead { value, length })),
        Err(error) => {
            Err(not_json(&error).at_line(scanner.name, scanner.line + error.line().max(1) as u64 - 1))
        }
    }
}

pub(super) fn take_value(scanner: &mut Scanner<'_>) -> Result<Value> {
    let Ahead { value, length } = look(scanner)?.ok_or_else(|| scanner.overlong())?;
    scanner.take(length);
    Ok(value)
}

/// Moves to the next item of a list or an object, or else past its end and returns false.
pub(super) fn has_item(scanner: &mut Scanner<'_>) -> Result<bool> {
    loop {
        scanner.skip_blanks(&COMMENTS)?;
        match scanner.peek()?.ok_or_else(|| scanner.cut_short())? {
            b',' => scanner.take(1),
            b']' | b'}' => {
                scanner.take(1);
                return Ok(false);
            }
            _ => return Ok(true),
        };
    }
}

/// Takes a member's key, and moves to its value.
pub(super) fn take_key(scanner: &mut Scanner<'_>) -> Result<String> {
    let key = take_value(scanner)?;
    scanner.skip_blanks(&COMMENTS)?;
    let next = scanner.peek()?.ok_or_else(|| scanner.cut_short())?;
    let (Value::String(key), b':') = (key, next) else {
        return Err(scanner.fault("this is not valid JSON (expected a key in quotes and a colon)"));
    };
    scanner.take(1);
    scanner.skip_blanks(&COMMENTS)?;
    Ok(key)
}

/// `serde_json` counts lines from the start of the value, so its own position is cut off.
pub(super) fn not_json(error: &serde_json::Error) -> Error {
    let message = error.to_string();
    Error::bad_file(format!(
        "this is not valid JSON ({})",
        message.split(" at line ").next().unwrap_or_default()
    ))
}
