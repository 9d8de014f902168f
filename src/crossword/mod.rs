//! Idiom crosswords (成语填字).
//!
//! A *run* is two or more cells in a row or a column, and must hold an idiom. `solve` finds every filling of a grid.
//! `layout` interlocks idioms, and `make` blanks their cells one by one, for as long as `solve` finds no second filling.

mod fillers;
mod grid;
mod layout;
pub(crate) mod make;
pub(crate) mod solve;
pub(crate) mod tables;
#[cfg(test)]
mod tests;

pub(crate) use fillers::Fillers;
pub(crate) use grid::Grid;
