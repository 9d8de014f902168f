//! What a thread has noticed of which moves get settled quickly, and how.
//!
//! A new position is guessed to be near a win or a loss if others like it were: those reached by the same last moves, or
//! whose node had the same exits left. That draws the search to where lemmas hold. It is a logistic regression on hashed
//! features, learnt as the search goes, and it decides only where to look first.

use super::transposition::ProofNumbers;
use crate::solitaire::board::{Board, Step};
use crate::solitaire::verdict::Verdict;

const FEATURES: usize = 5;
/// The binary logarithm of the odds before any experience.
const PRIOR: f32 = -4.0;
const LEARNING_RATE: f32 = 0.04;
/// A verdict of the usual chance leaves its number as it is, and none counts as less likely than the least.
const USUAL_CHANCE: f32 = 0.06;
const LEAST_CHANCE: f32 = 0.005;
/// Below this, a look-up is not worth making until the search turns to the position.
const LIKELY_CHANCE: f32 = 0.08;

/// For a win and for a loss.
type Pair = [f32; 2];

/// What was expected of a position, and why.
#[derive(Clone, Copy)]
pub(super) struct Expectation {
    slots: [u16; FEATURES],
    chances: Pair,
}

pub(super) struct Experience(Box<[Pair; 1 << u16::BITS]>);

impl Experience {
    pub fn new() -> Self {
        Self(
            vec![Pair::default(); 1 << u16::BITS]
                .try_into()
                .unwrap_or_else(|_| unreachable!("that is its length")),
        )
    }

    /// Of the position after the path and one step more.
    #[inline]
    pub fn expect(&self, board: &Board<'_>, path: &[Step], step: Step) -> Expectation {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let earlier =
            |moves: usize| path.len().checked_sub(moves).map_or(0, |place| 1 + u64::from(path[place].0));
        // The steps from one node share a cache line or two.
        let slot = |kind: u64, value: u64, offset: usize| {
            ((((value << 3 | kind).wrapping_mul(GOLDEN_RATIO) >> 48) as usize) + offset) as u16
        };
        let tail = board.tail(step);
        let slots = [
            slot(0, 0, step.index()),
            slot(1, earlier(1), step.index()),
            slot(2, earlier(2), step.index()),
            slot(3, earlier(3), step.index()),
            slot(4, board.weighted_exits(tail), tail.index()),
        ];
        let sum = |verdict: usize| slots.iter().map(|slot| self.0[usize::from(*slot)][verdict]).sum::<f32>();
        Expectation { slots, chances: [0, 1].map(|verdict| 1.0 / (1.0 + rough_exp2(-PRIOR - sum(verdict)))) }
    }

    #[inline]
    pub fn note(&mut self, Expectation { slots, chances }: Expectation, outcome: Verdict) {
        let surprise = |verdict, chance| LEARNING_RATE * (f32::from(outcome == verdict) - chance);
        let [win, loss] = [surprise(Verdict::Win, chances[0]), surprise(Verdict::Loss, chances[1])];
        for slot in slots {
            let weights = &mut self.0[usize::from(slot)];
            *weights = [weights[0] + win, weights[1] + loss];
        }
    }
}

impl Expectation {
    pub fn may_well_be_lost(self) -> bool {
        self.chances[1] >= LIKELY_CHANCE
    }

    /// The likelier a verdict, the less its number.
    #[inline]
    pub fn scale(self, numbers: ProofNumbers) -> ProofNumbers {
        let scaled = |number: u32, chance: f32| {
            1 + (number as f32 * (USUAL_CHANCE + LEAST_CHANCE) / (chance + LEAST_CHANCE)) as u32
        };
        ProofNumbers {
            proof: scaled(numbers.proof, self.chances[0]),
            disproof: scaled(numbers.disproof, self.chances[1]),
        }
    }
}

/// A power of two, within 4%, by writing the exponent's bits. It is the same on every machine, so a search repeats.
#[inline]
fn rough_exp2(power: f32) -> f32 {
    const UNIT: f32 = (1 << 23) as f32;
    f32::from_bits((power.clamp(-20.0, 20.0) * UNIT + 126.94 * UNIT) as u32)
}
