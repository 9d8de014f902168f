//! The kinds of file.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SheetFormat {
    Csv,
    Tsv,
    /// CSV as Excel wants it: with a byte order mark and CRLF.
    Excel,
    /// Notes with a front and a back.
    Anki,
    #[cfg(feature = "xlsx")]
    Xlsx,
}
