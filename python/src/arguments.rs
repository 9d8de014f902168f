//! Reads a call's keyword arguments as a request, and names the one at fault.

use std::str::FromStr;

use miti::Language;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::failure::{Failure, Result};

pub struct Arguments(Map<String, Value>);

/// Makes a group of options refuse unknown names, as a whole request does.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Only<T> {
    #[serde(flatten)]
    options: T,
}

impl Arguments {
    pub fn parse(request: &str) -> Result<Self> {
        let unreadable = |error| Failure::usage(format!("the arguments cannot be read: {error}"));
        serde_json::from_str(request).map(Self).map_err(unreadable)
    }

    /// Removes one argument. If it is missing it is `None`.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        T::deserialize(self.0.remove(name).unwrap_or_default())
            .map_err(|error| Failure::in_field(name, error))
    }

    /// Removes an argument that is written as the command's flag is.
    pub fn take_parsed<T: FromStr<Err: std::fmt::Display>>(&mut self, name: &str) -> Result<Option<T>> {
        let text: Option<String> = self.take(name)?;
        text.map(|text| text.parse().map_err(|error| Failure::in_field(name, error))).transpose()
    }

    pub fn take_flag(&mut self, name: &str) -> Result<bool> {
        Ok(self.take::<Option<bool>>(name)?.unwrap_or(false))
    }

    /// All that have not been taken, as a request.
    pub fn rest<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(&self.0).map_err(|error| {
            // serde does not say which field it was reading, so each is tried alone.
            let fails_alike = |(name, value): &(&String, &Value)| {
                T::deserialize(json!({*name: value}))
                    .is_err_and(|alone| alone.to_string() == error.to_string())
            };
            match self.0.iter().find(fails_alike) {
                Some((name, _)) => Failure::in_field(name, error),
                None => Failure::usage(error),
            }
        })
    }

    /// All that have not been taken, as a group of options such as `Thinking`.
    pub fn options<T: DeserializeOwned>(&self) -> Result<T> {
        self.rest().map(|Only { options }| options)
    }

    /// Refuses any that has not been taken.
    pub fn finish(&self) -> Result<()> {
        self.0.keys().next().map_or(Ok(()), |name| Err(Failure::in_field(name, "there is no such argument")))
    }
}

pub fn language(name: &str) -> Result<Language> {
    Language::deserialize(json!(name)).map_err(|error| Failure::in_field("lang", error))
}
