//! The kinds of file.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SheetFormat {
    Csv,
    Tsv,
    /// CSV as Excel wants it: with a byte order mark and CRLF. Formulas always stay text.
    Excel,
    /// Tab-separated notes, under the header lines that Anki reads.
    Anki,
    #[cfg(feature = "xlsx")]
    Xlsx,
}

/// Whether a text format may alter a cell for the sake of the program that opens it.
/// A workbook has no need to: it marks text as text, and can spell any character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fidelity {
    /// As a script expects the result of its query.
    Verbatim,
    /// A formula gets a quote before it, which import takes off again.
    SafeToOpen,
}
