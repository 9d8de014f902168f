//! The formats in which rows can be printed.

use std::path::Path;

use crate::error::{Error, Result};
use crate::sheet::SheetFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Aligned columns
    Table,
    /// One array of row objects
    Json,
    /// One row object a line
    Jsonl,
    /// Comma-separated, with a header
    Csv,
    /// Tab-separated, with a header
    Tsv,
    /// CSV with the byte order mark that Excel needs
    Excel,
    /// An Excel workbook, ready to print
    Xlsx,
    /// Notes for Anki's File > Import
    Anki,
    /// A worksheet for Word; only from find, quiz, crossword make and solitaire chain
    Docx,
    /// The same as a page to print
    Html,
    /// An Anki package; only from find and solitaire chain
    Apkg,
}

impl Format {
    /// The format that a file's extension stands for.
    pub fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "json" => Some(Self::Json),
            "jsonl" | "ndjson" => Some(Self::Jsonl),
            "csv" => Some(Self::Csv),
            "tsv" => Some(Self::Tsv),
            "xlsx" => Some(Self::Xlsx),
            "docx" => Some(Self::Docx),
            "html" | "htm" => Some(Self::Html),
            "apkg" => Some(Self::Apkg),
            _ => None,
        }
    }

    /// Whether it has a layout of its own, which not just any rows fit.
    pub fn is_document(self) -> bool {
        matches!(self, Self::Docx | Self::Html | Self::Apkg)
    }

    pub fn require_rows(self) -> Result<()> {
        if self.is_document() {
            let error = Error::usage("only find, quiz, crossword make and solitaire chain write that format");
            return Err(error.with_hint("choose another, such as .xlsx"));
        }
        Ok(())
    }

    /// `None` for the formats that the command writes itself.
    pub fn sheet(self) -> Option<SheetFormat> {
        match self {
            Self::Table | Self::Json | Self::Jsonl | Self::Docx | Self::Html | Self::Apkg => None,
            Self::Csv => Some(SheetFormat::Csv),
            Self::Tsv => Some(SheetFormat::Tsv),
            Self::Excel => Some(SheetFormat::Excel),
            Self::Xlsx => Some(SheetFormat::Xlsx),
            Self::Anki => Some(SheetFormat::Anki),
        }
    }
}
