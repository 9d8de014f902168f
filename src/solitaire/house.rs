//! What players agree on besides the rule of linking.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use crate::dictionary::Tier;
use crate::error::{Error, Result};
use crate::reading::Word;

/// The house rules of a game. They bind both sides, and by default there are none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct HouseRules {
    /// Two idioms also link by the same character, or by any reading of a polyphone.
    pub lenient: bool,
    /// Keeps to idioms of this many characters.
    pub length: Option<u8>,
    /// Keeps to idioms of this tier or commoner.
    pub tier: Option<Tier>,
}

impl HouseRules {
    pub(crate) fn validate(self) -> Result<()> {
        if self.length.is_some_and(|length| !(1..=Word::MAX_LENGTH).contains(&length.into())) {
            let reason = format!("an idiom has 1 to {} characters", Word::MAX_LENGTH);
            return Err(Error::invalid_request("length", reason));
        }
        Ok(())
    }

    pub(crate) fn vocabulary(self) -> Vocabulary {
        Vocabulary { length: self.length, tier: self.tier }
    }
}

/// Which idioms may be played. By default all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vocabulary {
    pub length: Option<u8>,
    pub tier: Option<Tier>,
}

/// All that a vocabulary asks of an idiom.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile {
    pub length: u8,
    pub tier: Tier,
}

impl Vocabulary {
    pub fn of_tier(tier: Option<Tier>) -> Self {
        Self { length: None, tier }
    }

    pub fn has(self, idiom: Profile) -> bool {
        idiom.tier.is_within(self.tier) && self.length.is_none_or(|length| length == idiom.length)
    }
}
