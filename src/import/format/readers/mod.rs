//! A reader for each container. It cuts a file into tables of cells, and leaves their meaning open.

mod anki;
mod archive;
mod cedict;
mod delimited;
mod dispatch;
mod dump;
mod excel;
mod json;
mod labelled;
mod lines;
mod loose;
mod riddles;
mod rime;
mod scanner;
mod signature;
mod sqlite;

pub(in crate::import) use archive::{has_list_extension, unpack};
pub(super) use dispatch::read;
