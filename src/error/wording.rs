//! Words an error in another language than English.

use serde_json::Value;

use super::problem::{Problem, quoted};
use crate::language::{Language, Phrase};

/// What an error says beyond its problem, in a form that can be translated.
#[derive(Debug, Default)]
pub(super) struct Wording {
    pub message: Option<Phrase>,
    pub hint: Option<Phrase>,
    /// Wraps the message, as `{message}`.
    pub place: Option<Phrase>,
}

impl Wording {
    /// The message and the hint. Unless they were phrased, they are the templates of the problem's code.
    pub fn of(&self, problem: &Problem, language: Language) -> Option<(String, Option<String>)> {
        if language == Language::English {
            return None;
        }
        let facts = facts(problem, language);
        let by_code = |suffix: &str| language.text(&format!("error.{}{suffix}", problem.code()), &facts);
        let phrased = |phrase: &Option<Phrase>| phrase.clone().map(|phrase| language.say(phrase));
        let mut message = phrased(&self.message).or_else(|| by_code(""))?;
        if let Some(mut place) = self.place.clone() {
            place.values.push(("message", message));
            message = language.say(place);
        }
        Some((message, phrased(&self.hint).or_else(|| problem.remedy().and(by_code(".hint")))))
    }
}

fn facts(problem: &Problem, language: Language) -> Vec<(String, String)> {
    let Ok(Value::Object(facts)) = serde_json::to_value(problem) else { return Vec::new() };
    let text = |value: &Value| match value {
        // The template has its own quotes.
        Value::String(text) => quoted(text).trim_matches('"').to_owned(),
        Value::Array(items) => language.list(items.iter().filter_map(Value::as_str)),
        other => other.to_string(),
    };
    facts.iter().map(|(name, value)| (name.clone(), text(value))).collect()
}
