//! Says which layer each field of an idiom comes from, and what the layers beneath it say.

use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::claim::Meaning;
use super::entry::Entry;
use super::layers::{Import, ImportId, ImportKind};
use super::named::Dictionary;
use crate::error::Result;

/// Where one field of an entry comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FieldSource {
    /// The field's key in the entry.
    pub field: String,
    /// `built-in`, `user`, or the files of an import.
    pub source: String,
    /// That import's number.
    pub import: Option<ImportId>,
}

/// An imported meaning that another covers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CoveredMeaning {
    /// Its text.
    pub explanation: String,
    /// Its import.
    pub import: ImportId,
}

pub(crate) const BUILT_IN: &str = "built-in";
pub(crate) const USER: &str = "user";

impl Dictionary<'_> {
    pub fn provenance(&self, entry: &Entry) -> Result<(Vec<FieldSource>, Vec<CoveredMeaning>)> {
        let Some(stack) = self.stacks(vec![entry.word.clone()])?.pop() else { return Ok(Default::default()) };
        let query = format!(
            "SELECT layer_id, {} FROM layer_claim WHERE word = ? AND dictionary_id = ? ORDER BY id DESC",
            Meaning::COLUMNS
        );
        let texts: Vec<(ImportId, Meaning)> =
            self.store.readable_rows(&query, params![entry.word, self.id], |row| {
                Meaning::from_row(row).and_then(|meaning| Ok((row.get(0)?, meaning)))
            })?;
        // The view has chosen. Its choice is that of the highest layer that has it.
        let layer_with = |shown: &Option<String>| {
            texts.iter().find(|(_, meaning)| meaning.texts().contains(&shown)).map(|(layer, _)| *layer)
        };
        let edit = stack.edit.as_ref();
        let counted =
            stack.claims.iter().rfind(|claim| claim.source.frequency.is_some()).map(|claim| claim.layer);
        let is_users_count = edit.is_some_and(|edit| edit.frequency.is_some());
        let text = |field, shown: &Option<String>| shown.is_some().then(|| (field, false, layer_with(shown)));
        let fields = [
            Some((
                "pinyin",
                edit.is_some_and(|edit| edit.pinyin.is_some() || stack.claims.is_empty()),
                stack.resolved().and_then(|resolved| resolved.reading_from),
            )),
            (is_users_count || counted.is_some()).then_some(("frequency", is_users_count, counted)),
            text("explanation", &entry.explanation)
                .map(|(field, _, layer)| (field, edit.is_some_and(|edit| edit.explanation.is_some()), layer)),
            text("english", &entry.english),
            text("derivation", &entry.derivation),
            text("example", &entry.example),
            entry.sentiment.map(|_| {
                (
                    "sentiment",
                    false,
                    texts.iter().find(|(_, meaning)| meaning.sentiment.is_some()).map(|(layer, _)| *layer),
                )
            }),
        ];
        let imports = Import::all(self.store)?;
        let named = |(field, is_users, layer): (&str, bool, Option<ImportId>)| {
            let import = imports.iter().find(|import| {
                !is_users && Some(import.import) == layer && import.kind != ImportKind::BuiltIn
            });
            let source = import.map_or(if is_users { USER } else { BUILT_IN }, |import| &import.name);
            FieldSource {
                field: field.to_owned(),
                source: source.to_owned(),
                import: import.map(|import| import.import),
            }
        };
        let sources = fields.into_iter().flatten().map(named).collect();
        let mut covered: Vec<CoveredMeaning> = Vec::new();
        for (import, explanation) in
            texts.iter().filter_map(|(layer, meaning)| Some((*layer, meaning.explanation.clone()?)))
        {
            if entry.explanation.as_ref() != Some(&explanation)
                && covered.iter().all(|other| other.explanation != explanation)
            {
                covered.push(CoveredMeaning { explanation, import });
            }
        }
        Ok((sources, covered))
    }
}
