//! What a thread has noticed of which moves get settled quickly, and how.
//!
//! A new position is guessed to be near a win or a loss if others like it were: those reached by the same last moves, or
//! whose node had the same exits left. That draws the search to where lemmas hold. It is a regression on hashed features,
//! learnt as the search goes, and it decides only where to look first.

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
const LIKELY_CHANCE: f32 = 0.05;

/// A position's *lean* is the binary logarithm of its proof number over its disproof number, within this bound. The bound
/// also keeps a guess far below what a number can hold.
const MOST_LEAN: f32 = 4.0;
/// How much of the expected lean each number takes.
const TRUST_IN_A_LEAN: f32 = 0.15;

/// What is foretold of a position, or a feature's part in that.
#[derive(Clone, Copy, Default)]
struct Outlook {
    /// As chances, which a feature adds to by the logarithm of the odds.
    win: f32,
    loss: f32,
    lean: f32,
}

impl Outlook {
    fn plus(self, other: Self) -> Self {
        Self { win: self.win + other.win, loss: self.loss + other.loss, lean: self.lean + other.lean }
    }
}

/// What was expected of a position, and why.
#[derive(Clone, Copy)]
pub(super) struct Expectation {
    slots: [u16; FEATURES],
    outlook: Outlook,
}

pub(super) struct Experience(Box<[Outlook; 1 << u16::BITS]>);

impl Experience {
    pub fn new() -> Self {
        Self(
            vec![Outlook::default(); 1 << u16::BITS]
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
        let sum = slots.iter().fold(Outlook::default(), |sum, slot| sum.plus(self.0[usize::from(*slot)]));
        let chance = |weight: f32| 1.0 / (1.0 + rough_exp2(-PRIOR - weight));
        let lean = sum.lean.clamp(-MOST_LEAN, MOST_LEAN);
        Expectation { slots, outlook: Outlook { win: chance(sum.win), loss: chance(sum.loss), lean } }
    }

    /// Learns from the numbers that the search has left a position with.
    #[inline]
    pub fn note(&mut self, Expectation { slots, outlook }: Expectation, numbers: ProofNumbers) {
        let lean = rough_log2(numbers.proof as f32) - rough_log2(numbers.disproof as f32);
        let correction = |found: f32, expected: f32| LEARNING_RATE * (found - expected);
        let corrections = Outlook {
            win: correction((numbers.verdict() == Verdict::Win).into(), outlook.win),
            loss: correction((numbers.verdict() == Verdict::Loss).into(), outlook.loss),
            lean: correction(lean.clamp(-MOST_LEAN, MOST_LEAN), outlook.lean),
        };
        for slot in slots {
            let weights = &mut self.0[usize::from(slot)];
            *weights = weights.plus(corrections);
        }
    }
}

impl Expectation {
    pub fn may_well_be_lost(self) -> bool {
        self.outlook.loss >= LIKELY_CHANCE
    }

    /// The likelier a verdict, the less its number.
    #[inline]
    pub fn scale(self, numbers: ProofNumbers) -> ProofNumbers {
        let Outlook { win, loss, lean } = self.outlook;
        let scaled = |number: u32, chance: f32, lean: f32| {
            let rarity = (USUAL_CHANCE + LEAST_CHANCE) / (chance + LEAST_CHANCE);
            1 + (number as f32 * rarity * rough_exp2(TRUST_IN_A_LEAN * lean)) as u32
        };
        ProofNumbers {
            proof: scaled(numbers.proof, win, lean),
            disproof: scaled(numbers.disproof, loss, -lean),
        }
    }
}

/// What one in a float's exponent adds to its bits, and the exponent of 1, less a little that evens out the error.
const EXPONENT_UNIT: f32 = (1 << 23) as f32;
const EXPONENT_BIAS: f32 = 126.94;

/// A power of two, within 4%, by writing the exponent's bits. It is the same on every machine, so a search repeats.
#[inline]
fn rough_exp2(power: f32) -> f32 {
    f32::from_bits(((power.clamp(-20.0, 20.0) + EXPONENT_BIAS) * EXPONENT_UNIT) as u32)
}

#[inline]
fn rough_log2(number: f32) -> f32 {
    number.to_bits() as f32 / EXPONENT_UNIT - EXPONENT_BIAS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solitaire::network::Unplayed;
    use crate::solitaire::testing::graph_of;

    /// A long path can correct one expectation many times before the next is made.
    #[test]
    fn no_experience_turns_a_guess_into_a_verdict() {
        let graph = graph_of(&[(0, 1), (1, 2), (2, 0)]);
        let board = Board::reduced(&Unplayed::all(&graph.network));
        for found in [ProofNumbers::WON, ProofNumbers::LOST] {
            let mut experience = Experience::new();
            let stale = experience.expect(&board, &[], Step(0));
            (0..10_000).for_each(|_| experience.note(stale, found));
            let guess = ProofNumbers { proof: 1 << 17, disproof: 1 << 17 };
            let ProofNumbers { proof, disproof } = experience.expect(&board, &[], Step(0)).scale(guess);
            assert!([proof, disproof].iter().all(|number| (1..ProofNumbers::INFINITE).contains(number)));
        }
    }
}
