//! Which hands a puzzle allows.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::hand::space::{Form, Space, SpaceKind};

/// Which hands to try. By default, all ready ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    /// Tiles that the hand is known to hold, such as `123m0p` or `一万 东`.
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
