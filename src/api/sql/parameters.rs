//! The values that a query is given. One that it would not use, or would misread, is refused.

use std::sync::LazyLock;

use regex::Regex;
use rusqlite::types::Value;

use crate::api::database::Database;
use crate::dictionary::{Dictionary, LinkRule, Tier};
use crate::error::{Error, Result, quoted};
use crate::reading::Word;
use crate::store::cookbook::Recipe;
use crate::store::query::{Parameters, text_of};

const SIGILS: [char; 3] = [':', '@', '$'];

/// A parameter in the first group. The rest passes over quotes and comments.
static PARAMETER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?s)'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/|(\?\d*|[:@$][\w$]+)"#).expect("the pattern is fixed")
});

pub(super) fn recipe_in(script: &str) -> Option<&'static Recipe> {
    Recipe::named(script.trim().trim_end_matches(';'))
}

/// It reads the text, so that a mistake is found before any statement has run.
pub(crate) fn require_all_used(script: &str, given: &Parameters) -> Result<()> {
    if given.named.is_empty() && given.positional.is_empty() {
        return Ok(());
    }
    let recipe = recipe_in(script);
    let found = PARAMETER.captures_iter(recipe.map_or(script, |recipe| &recipe.sql));
    let (numbered, named): (Vec<&str>, Vec<&str>) =
        found.filter_map(|found| Some(found.get(1)?.as_str())).partition(|name| name.starts_with('?'));
    let mut names: Vec<&str> = named.iter().map(|name| &name[1..]).collect();
    names.sort_unstable();
    names.dedup();
    if let Some((unknown, _)) =
        given.named.iter().find(|(name, _)| !names.contains(&name.trim_start_matches(SIGILS)))
    {
        let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        let reason = format!("the query has no parameter {}; it has {known}", quoted(unknown));
        return Err(Error::invalid_request("params", reason));
    }
    let highest = numbered.iter().filter_map(|name| name[1..].parse().ok()).fold(numbered.len(), usize::max);
    if given.positional.len() > recipe.map_or(highest, |recipe| recipe.defaults().len()) {
        return Err(Error::invalid_request("values", "there are more values than the query has parameters"));
    }
    Ok(())
}

impl Database {
    /// A named query takes the values without names in the order of its defaults.
    pub(super) fn with_defaults(&self, recipe: Option<&Recipe>, given: &Parameters) -> Result<Parameters> {
        let mut named = vec![("dict".to_owned(), self.dictionary.to_string().into())];
        let names = recipe.iter().flat_map(|recipe| recipe.defaults()).map(|(name, _)| name.to_owned());
        named.extend(names.zip(given.positional.iter().cloned()));
        named.extend(
            given
                .named
                .iter()
                .map(|(name, value)| (name.trim_start_matches(SIGILS).to_owned(), value.clone())),
        );
        if let Some(recipe) = recipe {
            let mut database = self.clone();
            for (name, value) in named.iter().filter(|(name, _)| name == "dict") {
                database =
                    database.with_dictionary(&text_of(&value.into())).map_err(|error| error.at(name))?;
            }
            for (name, value) in &mut named {
                *value = database.as_recipes_expect(name, &text_of(&(&*value).into()))?.into();
            }
            // A query takes its own default for null.
            named.splice(..0, recipe.defaults().into_iter().map(|(name, _)| (name.to_owned(), Value::Null)));
        }
        Ok(Parameters { named, positional: given.positional.clone() })
    }

    /// Of any other text, a named query would find nothing, as if that were the answer.
    fn as_recipes_expect(&self, parameter: &str, text: &str) -> Result<String> {
        let refuse = |wanted: &str| Error::invalid_request("params", format!("{parameter} is {wanted}"));
        Ok(match parameter {
            "dict" => self.require_dictionary().map(|()| text.to_owned())?,
            "rule" => text.parse::<LinkRule>().map_err(|_| refuse("sound, tone or char"))?.to_string(),
            "tier" => text.parse::<Tier>()?.to_string(),
            "tones" if text.len() == 4 && text.chars().all(|tone| ('0'..='5').contains(&tone)) => {
                text.replace('5', "0")
            }
            "tones" => return Err(refuse("four digits, such as 1234; 0 is neutral")),
            "word" => {
                let word: Word = text.parse()?;
                let stored =
                    self.read(|store| Dictionary::open(store, &self.dictionary)?.stored_form(&word))?;
                stored.ok_or_else(|| self.unknown_word(&word))?.into()
            }
            _ => text.to_owned(),
        })
    }
}

/// A number only if it is written just as it would print, so that `007` stays text.
pub(crate) fn value_of_text(text: &str) -> Value {
    match (text.parse::<i64>(), text.parse::<f64>()) {
        (Ok(integer), _) if integer.to_string() == text => integer.into(),
        (_, Ok(real)) if real.is_finite() && format!("{real:?}") == text => real.into(),
        _ => text.to_owned().into(),
    }
}
