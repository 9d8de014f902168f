//! This build's `best` against that of another binary, such as an earlier release.
//!
//! Each runs `solitaire play` on a database of its own, and takes the other's moves for a person's.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use crate::measure::{Bench, OWN_BINARY, data, measure, show};

const OPENINGS: usize = 100;
const PLAY: &str = "--dict contest --threads 1 solitaire play --time-ms 10";

struct Program {
    binary: String,
    database: &'static str,
    wins: u32,
    moves: u32,
    thinking: Duration,
}

impl Program {
    fn new(bench: &Bench, binary: String, database: &'static str, list: &str) -> Self {
        let import = bench.command(&binary, &["--db", database, "import", "--dict", "contest", list]);
        measure(import).unwrap_or_else(|| panic!("{binary} does not run"));
        Self { binary, database, wins: 0, moves: 0, thinking: Duration::ZERO }
    }

    fn sit_down(&self, bench: &Bench, opening: &str, players: [&str; 2]) -> Seat {
        let mut command = bench.command(&self.binary, &["--db", self.database]);
        command.args(PLAY.split(' ')).args(players).args(["--opening", opening]);
        let mut process = command.env("MITI_LANG", "en").stdin(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        assert!(lines.next().is_some_and(|line| line.unwrap().starts_with("opening")));
        Seat { process, lines }
    }

    fn ms_per_move(&self) -> f64 {
        1e3 * self.thinking.as_secs_f64() / f64::from(self.moves)
    }
}

/// One program's side of a game.
struct Seat {
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Seat {
    /// `None` if it has lost.
    fn next_move(&mut self) -> Option<String> {
        let mut lines = self.lines.by_ref().map(Result::unwrap).take_while(|line| !line.contains(" wins "));
        lines.find_map(|line| Some(line.strip_prefix("best ")?.split_whitespace().next()?.to_owned()))
    }

    fn tell(&mut self, idiom: &str) {
        writeln!(self.process.stdin.as_ref().unwrap(), "{idiom}").unwrap();
    }
}

fn play(bench: &Bench, opening: &str, programs: [&mut Program; 2]) {
    let second = programs[1].sit_down(bench, opening, ["manual", "best"]);
    let first = programs[0].sit_down(bench, opening, ["best", "manual"]);
    let mut seats = [first, second];
    let mut mover = 0;
    let mut asked = Instant::now();
    while let Some(idiom) = seats[mover].next_move() {
        programs[mover].thinking += asked.elapsed();
        programs[mover].moves += 1;
        mover = 1 - mover;
        asked = Instant::now();
        seats[mover].tell(&idiom);
    }
    programs[1 - mover].wins += 1;
    for mut seat in seats {
        assert!(seat.process.wait().unwrap().success(), "a game from {opening} ended in an error");
    }
}

/// Idioms that end at a node which the reductions leave open, evenly spread over the list.
fn undecided_openings(bench: &Bench) -> Vec<String> {
    let query = "SELECT word FROM edges JOIN nodes USING (dict, rule)
        WHERE dict = 'contest' AND rule = 'sound' AND node = tail AND label = 'open' ORDER BY word";
    let rows = bench.miti_with("sql", &[query]).json();
    let rows = rows.as_array().unwrap();
    let spread = rows.iter().step_by(rows.len() / OPENINGS).take(OPENINGS);
    spread.map(|row| row["word"].as_str().unwrap().to_owned()).collect()
}

pub fn run(bench: &Bench) {
    let Ok(rival) = std::env::var("MITI_RIVAL") else {
        return show("the duel", "skipped: MITI_RIVAL names no binary");
    };
    let Some(list) = data("contest/idiom.json") else { return };
    let mut own = Program::new(bench, OWN_BINARY.to_owned(), "miti.db", &list);
    let mut rival = Program::new(bench, rival, "rival.db", &list);
    for opening in undecided_openings(bench) {
        play(bench, &opening, [&mut own, &mut rival]);
        play(bench, &opening, [&mut rival, &mut own]);
    }
    let score = format!("{} of {}", own.wins, own.wins + rival.wins);
    let times = format!("{:.1} ms a move against {:.1} ms", own.ms_per_move(), rival.ms_per_move());
    show("best against the rival's", format!("{score}; {times}"));
}
