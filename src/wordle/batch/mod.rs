//! Marks one guess against many answers, and splits them by the feedback they give.

#[allow(unsafe_code)]
mod kernel;

use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::{Channel, PLACES, Rules, Tiles};

const LANES: usize = 32;
/// Stands for a value that the game does not show.
const NOT_SHOWN: u16 = u16::MAX - 4;

/// A word's value in each channel and place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Packed([[u16; PLACES]; 5]);

impl Packed {
    fn new(rules: Rules, tiles: &Tiles) -> Self {
        // The rare characters beyond 16 bits share the surrogates' numbers, which no character has.
        let narrowed = |value: u32| u16::try_from(value).unwrap_or(0xd800 + (value % 0x800) as u16);
        Self(
            Channel::ALL
                .map(|channel| tiles.0.map(|tile| rules.value(channel, tile).map_or(NOT_SHOWN, narrowed))),
        )
    }
}

/// A word ready to be a guess or an answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prepared {
    as_guess: Packed,
    as_answer: Packed,
    pub weight: u64,
}

impl Prepared {
    pub fn new(rules: Rules, tiles: &Tiles, weight: u64) -> Self {
        Self {
            as_guess: Packed::new(rules, tiles),
            as_answer: Packed::new(rules, &rules.displayed(tiles, tiles)),
            weight,
        }
    }
}

/// Some answers, with each value laid out lane by lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([[[u16; LANES]; PLACES]; 5]);

/// Answers, the heaviest first.
pub(super) struct Answers {
    rules: Rules,
    blocks: Vec<Block>,
    pub weights: Vec<u64>,
    pub total: u64,
}

impl Answers {
    pub fn new<'a>(rules: Rules, words: impl IntoIterator<Item = &'a Prepared>) -> Self {
        let (mut blocks, mut weights) = (Vec::new(), Vec::new());
        for (index, word) in words.into_iter().enumerate() {
            blocks.resize(index / LANES + 1, Block([[[0; LANES]; PLACES]; 5]));
            for (lanes, value) in
                blocks[index / LANES].0.as_flattened_mut().iter_mut().zip(word.as_answer.0.as_flattened())
            {
                lanes[index % LANES] = *value;
            }
            weights.push(word.weight);
        }
        debug_assert!(weights.is_sorted_by(|a, b| a >= b));
        Self { rules, blocks, total: weights.iter().sum(), weights }
    }
}

/// Equal for equal feedback to one guess.
type Code = u64;

/// The four usual channels have three marks a place. Larger codes are rare.
const COMMON_CODES: Code = 3_u64.pow(16);
/// The code of the answer that is the guess itself, which its homophones must not share.
const SOLVED: Code = Code::MAX;

/// How a guess divides the answers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spread {
    pub feedbacks: usize,
    /// The sum, over the feedbacks, of the heaviest answer that gives each.
    pub covered: u64,
}

/// One thread's buffers for splitting.
pub(super) struct Splitter {
    kernel: kernel::Kernel,
    codes: Vec<[Code; LANES]>,
    /// A bit for each common code; all clear between calls.
    seen: Vec<u32>,
    /// The words of `seen` that have to be cleared.
    set_words: Vec<u32>,
    seen_rare: FxHashSet<Code>,
}

impl Splitter {
    pub fn new() -> Self {
        Self {
            kernel: kernel::available()[0],
            codes: Vec::new(),
            seen: vec![0; COMMON_CODES.div_ceil(32) as usize],
            set_words: Vec::new(),
            seen_rare: FxHashSet::default(),
        }
    }

    /// `own_place` is where the guess stands among the answers, if it does.
    fn mark(&mut self, guess: &Prepared, own_place: Option<usize>, answers: &Answers) -> &[Code] {
        self.codes.resize(answers.blocks.len(), [0; LANES]);
        (self.kernel)(answers.rules, &guess.as_guess, &answers.blocks, &mut self.codes);
        let codes = &mut self.codes.as_flattened_mut()[..answers.weights.len()];
        own_place.inspect(|place| codes[*place] = SOLVED);
        codes
    }

