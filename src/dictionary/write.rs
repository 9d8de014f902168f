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
    SET (pinyin, abbreviation, frequency, origin, source_word, source_pinyin, given_head, given_tail)
      = (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)";

impl Editor<'_> {
    /// Writes an idiom with its findings and derived rows, in place of `old` if it was there.
    pub(super) fn put_idiom(
        &self,
        old: Option<IdiomId>,
        word: Word,
        source: Source,
        audited: Audited,
    ) -> Result<IdiomId> {
        let Audited { reading, origin, findings } = audited;
        if let Some(id) = old {
            self.store.run("DELETE FROM finding WHERE idiom_id = ?", [id])?;
            derived::delete(self.store, id)?;
        }
        let scripts = Scripts::of(&word);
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

    pub(super) fn delete_idiom(&self, id: IdiomId) -> Result<()> {
        self.store.run("DELETE FROM idiom WHERE id = ?", [id]).map(drop)
    }

    /// Sets those parts of the meaning that are given, and tells whether that changed anything.
    pub(super) fn add_meaning(&self, id: IdiomId, meaning: &Meaning) -> Result<bool> {
        if *meaning == Meaning::default() {
            return Ok(false);
        }
        let changed = self.store.run(
            "INSERT INTO meaning (idiom_id, explanation, derivation, example) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET explanation = coalesce(?2, explanation), derivation = coalesce(?3, derivation),
                                       example = coalesce(?4, example)
             WHERE (explanation, derivation, example)
                   IS NOT (coalesce(?2, explanation), coalesce(?3, derivation), coalesce(?4, example))",
            params![id, meaning.explanation, meaning.derivation, meaning.example],
        )?;
        Ok(changed > 0)
    }

    pub(super) fn replace_meaning(&self, id: IdiomId, meaning: &Meaning) -> Result<()> {
        self.store.run("DELETE FROM meaning WHERE idiom_id = ?", [id])?;
        self.add_meaning(id, meaning).map(drop)
    }
}
