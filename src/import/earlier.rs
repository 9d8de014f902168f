//! Sorts into layers what a release without them had stored, keeping every value that it showed.
//!
//! The migration has put all of a dictionary into one layer. Here that is cut down to what the built-in list does not
//! say, so that a newer list can show through, and given whatever else the rows show.

use rusqlite::params;
use rustc_hash::FxHashSet;

use crate::dictionary::audit::Origin;
use crate::dictionary::builtin::{self, Edition};
use crate::dictionary::change::{Change, Editor};
use crate::dictionary::claim::{Claim, Details, Presence};
use crate::dictionary::identity::simplified_form;
use crate::dictionary::idiom::Idiom;
use crate::dictionary::idiom::Source;
use crate::dictionary::layers::ImportId;
use crate::dictionary::precedence::Resolved;
use crate::dictionary::resolve::Listed;
use crate::dictionary::{DictName, List};
use crate::error::Result;
use crate::reading::{Reading, Word};

/// A condition on `layer_claim`.
const SAYS_NOTHING: &str =
    "coalesce(source_word, source_pinyin, frequency, given_head, kept_pinyin, explanation, english,
    derivation, example, restored) IS NULL AND NOT EXISTS (SELECT 1 FROM layer_tag WHERE claim_id = id)";

pub(super) fn adopt(change: &Change<'_>) -> Result<()> {
    let store = change.store;
    let query = "SELECT d.name, min(l.id) FROM dictionary d JOIN layer l ON dictionary_id = d.id WHERE edition IS NULL GROUP BY d.id";
    for (name, layer) in store.readable_rows(query, [], |row| <(DictName, ImportId)>::try_from(row))? {
        let has_supplement = store.has_row("SELECT 1 FROM idiom WHERE list = ?", [List::Supplement])?;
        let edition = if has_supplement { Edition::WITH_SUPPLEMENT } else { Edition::FIRST };
        let dictionary = change.open(&name)?;
        if name.is_built_in() {
            uncover_built_in_list(&dictionary, layer)?;
        }
        let is_idle =
            format!("DELETE FROM layer_claim WHERE layer_id = ? AND presence = 'updates' AND {SAYS_NOTHING}");
        store.run(&is_idle, [layer])?;
        keep_what_rows_show(&dictionary, layer, edition)?;
        store.run(
            "UPDATE layer SET entries = (SELECT count(DISTINCT word) FROM layer_claim WHERE layer_id = layer.id)
                                      + (SELECT count(*) FROM layer_entry WHERE layer_id = layer.id)
             WHERE dictionary_id = ?",
            [dictionary.id],
        )?;
        store.run(
            "DELETE FROM layer WHERE dictionary_id = ? AND kind = 'earlier' AND entries = 0",
            [dictionary.id],
        )?;
        store.run("UPDATE dictionary SET edition = ? WHERE id = ?", params![edition, dictionary.id])?;
    }
    Ok(())
}