    pub fn spread(&mut self, guess: &Prepared, own_place: Option<usize>, answers: &Answers) -> Spread {
        /// Few enough for their codes to stay in the first-level cache.
        const BLOCKS_AT_ONCE: usize = 16;
        let (seen, mut common, mut covered) = (self.seen.as_mut_slice(), 0, 0);
        self.codes.resize(BLOCKS_AT_ONCE, [0; LANES]);
        self.set_words.resize(answers.weights.len() + 1, 0);
        let pieces =
            answers.blocks.chunks(BLOCKS_AT_ONCE).zip(answers.weights.chunks(BLOCKS_AT_ONCE * LANES));
        for (start, (blocks, weights)) in (0..).step_by(BLOCKS_AT_ONCE * LANES).zip(pieces) {
            (self.kernel)(answers.rules, &guess.as_guess, blocks, &mut self.codes);
            let codes = self.codes.as_flattened_mut();
            if let Some(own) = own_place.and_then(|place| codes.get_mut(place.checked_sub(start)?)) {
                *own = SOLVED;
            }
            // The first answer to give a feedback is its heaviest.
            for (&code, &weight) in codes.iter().zip(weights) {
                if let Some(bits) = seen.get_mut((code / 32) as usize) {
                    let is_new = std::mem::replace(bits, *bits | 1 << (code % 32)) >> (code % 32) & 1 == 0;
                    self.set_words[common] = (code / 32) as u32;
                    common += usize::from(is_new);
                    covered += std::hint::select_unpredictable(is_new, weight, 0);
                } else if self.seen_rare.insert(code) {
                    covered += weight;
                }
            }
        }
        self.set_words[..common].iter().for_each(|word| seen[*word as usize] = 0);
        let feedbacks = common + self.seen_rare.len();
        self.seen_rare.clear();
        Spread { feedbacks, covered }
    }

    /// The places of the answers that give each feedback, leaving out the guess itself.
    pub fn parts(
        &mut self,
        guess: &Prepared,
        own_place: Option<usize>,
        answers: &Answers,
    ) -> Vec<Vec<usize>> {
        let mut coded: Vec<(Code, usize)> = self
            .mark(guess, own_place, answers)
            .iter()
            .copied()
            .zip(0..)
            .filter(|(code, _)| *code != SOLVED)
            .collect();
        coded.sort_unstable();
        coded.chunk_by(|a, b| a.0 == b.0).map(|part| part.iter().map(|(_, place)| *place).collect()).collect()
    }

    /// Of the feedback, in bits.
    pub fn entropy(&mut self, guess: &Prepared, own_place: Option<usize>, answers: &Answers) -> f64 {
        let mut parts: FxHashMap<Code, u64> =
            FxHashMap::with_capacity_and_hasher(answers.weights.len(), Default::default());
        for (code, weight) in self.mark(guess, own_place, answers).iter().zip(&answers.weights) {
            *parts.entry(*code).or_default() += weight;
        }
        let spent: f64 = parts
            .values()
            .filter(|weight| **weight > 1)
            .map(|&weight| weight as f64 * (weight as f64).log2())
            .sum();
        (answers.total as f64).log2() - spent / answers.total as f64
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::cases;
    use crate::wordle::testing::{any_rules, lines, tiles};

    proptest! {
        #![proptest_config(cases(60))]

        #[test]
        fn every_kernel_splits_answers_as_plain_marking_does(lines in lines(1..300), rules in any_rules()) {
            let words: Vec<Tiles> = lines.iter().map(|line| tiles(line)).collect();
            let prepared: Vec<Prepared> =
                (0..).zip(&words).map(|(place, word)| Prepared::new(rules, word, 1000 - place)).collect();
            let answers = Answers::new(rules, &prepared);
            for kernel in kernel::available() {
                let mut splitter = Splitter { kernel, ..Splitter::new() };
                for (guess, word) in words.iter().zip(&prepared).step_by(20) {
                    let mut by_feedback: FxHashMap<_, Vec<usize>> = FxHashMap::default();
                    words.iter().enumerate().for_each(|(place, answer)| {
                        by_feedback.entry(rules.mark(guess, answer)).or_default().push(place)
                    });
                    let (mut plain, mut fast) =
                        (Vec::from_iter(by_feedback.into_values()), splitter.parts(word, None, &answers));
                    plain.sort();
                    fast.sort();
                    prop_assert_eq!(&fast, &plain);
                    let spread = splitter.spread(word, None, &answers);
                    prop_assert_eq!(
                        (spread.feedbacks, spread.covered),
                        (plain.len(), plain.iter().map(|part| prepared[part[0]].weight).sum::<u64>())
                    );
                }
            }
        }
    }
}
