//! The words that may fill a dictionary's grids.

use rusqlite::params;

use super::fillers::Fillers;
use crate::dictionary::Dictionary;
use crate::error::Result;

/// A class list has too few words to show that a filling is the only one, so the default dictionary's count too.
pub(crate) fn fillers(dictionary: &Dictionary<'_>, is_traditional: bool) -> Result<Fillers> {
    let query = "SELECT coalesce(iif(?2, traditional, simplified), word), misspelling_of IS NULL AND dictionary_id = ?1, tier
         FROM idiom WHERE +dictionary_id IN (?1, (SELECT id FROM dictionary WHERE name = 'xinhua'))";
    let mut rows: Vec<(String, bool, u8)> =
        dictionary
            .store
            .readable_rows(query, params![dictionary.id, is_traditional], |row| row.try_into())?;
    rows.sort_by_key(|(_, is_standard, tier)| (!is_standard, *tier));
    Ok(Fillers::new(rows.iter().map(|(word, is_standard, _)| (word.as_str(), *is_standard))))
}
