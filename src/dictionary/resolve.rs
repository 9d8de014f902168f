//! Makes idioms' rows say what their layers do.

use rusqlite::params;
use rustc_hash::{FxHashMap, FxHashSet};

use super::audit::Origin;
use super::builtin::{self, List};
use super::change::Editor;
use super::claim::{Claim, Presence};
use super::derived::{self, Rows, Scripts};
use super::identity::simplified_form;
use super::idiom::{Idiom, IdiomId, Source};
use super::named::{DictName, Dictionary};
use super::precedence::{Resolved, Stack};
use super::tier::Tier;
use crate::error::Result;
use crate::reading::Word;
use crate::threads::prepare_ahead;

const PUT_IDIOM: &str =
    "INSERT OR FAIL INTO idiom (dictionary_id, word, pinyin, abbreviation, frequency, origin, source_word,
        source_pinyin, given_head, given_tail, simplified, traditional, labelled_tier, list, misspelling_of, tier)
    VALUES (?, ?, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, coalesce(?13, 4))
    ON CONFLICT DO UPDATE
    SET (pinyin, abbreviation, frequency, origin, source_word, source_pinyin, given_head, given_tail, simplified,
         traditional, labelled_tier, list, misspelling_of) = (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
    WHERE (pinyin, frequency, origin, source_word, source_pinyin, given_head, given_tail, simplified, traditional,
           labelled_tier, list, misspelling_of) IS NOT (?3, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)";

/// The columns of an idiom that come from the built-in lists, whichever layer brought the word.
#[derive(Default)]
pub(crate) struct Listed {
    pub tier: Option<Tier>,
    list: Option<List>,
    misspelling_of: Option<&'static str>,
}

impl Listed {
    /// Another dictionary may be some game's own list, so nothing in it is called misspelt.
    pub fn of(dictionary: &DictName, word: &Word) -> Self {
        match builtin::listing(&simplified_form(word)) {
            Some(listing) if dictionary.is_xinhua() => Self {
                tier: Some(listing.tier),
                list: Some(listing.list),
                misspelling_of: listing.misspelling_of,
            },
            Some(listing) => Self { tier: Some(listing.tier), ..Self::default() },
            // The idioms that people know have all gone from there to the supplement.
            None if dictionary.is_phrases() => Self { tier: Some(Tier::Rare), ..Self::default() },
            None => Self::default(),
        }
    }
}

/// An idiom that is in the dictionary, and whether its row had to be written.
pub(crate) struct Resolution {
    pub idiom: Idiom,
    pub has_changed: bool,
}

/// All that can be made of a stack without the database.
struct Prepared {
    resolved: Resolved,
    idiom: Idiom,
    scripts: Scripts,
    listed: Listed,
    /// Unless those that are stored still hold.
    derived: Option<Rows>,
}

impl Dictionary<'_> {
    /// One for each distinct word, in their order.
    pub(crate) fn stacks(&self, mut words: Vec<Word>) -> Result<Vec<Stack>> {
        let mut seen = FxHashSet::default();
        words.retain(|word| seen.insert(word.clone()));
        let listed = serde_json::to_string(&words)?;
        let among = |columns: &str, table: &str| {
            format!(
                "SELECT {columns} FROM {table} WHERE dictionary_id = ? AND word IN (SELECT value FROM json_each(?))"
            )
        };
        let mut claims: FxHashMap<Word, Vec<Claim>> = FxHashMap::default();
        let query = among(Claim::COLUMNS, "layer_claim") + " ORDER BY word, id";
        for (word, claim) in self.store.readable_rows(&query, params![self.id, listed], Claim::from_row)? {
            claims.entry(word).or_default().push(claim);
        }
        let rows =
            self.store.readable_rows(&among(Idiom::COLUMNS, "idiom"), params![self.id, listed], |row| {
                Ok::<_, rusqlite::Error>((row.get(1)?, (row.get(0)?, Idiom::from_row(row).ok())))
            })?;
        let mut rows: FxHashMap<Word, _> = rows.into_iter().collect();
        let mut edits: FxHashMap<Word, _> =
            self.overrides()?.into_iter().map(|edit| (edit.word.clone(), edit)).collect();
        let built_in = self.built_in_layer()?;
        let stack = |word: Word| {
            let listed_as = |form: &Word| Source::built_in(&self.name, form);
            let source =
                built_in.and_then(|_| listed_as(&word).or_else(|| listed_as(&simplified_form(&word))));
            let lowest = built_in
                .zip(source)
                .map(|(layer, source)| Claim { source, ..Claim::new(layer, Presence::Lists) });
            let mut claims = claims.remove(&word).unwrap_or_default();
            claims.splice(..0, lowest);
            Stack { claims, edit: edits.remove(&word), row: rows.remove(&word), word }
        };
        Ok(words.into_iter().map(stack).collect())
    }
}

