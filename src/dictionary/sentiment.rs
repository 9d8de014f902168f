//! Whether an idiom praises or blames: its 褒贬.

use serde::{Deserialize, Serialize};

use crate::store::stored_as_text;

/// Whether an idiom praises or blames.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sentiment {
    /// It praises (褒义)
    #[strum(to_string = "positive", serialize = "褒义", serialize = "褒義", serialize = "褒")]
    Positive,
    /// It blames (贬义)
    #[strum(
        to_string = "negative",
        serialize = "贬义",
        serialize = "貶義",
        serialize = "贬",
        serialize = "貶"
    )]
    Negative,
    /// It does neither (中性)
    #[strum(to_string = "neutral", serialize = "中性")]
    Neutral,
}

stored_as_text!(Sentiment);

impl Sentiment {
    /// As a list writes it, such as 褒义, 含贬义 or 中性成语.
    pub(crate) fn named(text: &str) -> Option<Self> {
        let name = text.trim_start_matches('含').trim_end_matches(['成', '语', '語', '词', '詞']);
        name.to_lowercase().parse().ok()
    }
}
