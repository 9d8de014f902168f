//! Measures every figure in docs/performance.md, each beside its peer.
//!
//! `cargo bench` runs the first nine sections; `cargo bench -- NAME...` runs those named.
//! Other people's data is read from `MITI_DATA`, or else `../shared/data`.

mod database;
mod duel;
mod hand;
mod library;
mod measure;
mod puzzles;
mod referee;
mod server;
mod solitaire;
mod tone_graph;
mod wordle;

use measure::Bench;

type Section = (&'static str, fn(&Bench));

const USUAL: [Section; 9] = [
    ("database", database::run),
    ("library", library::run),
    ("server", server::run),
    ("puzzles", puzzles::run),
    ("hand", hand::run),
    ("wordle", wordle::run),
    ("referee", wordle::against_the_game),
    ("solitaire", solitaire::run),
    ("solve", solitaire::solve),
];
const LONG: [Section; 4] = [
    ("duel", duel::run),
    ("every-hand", hand::exhaust),
    ("opening", solitaire::prove_opening),
    ("solve-long", solitaire::solve_long),
];

fn main() {
    let named: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |(index, section): &(usize, Section)| {
        if named.is_empty() { *index < USUAL.len() } else { named.iter().any(|name| name == section.0) }
    };
    for (_, (name, run)) in USUAL.into_iter().chain(LONG).enumerate().filter(is_wanted) {
        println!("\n## {name}");
        run(&Bench::new());
    }
}