impl Editor<'_> {
    /// Writes, changes or deletes the row of each word, with all that hangs on it.
    pub(crate) fn resolve(&self, words: Vec<Word>) -> Result<Vec<Resolution>> {
        let (name, cancel) = (&self.name, self.store.watch().cancel);
        let mut resolutions = Vec::new();
        let prepare = |stack: Stack| (stack.row.as_ref().map(|(id, _)| *id), prepare(name, stack));
        prepare_ahead(self.stacks(words)?, prepare, |(old, prepared)| {
            cancel.check()?;
            match (old, prepared) {
                (_, Some(prepared)) => resolutions.push(self.write(old, prepared)?),
                (Some(id), None) => drop(self.store.run("DELETE FROM idiom WHERE id = ?", [id])?),
                (None, None) => {}
            }
            Ok(())
        })?;
        Ok(resolutions)
    }

    fn write(&self, old: Option<IdiomId>, prepared: Prepared) -> Result<Resolution> {
        let Prepared { resolved, mut idiom, scripts, listed, derived } = prepared;
        let Idiom { word, reading, origin, source, .. } = &idiom;
        let links = source.links.as_ref();
        let changed = self.store.run(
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
                links.map(|links| &links.head),
                links.map(|links| &links.tail),
                scripts.simplified,
                scripts.traditional,
                resolved.tier.or(listed.tier),
                listed.list,
                listed.misspelling_of
            ],
        )?;
        let id = old.unwrap_or_else(|| IdiomId(self.store.last_insert_rowid()));
        let findings = resolved.audited.findings;
        // A repair that an older release made, and that is kept, keeps its findings too.
        let has_older_findings = derived.is_none() && findings.is_empty() && *origin == Origin::Repaired;
        if old.is_none() || !(has_older_findings || self.findings_of(id)? == findings) {
            old.iter().try_for_each(|id| {
                self.store.run("DELETE FROM finding WHERE idiom_id = ?", [id]).map(drop)
            })?;
            for finding in findings {
                self.store.run(
                    "INSERT INTO finding (idiom_id, position, kind, written, chosen, reason) VALUES (?, ?, ?, ?, ?, ?)",
                    params![id, finding.position, finding.kind, finding.written, finding.chosen, finding.reason],
                )?;
            }
        }
        if let Some(rows) = derived {
            old.iter().try_for_each(|id| derived::delete(self.store, *id))?;
            rows.insert(self, id)?;
        }
        idiom.id = id;
        Ok(Resolution { idiom, has_changed: changed > 0 })
    }
}

fn prepare(dictionary: &DictName, stack: Stack) -> Option<Prepared> {
    let mut resolved = stack.resolved()?;
    let Stack { word, row, .. } = stack;
    let (scripts, listed) =
        (Scripts::of(&word, resolved.source.word.as_deref()), Listed::of(dictionary, &word));
    let (reading, source) =
        (std::mem::take(&mut resolved.audited.reading), std::mem::take(&mut resolved.source));
    let idiom = Idiom { id: IdiomId(0), word, reading, origin: resolved.audited.origin, source };
    let derived = Some(Rows::of(&idiom))
        .filter(|rows| row.and_then(|(_, old)| old).is_none_or(|old| Rows::of(&old) != *rows));
    Some(Prepared { resolved, idiom, scripts, listed, derived })
}
