//! The `miti` command: one file per command, and all printing, prompts and progress bars.
//!
//! A command turns its arguments into a request, calls [`crate::Database`], and draws the answer.

mod audit;
mod choices;
mod context;
mod crossword;
mod db;
mod desktop;
mod dict;
mod exit;
mod find;
mod hand;
mod hints;
mod import;
mod jobs;
mod listing;
mod output_file;
mod paper;
mod quiz;
mod room;
mod run;
mod scan;
mod selection;
mod serve;
mod show;
mod solitaire;
mod sql;
mod themes;
mod ui;
mod word;
mod wordle;

pub use run::{run_command, run_command_line};
