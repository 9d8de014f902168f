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
    /// The set phrases of the dictionary `phrases`, such as 到此为止, may be played too, whatever the tier.
    pub phrases: bool,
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
        Vocabulary { length: self.length, tier: self.tier, phrases: self.phrases }
    }

    /// In English, each after a comma.
    pub(crate) fn summary(self) -> String {
        let rules = [
            self.tier.filter(|tier| *tier != Tier::Rare).map(|tier| format!(", tier {}", u8::from(tier))),
            self.length.map(|length| format!(", {length} characters")),
            self.phrases.then(|| ", with phrases".to_owned()),
        ];
        rules.into_iter().flatten().collect()
    }
}

/// Which idioms may be played. By default all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vocabulary {
    pub length: Option<u8>,
    pub tier: Option<Tier>,
    /// Whether set phrases pass whatever the tier.
    pub phrases: bool,
}

/// All that a vocabulary asks of an idiom.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile {
    pub length: u8,
    pub tier: Tier,
    pub is_phrase: bool,
}

impl Vocabulary {
    /// With no rarer idioms than these. Set phrases are as rare as the rarest that it has.
    pub fn up_to(self, tier: Tier) -> Self {
        if tier < self.tier.unwrap_or(Tier::Rare) {
            Self { tier: Some(tier), phrases: false, ..self }
        } else {
            self
        }
    }

    pub fn is_common_enough(self, idiom: Profile) -> bool {
        idiom.tier.is_within(self.tier) || self.phrases && idiom.is_phrase
    }

    pub fn has(self, idiom: Profile) -> bool {
        self.is_common_enough(idiom) && self.length.is_none_or(|length| length == idiom.length)
    }
}
