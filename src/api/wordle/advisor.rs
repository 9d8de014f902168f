//! Gives an operation its advisor, and saves any ranking that it had to compute.

use crate::api::database::Database;
use crate::dictionary::{DictName, Dictionary};
use crate::error::Result;
use crate::wordle::advisor::{Advisor, List};
use crate::wordle::strategy::Method;

/// The dictionary that says which idioms 汉兜 accepts, if the user has imported it.
const GAMES_OWN_LIST: &str = "handle";

impl Database {
    pub(super) fn with_advisor<T>(
        &self,
        method: Method,
        work: impl Fn(&Advisor<'_>) -> Result<T>,
    ) -> Result<T> {
        method.marking().checked()?;
        let (value, revision, loaded) = self.read_dictionary(|dictionary, snapshot| {
            let phrases = Dictionary::find(dictionary.store, &DictName::phrases())?;
            let advisor = Advisor {
                idioms: List { dictionary: dictionary.clone(), loaded: snapshot.wordle.clone() },
                phrases: phrases.filter(|phrases| phrases.id != dictionary.id).map(|phrases| List {
                    loaded: self.shared.snapshots.of(&phrases).wordle.clone(),
                    dictionary: phrases,
                }),
                accepted: if method.strict {
                    Dictionary::find(dictionary.store, &GAMES_OWN_LIST.parse()?)?
                } else {
                    None
                },
                method,
            };
            Ok((work(&advisor)?, snapshot.revision, snapshot.wordle.clone()))
        })?;
        if loaded.has_unsaved() {
            self.save_if_free(|store| {
                let dictionary = Dictionary::open(store, &self.dictionary)?;
                if dictionary.revision == revision { loaded.save(&dictionary) } else { Ok(()) }
            });
        }
        Ok(value)
    }
}
