//! The columns that idioms are exported with. Import knows these names, so the files read back.

/// For the entries that `find` returns. What a learner reads comes first.
pub(crate) const ENTRY_COLUMNS: &[&str] = &[
    "word",
    "pinyin",
    "meaning",
    "derivation",
    "example",
    "frequency",
    "tier",
    "traditional",
    "zhuyin",
    "english",
];

/// For the glosses of the words of a chain.
pub(crate) const GLOSS_COLUMNS: &[&str] = &["word", "pinyin", "meaning"];

/// Those of [`ENTRY_COLUMNS`] that a flash card holds but does not show.
pub(super) const NOT_FOR_LEARNERS: &[&str] = &["frequency", "tier"];
