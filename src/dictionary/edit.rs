//! A user's own changes to a dictionary, whether made through miti or by plain SQL.
//!
//! They lie above every import, so they outlast it, and undoing one loses nothing.

use rusqlite::params;

use super::audit::derive_reading;
use super::change::Editor;
use super::overrides::{Action, Override};
use super::precedence::Stack;
use super::resolve::Listed;
use super::tier::Tier;
use crate::error::{Problem, Result};
use crate::reading::{Reading, Word};

impl Stack {
    /// The user's change so far, for adding to it.
    fn edit_in_force(&self) -> Override {
        let action = if self.is_listed() { Action::Change } else { Action::Add };
        Override { action, ..self.edit.clone().unwrap_or_else(|| Override::new(self.word.clone(), action)) }
    }
}

impl Editor<'_> {
    /// Adds a word, or gives a listed one another reading or explanation.
    pub fn set_word(&self, word: &Word, pinyin: Option<Reading>, explanation: Option<String>) -> Result<()> {
        for stack in self.stacks(vec![word.clone()])? {
            let mut edit = stack.edit_in_force();
            edit.pinyin = pinyin.clone().or(edit.pinyin);
            edit.explanation = explanation.clone().or(edit.explanation);
            self.save_override(&edit)?;
        }
        if self.resolve(vec![word.clone()])?.is_empty() { derive_reading(word).map(drop) } else { Ok(()) }
    }

    /// Returns the word as it was stored, if it was there in either script.
    pub fn remove_word(&self, word: &Word) -> Result<Option<Word>> {
        let Some(word) = self.stored_form(word)? else { return Ok(None) };
        self.save_override(&Override::new(word.clone(), Action::Remove))?;
        self.resolve(vec![word.clone()]).map(|_| Some(word))
    }

    /// Forgets the user's change, and puts the word back as the layers have it.
    pub fn reset_word(&self, word: &Word) -> Result<()> {
        if !self.forget_override(word)? {
            return Err(Problem::UnchangedWord { word: word.to_string() }.into());
        }
        self.resolve(vec![word.clone()]).map(drop)
    }

    /// Makes an override of what plain SQL has done to each idiom, or the next import would undo it.
    pub(super) fn keep_outside_edits(&self) -> Result<()> {
        let query = "SELECT word FROM idiom WHERE +dictionary_id = ?1 AND id IN (SELECT id FROM edited_idiom)
             UNION SELECT word FROM vanished_idiom WHERE dictionary_id = ?1";
        for stack in self.stacks(self.store.readable_rows(query, [self.id], |row| row.get(0))?)? {
            match (&stack.row, stack.resolved()) {
                (Some((_, Some(idiom))), resolved) => {
                    let mut edit = stack.edit_in_force();
                    let unchanged = resolved.is_some().then(|| edit.clone());
                    let (resolved, tier) = (resolved.as_ref(), self.labelled_tier(&stack.word)?);
                    if resolved.is_none_or(|resolved| resolved.audited.reading != idiom.reading) {
                        edit.pinyin = Some(idiom.reading.clone());
                    }
                    if resolved.and_then(|resolved| resolved.source.frequency).or(Some(0))
                        != idiom.source.frequency
                    {
                        edit.frequency = idiom.source.frequency;
                    }
                    if resolved
                        .and_then(|resolved| resolved.tier)
                        .or(Listed::of(&self.name, &stack.word).tier)
                        != tier
                    {
                        edit.tier = tier;
                    }
                    if Some(&edit) != unchanged.as_ref() {
                        self.save_override(&edit)?;
                    }
                }
                (None, Some(_)) if stack.is_listed() => {
                    self.save_override(&Override::new(stack.word, Action::Remove))?
                }
                (None, Some(_)) => drop(self.forget_override(&stack.word)?),
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn labelled_tier(&self, word: &Word) -> Result<Option<Tier>> {
        let query = "SELECT labelled_tier FROM idiom WHERE dictionary_id = ? AND word = ?";
        Ok(self.store.first_row(query, params![self.id, word], |row| Ok(row.get(0).ok()))?.flatten())
    }
}
