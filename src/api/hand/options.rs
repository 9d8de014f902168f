//! Which hands a puzzle allows, and how it writes them.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::hand::space::{Form, Space, SpaceKind};
use crate::hand::spelling::{Notation, RedPlace, Spelling};

/// Which hands to try. By default, all ready ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[serde(default)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct HandSpace {
    /// The kind of hand.
    pub space: SpaceKind,
    /// The hand's size, 13 or 14, for the space of all hands.
    pub tiles: Option<u8>,
    /// Leaves out hands with red fives.
    pub no_red: bool,
    /// Leaves out hands that wait only on a fifth copy.
    pub live: bool,
    /// The winning forms that count.
    pub forms: Vec<Form>,
    /// Tiles that the hand is known to hold, such as `123m0p`.
    #[setters(into)]
    pub contains: Option<String>,
}

impl Default for HandSpace {
    fn default() -> Self {
        let forms = Form::ALL.to_vec();
        Self { space: SpaceKind::Ready, tiles: None, no_red: false, live: false, forms, contains: None }
    }
}

impl HandSpace {
    pub(super) fn checked(&self) -> Result<Space> {
        if self.tiles.is_some_and(|tiles| !(13..=14).contains(&tiles)) {
            return Err(Error::invalid_request("tiles", "a hand has 13 or 14 tiles"));
        }
        if self.forms.is_empty() {
            return Err(Error::invalid_request("forms", "at least one winning form must count"));
        }
        let usual = Space::new(self.space);
        let space = Space {
            size: self.tiles.map_or(usual.size, usize::from),
            reds: !self.no_red,
            live: self.live,
            forms: self.forms.clone(),
            contains: self.contains.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
            ..usual
        };
        space.checked()
    }

    /// How many hands of this size hold the known tiles, whatever their shape.
    pub(crate) fn count_of_any_shape(&self, size: usize) -> Result<u64> {
        Ok(Space { kind: SpaceKind::All, size, ..self.checked()? }.count_of_any_shape())
    }
}

/// How a puzzle writes a hand before hashing it. By default, like `4m0m5m6m`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[serde(default)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct HandSpelling {
    /// A letter after each suit (`123m456p`) instead of each tile.
    pub compact: bool,
    /// The order of the suits, if it is not `mpsz`.
    #[setters(into)]
    pub suit_order: Option<String>,
    /// Where a red five stands.
    pub red: RedPlace,
    /// Text hashed before the hand.
    #[setters(into)]
    pub prefix: String,
    /// Text hashed after the hand.
    #[setters(into)]
    pub suffix: String,
}

impl HandSpelling {
    pub(super) fn checked(&self) -> Result<Spelling> {
        Ok(Spelling {
            notation: if self.compact { Notation::Compact } else { Notation::Long },
            order: self.suit_order.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
            red: self.red,
            prefix: self.prefix.clone(),
            suffix: self.suffix.clone(),
        })
    }
}
