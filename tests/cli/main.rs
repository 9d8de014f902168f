//! The real binary in a private directory, one file per command group.
//!
//! Ignored tests need `../shared`, Python or other programs; `.ci/run` runs them, but for those of `slow`.
//! On Windows, those that run a script need the `sh` of Git for Windows on the path.

mod containers;
mod contest;
mod cookbook;
mod damage;
mod dictionary;
mod docs;
mod download;
mod entries;
mod errors;
mod faults;
mod formats;
mod hand;
mod hand_spellings;
mod house_rules;
mod import;
mod layers;
mod listings;
mod lists;
mod locks;
mod loopback;
mod outside_edits;
mod paper;
mod planner;
mod proofs;
mod puzzles;
mod python_types;
#[path = "../../benches/figures/referee.rs"]
mod referee;
mod rooms;
mod rounds;
mod sandbox;
mod scripts;
mod serve;
mod shapes;
mod shared_data;
mod slow;
mod solitaire;
mod solving;
mod sql;
mod sql_functions;
mod tangle;
#[path = "../../benches/figures/tone_graph.rs"]
mod tone_graph;
mod wordle;
