//! What an idiom has several of: similar and opposite idioms, themes, and a list's own labels.
//!
//! Every layer adds to them, and the built-in entry's come last. A related word need not be in the dictionary.

use rusqlite::params;

use super::identity::simplified_form;
use super::named::Dictionary;
use crate::error::Result;
use crate::reading::Word;
use crate::store::stored_as_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum TagKind {
    Similar,
    Opposite,
    Theme,
    Label,
}

stored_as_text!(TagKind);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tag {
    pub kind: TagKind,
    /// Of the column that an imported theme or label came in.
    pub name: String,
    pub value: String,
}

pub(crate) struct Tags(pub Vec<Tag>);

impl Tags {
    pub fn values(&self, kind: TagKind) -> Vec<String> {
        self.0.iter().filter(|tag| tag.kind == kind).map(|tag| tag.value.clone()).collect()
    }

    pub fn words(&self, kind: TagKind) -> Vec<Word> {
        self.values(kind).iter().filter_map(|value| value.parse().ok()).collect()
    }
}

impl Dictionary<'_> {
    pub fn theme_counts(&self) -> Result<Vec<(String, usize)>> {
        let query = "SELECT theme, count(*) FROM themes WHERE dict = ? GROUP BY theme";
        self.store.rows(query, [&self.name], |row| row.try_into())
    }

    /// Each name and value, in the order of the files.
    pub fn label_counts(&self) -> Result<Vec<(String, String, usize)>> {
        let query =
            "SELECT name, value, count(DISTINCT word) FROM layer_tag t JOIN layer_claim c ON c.id = claim_id
             JOIN idiom USING (dictionary_id, word) WHERE dictionary_id = ? AND kind IN ('label', 'theme')
             GROUP BY name, value ORDER BY name, min(t.rowid)";
        self.store.rows(query, [self.id], |row| row.try_into())
    }

    /// Those of a word as it is stored.
    pub fn tags(&self, word: &Word) -> Result<Tags> {
        let query = "SELECT kind, name, value FROM (
                 SELECT kind, name, value, 0 AS is_built_in, t.rowid AS place
                 FROM layer_claim c JOIN layer_tag t ON claim_id = c.id WHERE word = ?2 AND dictionary_id = ?1
                 UNION ALL SELECT kind, '', value, 1, place FROM builtin_tag WHERE word = ?3
             ) ORDER BY is_built_in, place";
        let all: Vec<Tag> =
            self.store.readable_rows(query, params![self.id, word, simplified_form(word)], |row| {
                row.try_into().map(|(kind, name, value)| Tag { kind, name, value })
            })?;
        let mut seen = rustc_hash::FxHashSet::default();
        let identity =
            |tag: &Tag| (tag.kind, (tag.kind == TagKind::Label).then(|| tag.name.clone()), tag.value.clone());
        Ok(Tags(all.into_iter().filter(|tag| seen.insert(identity(tag))).collect()))
    }
}
