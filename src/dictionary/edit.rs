//! A user's own changes to a dictionary.
//!
//! A changed word is its override laid over its original, which is what the imports say of it.
//! Both are kept, so the change outlasts every import, and undoing it loses nothing.

use super::audit::Origin;
use super::builtin;
use super::change::Editor;
use super::derived::Scripts;
use super::idiom::{Idiom, Meaning, Source};
use super::named::DictName;
use super::overrides::{Action, Original, Override};
use super::precedence::{Claims, choose_reading};
use crate::error::{Problem, Result};
use crate::reading::{Reading, Word};

impl Editor<'_> {
    /// Adds a word, or gives a listed one another reading or explanation.
    pub fn set_word(&self, word: &Word, pinyin: Option<Reading>, explanation: Option<String>) -> Result<()> {
        let gives_reading = pinyin.is_some();
        let earlier = self.override_of(word)?;
        let original = self.original(word, earlier.as_ref())?;
        let mut change = Override { word: word.clone(), action: Action::Change, pinyin, explanation };
        if let Some(earlier) = earlier {
            change.pinyin = change.pinyin.or(earlier.pinyin);
            change.explanation = change.explanation.or(earlier.explanation);
        }
        match &original {
            Some(original) => self.save_original(word, original)?,
            None => change.action = Action::Add,
        }
        self.save_override(&change)?;
        match (self.idiom(word)?, original) {
            (Some(idiom), _) if !gives_reading => {
                let meaning = Meaning { explanation: change.explanation, ..Meaning::default() };
                self.add_meaning(idiom.id, &meaning).map(drop)
            }
            // The user's own word has no original, but plain SQL may have given it a count.
            (Some(idiom), None) => self.lay_over(word, self.as_it_stands(idiom)?, Some(&change)),
            (_, original) => self.lay_over(word, original.unwrap_or_default(), Some(&change)),
        }
    }

    /// Returns the word as it was stored, if it was there in either script.
    pub fn remove_word(&self, word: &Word) -> Result<Option<Word>> {
        let word = &self.stored_form(word)?.unwrap_or_else(|| word.clone());
        let Some(idiom) = self.idiom(word)? else { return Ok(None) };
        if let Some(original) = self.original(word, self.override_of(word)?.as_ref())? {
            self.save_original(word, &original)?;
        }
        let removal =
            Override { word: word.clone(), action: Action::Remove, pinyin: None, explanation: None };
        self.save_override(&removal)?;
        self.delete_idiom(idiom.id)?;
        Ok(Some(idiom.word))
    }

    /// Forgets the user's change, and puts the word back as it was imported.
    pub fn reset_word(&self, word: &Word) -> Result<()> {
        let change =
            self.override_of(word)?.ok_or_else(|| Problem::UnchangedWord { word: word.to_string() })?;
        let original = self.original(word, Some(&change))?;
        self.forget_override(word)?;
        match (original, self.idiom(word)?) {
            (Some(original), _) => self.lay_over(word, original, None),
            (None, Some(added)) => self.delete_idiom(added.id),
            (None, None) => Ok(()),
        }
    }

    /// `None` for a word that no import has listed. What the override does not hide is read from
    /// the idiom's own row, which plain SQL may have changed since the original was saved.
    pub(crate) fn original(&self, word: &Word, change: Option<&Override>) -> Result<Option<Original>> {
        let saved =
            self.saved_original(word)?.or_else(|| change.and_then(|change| self.lost_original(change)));
        let is_users_own = saved.is_none() && change.is_some_and(|change| change.action == Action::Add);
        let Some(idiom) = self.idiom(word)?.filter(|_| !is_users_own) else { return Ok(saved) };
        let saved = saved.unwrap_or_default();
        let mut original = self.as_it_stands(idiom)?;
        if change.is_some_and(|change| change.pinyin.is_some()) {
            original.is_trusted = saved.is_trusted;
        }
        if change.is_some_and(|change| change.explanation.is_some()) {
            original.meaning.explanation = saved.meaning.explanation;
        }
        Ok(Some(original))
    }

    fn as_it_stands(&self, idiom: Idiom) -> Result<Original> {
        let is_trusted = idiom.origin == Origin::User;
        Ok(Original { is_trusted, meaning: self.meaning(idiom.id)?, source: idiom.source })
    }

    /// Format 5 kept nothing of a word that was removed, so the built-in list stands in.
    fn lost_original(&self, change: &Override) -> Option<Original> {
        let pinyin = builtin::source_reading(&change.word).filter(|_| self.name == DictName::xinhua())?;
        let frequency = builtin::frequency(&change.word);
        let source = Source { pinyin: Some(pinyin.to_owned()), frequency, ..Source::default() };
        Some(Original { source, ..Original::default() })
    }

    fn lay_over(&self, word: &Word, original: Original, change: Option<&Override>) -> Result<()> {
        let trusted_pinyin = original.source.pinyin.as_deref().filter(|_| original.is_trusted);
        let claims = Claims {
            users: change.and_then(|change| change.pinyin.as_ref()),
            trusted: trusted_pinyin.and_then(|pinyin| Reading::of(word, pinyin).ok()),
            audited: None,
        };
        let audited = choose_reading(word, &original.source, claims)?;
        let old = self.idiom(word)?.map(|old| old.id);
        let scripts = Scripts::of(word, original.source.word.as_deref());
        let id = self.put_idiom(old, word.clone(), scripts, original.source, audited)?;
        let explanation = change.and_then(|change| change.explanation.clone());
        self.replace_meaning(id, &Meaning { explanation, ..Meaning::default() }.over(original.meaning))
    }
}