/// A dictionary of that name with less than half of the list was made by its user.
fn uncover_built_in_list(dictionary: &Editor<'_>, layer: ImportId) -> Result<()> {
    let (store, name) = (dictionary.store, &dictionary.name);
    let rows = dictionary.idioms()?;
    let words: Vec<Word> = builtin::words_of(name).filter_map(|word| word.parse().ok()).collect();
    let (held, missing): (Vec<&Word>, Vec<&Word>) = words.iter().partition(|word| rows.contains_key(word));
    if held.len() < missing.len() {
        return store
            .run(
                "DELETE FROM layer_claim WHERE dictionary_id = ? AND presence = 'updates' AND frequency = 0",
                [dictionary.id],
            )
            .map(drop);
    }
    dictionary.add_built_in_layer()?;
    let of_word = "word = ?2 AND dictionary_id = ?1";
    let forget_pinyin = format!(
        "UPDATE layer_claim SET source_pinyin = NULL WHERE {of_word} AND source_pinyin = ?3 AND kept_pinyin IS NULL"
    );
    let forget =
        format!("DELETE FROM layer_claim WHERE {of_word} AND (frequency IN (?3, ?4) OR ({SAYS_NOTHING}))");
    for word in &words {
        let source = Source::built_in(name, word).unwrap_or_default();
        store.run(&forget_pinyin, params![dictionary.id, word, source.pinyin])?;
        // A word that has since been found misspelt had its own count.
        store.run(&forget, params![dictionary.id, word, source.frequency, builtin::frequency(word)])?;
    }
    // One that its user has changed, given a meaning or played stays.
    let drop_phrase = format!(
        "DELETE FROM layer_claim WHERE {of_word} AND NOT EXISTS (SELECT 1 FROM override WHERE {of_word})
           AND NOT EXISTS (SELECT 1 FROM layer_claim WHERE {of_word} AND coalesce(explanation, english) NOT NULL)
           AND NOT EXISTS (SELECT 1 FROM game JOIN game_move ON game_id = game.id WHERE {of_word})"
    );
    for word in builtin::former_phrases().filter(|_| name.is_phrases()) {
        store.run(&drop_phrase, params![dictionary.id, word])?;
    }
    store.run(
        "DELETE FROM layer_claim WHERE dictionary_id = ? AND presence = 'updates' AND frequency = 0
           AND word NOT IN (SELECT value FROM json_each(?))",
        params![dictionary.id, serde_json::to_string(&held)?],
    )?;
    // Every edition had these, so plain SQL deleted them.
    for word in missing.into_iter().filter(|word| name.is_phrases() || builtin::is_of_xinhua(word)) {
        if !store.has_row(&format!("SELECT 1 FROM override WHERE {of_word}"), params![dictionary.id, word])?
            && dictionary.stored_form(word)?.is_none()
        {
            dictionary.add_claim(word, &Claim::new(layer, Presence::Hides), &Details::default())?;
        }
    }
    Ok(())
}

/// A reading or a tier that the layers do not give came of plain SQL, or of an older audit.
fn keep_what_rows_show(dictionary: &Editor<'_>, layer: ImportId, edition: Edition) -> Result<()> {
    let relabelled: FxHashSet<&str> = builtin::listings()
        .filter_map(|(word, listing)| Some([word, listing.misspelling_of?]))
        .flatten()
        .collect();
    for stack in dictionary.stacks(dictionary.idioms()?.into_keys().collect())? {
        let (Some((_, Some(row))), Some(resolved)) = (&stack.row, stack.resolved()) else { continue };
        let mut claim = Claim::new(layer, Presence::Updates);
        if row.reading != resolved.audited.reading && !is_corrected(row, &resolved, edition) {
            claim.kept = Some((row.reading.clone(), row.origin));
        }
        let listed = Listed::of(&dictionary.name, &row.word).tier;
        let is_as_listed =
            edition != Edition::FIRST && !relabelled.contains(simplified_form(&row.word).as_str());
        claim.tier = dictionary
            .labelled_tier(&row.word)?
            .filter(|tier| listed.is_none_or(|listed| is_as_listed && listed != *tier));
        if claim.kept.is_some() || claim.tier.is_some() {
            dictionary.add_claim(&row.word, &claim, &Details::default())?;
        }
    }
    Ok(())
}

/// Whether the row's reading is one of an older list, which this one corrects.
fn is_corrected(row: &Idiom, resolved: &Resolved, edition: Edition) -> bool {
    let word = simplified_form(&row.word);
    let as_written = row.source.pinyin.as_ref().and_then(|pinyin| Reading::of(&row.word, pinyin).ok());
    let was_edited = row.origin == Origin::Source && as_written.as_ref() != Some(&row.reading);
    let is_newly_ruled = resolved.audited.origin == Origin::Ruling && row.origin != Origin::Ruling;
    let is_as_published =
        row.source.pinyin.is_none() || row.source.pinyin.as_deref() == builtin::source_reading(&word);
    let is_built_in = builtin::is_listed(word.as_str()) || builtin::is_phrase(word.as_str());
    !was_edited && (is_newly_ruled || (edition == Edition::FIRST && is_built_in && is_as_published))
}
