//! Searches a dictionary without SQL.

use rusqlite::params;
use rustc_hash::FxHashSet;

use super::entries::THEMES;
use super::ideas::{plain, theme_meant_by};
use super::named::Dictionary;
use super::pattern::{PartAt, Pattern, Shape};
use super::sentiment::Sentiment;
use super::tier::Tier;
use crate::error::{Error, Result, quoted};
use crate::reading::Reading;

/// On `idiom`: where its word first stands in the dictionary's files. One that its user added comes last.
pub(super) const PLACE_IN_FILES: &str = "(SELECT min(c.id) FROM layer_claim c WHERE c.word = idiom.word AND c.dictionary_id = idiom.dictionary_id) NULLS LAST";

#[derive(Clone, Debug, Default)]
pub(crate) struct Conditions<'a> {
    /// Characters with `?`, `*` and `[…]`, pinyin, zhuyin, or an abbreviation.
    pub pattern: Option<&'a str>,
    pub parts: Vec<PartAt>,
    /// Words that its meanings must all contain.
    pub meaning: Option<&'a str>,
    /// What it should say, in a person's own words.
    pub about: Option<&'a str>,
    pub themes: &'a [String],
    /// Each a value, or `NAME=VALUE`.
    pub labels: &'a [String],
    pub sentiment: Option<Sentiment>,
    pub shape: Option<Shape>,
    pub length: Option<u8>,
    pub tier: Option<Tier>,
}

impl Dictionary<'_> {
    /// The idioms that meet every condition, as they are stored. The commonest come first, unless `about` ranks them or
    /// they are a list's own selection. A misspelt one must be asked for whole.
    pub fn matches(&self, conditions: &Conditions<'_>) -> Result<Vec<String>> {
        let Pattern { glob, pinyin, whole } = Pattern::new(conditions.pattern.unwrap_or("*"))?;
        let scores = conditions.about.map(|query| self.scores_about(query)).transpose()?;
        let themed = conditions.themes.iter().map(|theme| self.of_theme(theme));
        let mut selections: Vec<_> = themed
            .chain(conditions.labels.iter().map(|label| self.of_label(label)))
            .collect::<Result<_>>()?;
        selections.extend(scores.as_ref().map(|scores| scores.keys().cloned().collect()));
        let selected = selections.into_iter().reduce(|all, more| &all & &more);
        let is_in_order = !conditions.labels.is_empty() || self.keeps_order_of_files()?;
        let in_view =
            |column: &str| format!("(SELECT {column} FROM idioms WHERE dict = ?6 AND word = idiom.word)");
        let query = format!(
            "SELECT word, pinyin, iif(?7, {texts}, NULL) FROM idiom
             WHERE {candidates} AND (word GLOB ?2 OR simplified GLOB ?2)
               AND length(word) = coalesce(?3, length(word)) AND tier <= coalesce(?4, tier)
               AND (misspelling_of IS NULL OR ?5 IN (word, traditional)) AND (?8 IS NULL OR ?8 = {sentiment})
             ORDER BY {place} frequency DESC, tier, word",
            texts = in_view("concat_ws(char(10), explanation, plain_meaning, english)"),
            sentiment = in_view("sentiment"),
            candidates = match selected {
                Some(_) => "dictionary_id = ?1 AND word IN (SELECT value FROM json_each(?9))",
                None => "+dictionary_id = ?1 AND ?9 IS NULL",
            },
            place = if is_in_order { format!("{PLACE_IN_FILES},") } else { String::new() },
        );
        let wanted = conditions.meaning.map(words_of).unwrap_or_default();
        let selected = selected.map(|words| serde_json::to_string(&words)).transpose()?;
        let Conditions { length, tier, sentiment, shape, parts, .. } = conditions;
        let mut statement = self.store.prepare_cached(&query)?;
        let mut rows = statement.query(params![
            self.id,
            glob,
            length,
            tier,
            whole,
            self.name,
            !wanted.is_empty(),
            sentiment,
            selected
        ])?;
        let mut matches = Vec::new();
        while let Some(row) = rows.next()? {
            let word = String::from_utf8_lossy(row.get_ref(0)?.as_bytes().unwrap_or_default());
            let reading: Reading = if pinyin.is_some() || !parts.is_empty() {
                row.get(1).unwrap_or_default()
            } else {
                Reading::default()
            };
            let meaning = row.get_ref(2)?.as_str().unwrap_or_default().to_lowercase();
            if pinyin.as_ref().is_none_or(|pinyin| pinyin.matches(&word, &reading))
                && parts.iter().all(|part| part.holds(&reading))
                && shape.as_ref().is_none_or(|shape| shape.fits(&word))
                && wanted.iter().all(|forms| forms.iter().any(|form| meaning.contains(form)))
            {
                matches.push(word.into_owned());
            }
        }
        if let Some(scores) = scores {
            matches.sort_by(|a, b| scores[b].total_cmp(&scores[a]));
        }
        Ok(matches)
    }

    /// A list's own theme, or a built-in one by its name in either language or by a word for it.
    fn of_theme(&self, theme: &str) -> Result<FxHashSet<String>> {
        let members = |theme: &str| {
            let query = "SELECT word FROM themes WHERE dict = ? AND theme = ?";
            self.store.readable_rows(query, params![self.name, theme], |row| row.get(0))
        };
        let as_named: Vec<String> = members(theme.trim())?;
        match theme_meant_by(theme.trim()) {
            _ if !as_named.is_empty() => Ok(as_named.into_iter().collect()),
            Some(meant) => Ok(members(meant)?.into_iter().collect()),
            None => {
                let is_near = |name: &&str| name.chars().any(|character| plain(theme).contains(character));
                let near: Vec<&str> = THEMES.iter().map(|theme| theme.name).filter(is_near).take(5).collect();
                let near =
                    if near.is_empty() { String::new() } else { format!("; there are {}", near.join(", ")) };
                Err(Error::invalid_request("theme", format!("there is no theme {}{near}", quoted(theme))))
            }
        }
    }

    fn of_label(&self, label: &str) -> Result<FxHashSet<String>> {
        let query = "SELECT word FROM word_labels WHERE dict = ?1 AND ?2 IN (value, label || '=' || value)";
        let label = label.trim().replace('＝', "=");
        Ok(self
            .store
            .readable_rows(query, params![self.name, label], |row| row.get(0))?
            .into_iter()
            .collect())
    }

    pub fn has_meanings(&self) -> Result<bool> {
        self.store.has_row("SELECT 1 FROM idioms WHERE dict = ? AND explanation NOT NULL", [&self.name])
    }

    /// Whether it is a list such as a class has: a short one, with no counts to order it by.
    pub(super) fn keeps_order_of_files(&self) -> Result<bool> {
        const LONGEST: usize = 5_000;
        let query = "SELECT count(*) FROM (SELECT frequency FROM idiom WHERE dictionary_id = ?1 LIMIT ?2 + 1)
             HAVING count(*) <= ?2 AND max(frequency) = 0";
        Ok(self.built_in_layer()?.is_none() && self.store.has_row(query, params![self.id, LONGEST])?)
    }
}

/// Each as it is written and in simplified characters. Text without any word is looked for as it stands.
fn words_of(text: &str) -> Vec<[String; 2]> {
    let words: Vec<&str> =
        text.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let words = if words.is_empty() { text.split_whitespace().collect() } else { words };
    words.into_iter().map(|word| [word.to_lowercase(), plain(word)]).collect()
}
