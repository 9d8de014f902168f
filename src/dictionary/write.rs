//! Writes an idiom with all that hangs on it.

use rusqlite::params;

use super::audit::Audited;
use super::change::Editor;
use super::derived::{self, Scripts};
use super::idiom::{Idiom, IdiomId, Meaning, Source};
use super::labels::Labels;
use crate::error::Result;
use crate::reading::Word;

const PUT_IDIOM: &str =
    "INSERT OR FAIL INTO idiom (dictionary_id, word, pinyin, abbreviation, frequency, origin, source_word,
        source_pinyin, given_head, given_tail, simplified, traditional, labelled_tier, list, misspelling_of, tier)
    VALUES (?, ?, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?, ?, ?13, ?, ?, coalesce(?13, 4))
    ON CONFLICT DO UPDATE
    SET (pinyin, abbreviation, frequency, origin, source_word, source_pinyin, given_head, given_tail, traditional)
      = (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?12)";

/// A gloss becomes the explanation only in place of none, or of an earlier gloss.
const ADD_MEANING: &str = "INSERT OR FAIL INTO meaning (idiom_id, explanation, derivation, example, english)
    VALUES (?1, coalesce(?2, ?5), ?3, ?4, ?5)
    ON CONFLICT DO UPDATE SET explanation = coalesce(?2, iif(explanation IS english, ?5, NULL), explanation),
        derivation = coalesce(?3, derivation), example = coalesce(?4, example), english = coalesce(?5, english)
    WHERE (explanation, derivation, example, english)
        IS NOT (coalesce(?2, explanation), coalesce(?3, derivation), coalesce(?4, example), coalesce(?5, english))";

impl Editor<'_> {
    /// Writes an idiom with its findings and derived rows, in place of `old` if it was there.
    pub(crate) fn put_idiom(
        &self,
        old: Option<IdiomId>,
        word: Word,
        scripts: Scripts,
        source: Source,
        audited: Audited,
    ) -> Result<IdiomId> {
        let Audited { reading, origin, findings } = audited;
        if let Some(id) = old {
            self.store.run("DELETE FROM finding WHERE idiom_id = ?", [id])?;
            derived::delete(self.store, id)?;
        }
        let labels = Labels::of(&self.name, &word);
        self.store.run(
            PUT_IDIOM,
            params![
                self.id,
                word,
                reading,
                reading.abbreviation(),
                source.frequency.unwrap_or(0),
                origin,
                source.word,
                source.pinyin,
                source.given_head(),
                source.given_tail(),
                scripts.simplified,
                scripts.traditional,
                labels.tier,
                labels.list,
                labels.misspelling_of
            ],
        )?;
        let id = old.unwrap_or_else(|| IdiomId(self.store.last_insert_rowid()));
        for finding in findings {
            self.store.run(
                "INSERT INTO finding (idiom_id, position, kind, written, chosen, reason) VALUES (?, ?, ?, ?, ?, ?)",
                params![id, finding.position, finding.kind, finding.written, finding.chosen, finding.reason],
            )?;
        }
        derived::insert(self, &Idiom { id, word, reading, origin, source })?;
        Ok(id)
    }

    pub(crate) fn delete_idiom(&self, id: IdiomId) -> Result<()> {
        self.store.run("DELETE FROM idiom WHERE id = ?", [id]).map(drop)
    }

    /// Sets those parts of the meaning that are given, and tells whether that changed anything.
    pub(crate) fn add_meaning(&self, id: IdiomId, meaning: &Meaning) -> Result<bool> {
        if *meaning == Meaning::default() {
            return Ok(false);
        }
        let Meaning { explanation, english, derivation, example } = meaning;
        let changed = self.store.run(ADD_MEANING, params![id, explanation, derivation, example, english])?;
        Ok(changed > 0)
    }

    pub(crate) fn replace_meaning(&self, id: IdiomId, meaning: &Meaning) -> Result<()> {
        self.store.run("DELETE FROM meaning WHERE idiom_id = ?", [id])?;
        self.add_meaning(id, meaning).map(drop)
    }
}
