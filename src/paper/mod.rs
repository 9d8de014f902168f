//! Worksheets for A4: one model, written as a Word file or as a page.

mod docx;
mod html;
mod model;

pub(crate) use model::{Block, Paper, Run, Text};
