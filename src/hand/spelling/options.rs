//! A spelling as callers give it and are told it.
//!
//! Nothing that is given is normalised or dropped: it is hashed as written, or refused. Otherwise a
//! search would rule out messages that it never tried.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::letters::{SuitLetters, SuitOrder};
use super::{Glyphs, Notation, RedPlace, Spelling};
use crate::error::{Error, Result, quoted};

/// How a puzzle writes a hand before hashing it. By default, like `4m0m5m6m`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct HandSpelling {
    /// A letter after each suit (`123m456p`) instead of each tile.
    pub compact: bool,
    /// What is written for each tile.
    pub glyphs: Glyphs,
    /// The order of the suits, if it is not `mpsz`. A capital here is hashed as a capital.
    #[setters(into)]
    pub suit_order: Option<String>,
    /// What is written for `m`, `p`, `s` and `z`, in that order, such as `MPSZ` or `万筒条字`.
    #[setters(into)]
    pub letters: Option<String>,
    /// Text between tiles, or between suits if the hand is compact.
    #[setters(into)]
    pub separator: String,
    /// Where a red five stands.
    pub red: RedPlace,
    /// Thirteen tiles are sorted, and the winning one follows them.
    pub winning_last: bool,
    /// Text hashed before the hand.
    #[setters(into)]
    pub prefix: String,
    /// Text hashed after the hand.
    #[setters(into)]
    pub suffix: String,
}

impl HandSpelling {
    pub(crate) fn checked(&self) -> Result<Spelling> {
        let order = self.suit_order.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        let letters = self.checked_letters()?;
        let is_of_a_tile = |character: char| {
            character.is_ascii_digit() || self.glyphs.uses(character) || letters.suit_of(character).is_some()
        };
        if self.separator.contains(is_of_a_tile) {
            let reason =
                format!("the separator {} has a digit, a tile or a suit's letter", quoted(&self.separator));
            return Err(Error::invalid_request("separator", reason));
        }
        Ok(Spelling {
            notation: if self.compact { Notation::Compact } else { Notation::Long },
            order,
            red: self.red,
            prefix: self.prefix.clone(),
            suffix: self.suffix.clone(),
            letters,
            separator: self.separator.clone(),
            winning_last: self.winning_last,
            glyphs: self.glyphs,
        })
    }

    fn checked_letters(&self) -> Result<SuitLetters> {
        let order = self.suit_order.as_deref().unwrap_or_default();
        let as_in_order = SuitLetters::as_in_order(order);
        let usual = if self.glyphs == Glyphs::Digits { as_in_order } else { self.glyphs.letters() };
        let letters = self.letters.as_deref().map_or(Ok(usual), str::parse)?;
        if self.glyphs == Glyphs::Unicode && self.letters.is_some() {
            return Err(Error::invalid_request("letters", "Unicode's tiles are written with no letters"));
        }
        if letters.0.iter().any(|letter| self.glyphs.uses(*letter)) {
            return Err(Error::invalid_request(
                "letters",
                format!("the letters {letters} have one that would read as a tile"),
            ));
        }
        if as_in_order != SuitLetters::default() && as_in_order != letters {
            let reason = format!("the suit order {order} has capitals, but the letters are {letters}");
            return Err(
                Error::invalid_request("letters", reason).with_hint("write the order in small letters")
            );
        }
        Ok(letters)
    }
}

impl From<&Spelling> for HandSpelling {
    fn from(spelling: &Spelling) -> Self {
        let Spelling { notation, order, red, prefix, suffix, letters, separator, winning_last, glyphs } =
            spelling.clone();
        Self {
            compact: notation == Notation::Compact,
            suit_order: (order != SuitOrder::default()).then(|| order.to_string()),
            letters: (letters != glyphs.letters()).then(|| letters.to_string()),
            glyphs,
            separator,
            red,
            winning_last,
            prefix,
            suffix,
        }
    }
}
