//! The record of what was changed in a text.

/// What a repair put right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DamageKind {
    /// A symbol that stood for a sentence's last mark and a character, as ◇ for 。后.
    Symbol,
    /// A character that stood for two, as 桅 for 危害.
    Character,
    /// A closing quote that had no opening one.
    Quote,
}

/// One change. A quote is written `”`, and chosen as `：“…”`, as `“…”`, or as nothing if dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Undone {
    pub(crate) written: String,
    pub(crate) chosen: String,
    pub(crate) kind: DamageKind,
}

/// A text after its undone, of which there is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Restored {
    pub(crate) text: String,
    /// Symbols and characters in the order of the text, then quotes likewise.
    pub(crate) undone: Vec<Undone>,
}
