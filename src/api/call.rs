//! Any operation by its name, with JSON in and out.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;
use serde_json::{Value, json};

use super::database::Database;
use super::operation::{JSON, Operation};
use crate::error::Result;

impl Database {
    /// Runs the operation of this name, such as `solitaire/move`, and returns what its command
    /// prints under `--json`. A file comes as `{"media_type", "base64"}`.
    ///
    /// The request is a JSON object, or the text of one. Its key `lang` chooses the language of messages
    /// and texts, and `all_traditional` puts the words in traditional characters too.
    pub fn call(&self, name: &str, request: impl Serialize) -> Result<Value> {
        let call = Operation::named(name)?.read(serde_json::to_value(request)?)?;
        let mut bytes = Vec::new();
        Ok(match call.run(self, &mut bytes)? {
            JSON => serde_json::from_slice(&bytes)?,
            media_type => json!({"media_type": media_type, "base64": BASE64_STANDARD.encode(bytes)}),
        })
    }
}
