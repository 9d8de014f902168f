//! Divides the answers by the feedback that a guess would get from each.
//!
//! The answers that give one feedback are a *part*. Ranking guesses only needs the parts counted, and
//! does so for every guess, so [`Splitter::spread`] ticks codes off in a bitmap and builds no parts.

use std::hint::select_unpredictable;

use rustc_hash::{FxHashMap, FxHashSet};

use super::kernel::{self, COMMON_CODES, Code, Kernel};
use super::packed::{Answers, LANES, Prepared};

/// The codes that one word of the bitmap covers.
const WORD_BITS: Code = u32::BITS as Code;
/// The code of the answer that is the guess itself, which its homophones must not share.
const SOLVED: Code = Code::MAX;

/// How a guess divides the answers.
#[derive(Clone, Copy, Debug)]
pub(in crate::wordle) struct Spread {
    pub feedbacks: usize,
    /// The sum, over the feedbacks, of the heaviest answer that gives each.
    pub covered: u64,
}

/// One thread's buffers for splitting.
pub(in crate::wordle) struct Splitter {
    kernel: Kernel,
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
            seen: vec![0; COMMON_CODES.div_ceil(WORD_BITS) as usize],
            set_words: Vec::new(),
            seen_rare: FxHashSet::default(),
        }
    }

    /// `own_place` is where the guess stands among the answers, if it does.
    fn mark(&mut self, guess: &Prepared, own_place: Option<usize>, answers: &Answers) -> &[Code] {
        self.codes.resize(answers.blocks.len(), [0; LANES]);
        (self.kernel)(answers.marking, &guess.as_guess, &answers.blocks, &mut self.codes);
        let codes = &mut self.codes.as_flattened_mut()[..answers.weights.len()];
        if let Some(place) = own_place {
            codes[place] = SOLVED;
        }
        codes
    }

    pub fn spread(&mut self, guess: &Prepared, own_place: Option<usize>, answers: &Answers) -> Spread {
        /// Few enough for their codes to stay in the first-level cache.
        const BLOCKS_AT_ONCE: usize = 16;
        const ANSWERS_AT_ONCE: usize = BLOCKS_AT_ONCE * LANES;
        self.codes.resize(BLOCKS_AT_ONCE, [0; LANES]);
        self.set_words.resize(answers.weights.len() + 1, 0);
        let seen = self.seen.as_mut_slice();
        let mut common = 0;
        let mut covered = 0;
        let pieces = answers.blocks.chunks(BLOCKS_AT_ONCE).zip(answers.weights.chunks(ANSWERS_AT_ONCE));
        for (start, (blocks, weights)) in (0..).step_by(ANSWERS_AT_ONCE).zip(pieces) {
            (self.kernel)(answers.marking, &guess.as_guess, blocks, &mut self.codes);
            let codes = self.codes.as_flattened_mut();
            if let Some(own) = own_place.and_then(|place| codes.get_mut(place.checked_sub(start)?)) {
                *own = SOLVED;
            }
            // The first answer to give a feedback is its heaviest.
            for (&code, &weight) in codes.iter().zip(weights) {
                let word = code / WORD_BITS;
                let bit = code % WORD_BITS;
                if let Some(bits) = seen.get_mut(word as usize) {
                    // No processor predicts whether a code is new, so nothing branches on it: the word
                    // is always noted, and the note is overwritten unless the count moves on.
                    let is_new = *bits >> bit & 1 == 0;
                    *bits |= 1 << bit;
                    self.set_words[common] = word as u32;
                    common += usize::from(is_new);
                    covered += select_unpredictable(is_new, weight, 0);
                } else if self.seen_rare.insert(code) {
                    covered += weight;
                }
            }
        }
        for &word in &self.set_words[..common] {
            seen[word as usize] = 0;
        }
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
        let codes = self.mark(guess, own_place, answers);
        let mut coded: Vec<(Code, usize)> =
            codes.iter().copied().zip(0..).filter(|(code, _)| *code != SOLVED).collect();
        coded.sort_unstable();
        let parts = coded.chunk_by(|(code, _), (next_code, _)| code == next_code);
        parts.map(|part| part.iter().map(|(_, place)| *place).collect()).collect()
    }

    /// Of the feedback, in bits.
    pub fn entropy(&mut self, guess: &Prepared, own_place: Option<usize>, answers: &Answers) -> f64 {
        let mut parts: FxHashMap<Code, u64> =
            FxHashMap::with_capacity_and_hasher(answers.weights.len(), Default::default());
        for (code, weight) in self.mark(guess, own_place, answers).iter().zip(&answers.weights) {
            *parts.entry(*code).or_default() += weight;
        }
        // With p = weight / total, −Σ p log p is log total − (Σ weight log weight) / total.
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
    use crate::wordle::rules::ReadWord;
    use crate::wordle::testing::{any_marking, lines, tiles};

    proptest! {
        #![proptest_config(cases(60))]

        #[test]
        fn every_kernel_splits_answers_as_plain_marking_does(lines in lines(1..300), marking in any_marking()) {
            let words: Vec<ReadWord> = lines.iter().map(|line| tiles(line)).collect();
            let prepared: Vec<Prepared> =
                (0..).zip(&words).map(|(place, word)| Prepared::new(marking, word, 1000 - place)).collect();
            let answers = Answers::new(marking, &prepared);
            for kernel in kernel::available() {
                let mut splitter = Splitter { kernel, ..Splitter::new() };
                for (guess, word) in words.iter().zip(&prepared).step_by(20) {
                    let mut by_feedback: FxHashMap<_, Vec<usize>> = FxHashMap::default();
                    for (place, answer) in words.iter().enumerate() {
                        by_feedback.entry(marking.mark(guess, answer)).or_default().push(place);
                    }
                    let mut plain = Vec::from_iter(by_feedback.into_values());
                    let mut fast = splitter.parts(word, None, &answers);
                    plain.sort();
                    fast.sort();
                    prop_assert_eq!(&fast, &plain);
                    let spread = splitter.spread(word, None, &answers);
                    let heaviest = plain.iter().map(|part| prepared[part[0]].weight);
                    prop_assert_eq!(spread.feedbacks, plain.len());
                    prop_assert_eq!(spread.covered, heaviest.sum::<u64>());
                }
            }
        }
    }
}
