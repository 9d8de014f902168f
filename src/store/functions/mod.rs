//! Functions for ad-hoc SQL that the bundled SQLite lacks. The schema uses none of them.

mod install;
mod math;
mod median;
mod text;

pub(crate) use install::install;
pub(crate) use text::TextFunction;
