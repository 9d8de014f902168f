//! Seeded matches between two players.
//!
//! Many openings decide the game at once, so a match draws on those that do not, and plays each from
//! both sides. The score then measures the players and not their luck.

use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use web_time::Instant;

use super::board::{Board, Label};
use super::graph::{Graph, Move};

use super::players::{PlayerKind, Settings};
use super::position::Position;
use crate::watch::Cancel;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Score {
    pub games: u32,
    /// Of the first player.
    pub wins: u32,
    pub moves: [u32; 2],
    pub thinking: [Duration; 2],
}

impl Score {
    /// The 95% Wilson interval of the first player's chance to win.
    pub fn interval(&self) -> [f64; 2] {
        /// 95% of a normal distribution lies within this many standard deviations.
        const Z: f64 = 1.96;
        let games = f64::from(self.games);
        let wins = f64::from(self.wins);
        let centre = wins + Z * Z / 2.0;
        let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
        [centre - spread, centre + spread].map(|end| (end / (games + Z * Z)).clamp(0.0, 1.0))
    }

    pub fn milliseconds_a_move(&self) -> [f64; 2] {
        [0, 1].map(|side| 1e3 * self.thinking[side].as_secs_f64() / f64::from(self.moves[side].max(1)))
    }
}

/// Idioms after which the reductions do not yet know the winner; failing that, those with a
/// reply; failing that, all.
pub(crate) fn fair_openings(start: &Position<'_>) -> Vec<Move> {
    let Position { graph, unplayed, .. } = start;
    let board = Board::reduced(unplayed);
    let openings = || start.playable_arcs().flat_map(|arc| start.moves_on(arc));
    let fairness = |idiom: &Move| {
        let arc = graph.arc_of(*idiom);
        let is_undecided = board.label(graph.network.arc(arc).tail) == Label::Open;
        let has_reply = unplayed.replies_after(arc) > 0;
        (is_undecided, has_reply)
    };
    let fairest = openings().map(|idiom| fairness(&idiom)).max();
    openings().filter(|idiom| Some(fairness(idiom)) == fairest).collect()
}

/// Plays each opening twice, with sides swapped. `report` hears the score after every game.
pub(crate) fn play_match(
    graph: &Graph,
    kinds: [PlayerKind; 2],
    openings: &[Move],
    games: u32,
    settings: Settings,
    report: impl Fn(&Score),
) -> Score {
    let mut random = Pcg64Mcg::seed_from_u64(settings.seed);
    let mut score = Score::default();
    let mut opening = None;
    for game in 0..games {
        let mut side = game as usize % 2;
        if side == 0 {
            opening = openings.choose(&mut random);
        }
        let mut position = Position::new(graph);
        if let Some(&idiom) = opening {
            position.push(idiom);
        }
        let mut players = kinds
            .map(|kind| kind.player(graph, Settings { seed: random.random(), ..settings }, &Cancel::new()));
        loop {
            let start = Instant::now();
            let Some(idiom) = players[side].choose(&position).idiom else { break };
            score.thinking[side] += start.elapsed();
            score.moves[side] += 1;
            position.push(idiom);
            side = 1 - side;
        }
        score.games += 1;
        // The side left to move has lost.
        score.wins += u32::from(side == 1);
        report(&score);
    }
    score
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let [low, high] = Score { games: 100, wins: 95, ..Score::default() }.interval();
        assert_eq!([format!("{low:.3}"), format!("{high:.3}")], ["0.888", "0.978"]);
    }
}
