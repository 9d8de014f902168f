//! Says what each column of a grid is, and how well that explains its cells.
//!
//! Every column is tried for every field, by its name and by what miti knows: are these words, does
//! this pinyin fit them, is this prose, do these numbers follow the known counts? The best fits are taken,
//! and their sum lets `list` compare one way to cut a file with another.

mod column;
mod fit;
mod headword;
mod numbers;
mod roles;
mod tidy;

pub(super) use roles::Layout;
