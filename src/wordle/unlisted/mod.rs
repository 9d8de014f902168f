//! Finds answers that no list has, by building them from characters.
//!
//! `model` says how likely any four characters are. `limits` reads from the clues what each place may
//! hold and how often each value must occur. `search` joins the likeliest left and right halves that
//! keep to those limits, and `probes` makes guesses that tell the results apart.

mod limits;
mod model;
mod probes;
mod search;

pub(super) use probes::probes;
pub(super) use search::{Unlisted, search};
