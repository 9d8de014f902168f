//! Chooses which suits of a product run along a grid's columns, and which down its rows.
//!
//! Columns become SIMD lanes. They should be many, to fill the lanes, and differ in few words of the
//! message, to leave few MD5 steps. Each of the fifteen layouts is costed, and the cheapest wins.
//!
//! Costs are rough counts of vector instructions. They are fixed here, apart from the kernels,
//! because the layout decides the numbering, which must be the same on every machine and release.

use super::suit::SUITS;

const VECTOR_LANES: u64 = 16;
const BATCH_LANES: u64 = 7 * VECTOR_LANES;
/// The most columns that are laid out in lanes at a time.
pub(super) const PANEL_WIDTH: u64 = 24 * BATCH_LANES;

/// Writing a column's text and laying it out in a lane.
const PER_COLUMN: u64 = 200;
/// Writing the base message of a panel's row, and running the steps that its lanes share.
const PER_ROW: u64 = 1000;
/// One MD5 step on one vector.
const PER_STEP: u64 = 5;
/// Adding a vector's differences in one word, once a round.
const PER_VARYING_WORD: u64 = 4;

const WORD_BYTES: usize = 4;
const BLOCK_WORDS: usize = 16;
const BLOCK_STEPS: u64 = 64;
/// The last MD5 step that reads each word of a message that ends within its block.
const LAST_USE: [u64; 14] = [48, 55, 62, 53, 60, 51, 58, 49, 56, 63, 54, 61, 52, 59];
/// The steps, up to the last use of a varying word, that are undone from the digest instead.
const STEPS_UNDONE: u64 = 4;

/// One suit of a product.
#[derive(Clone, Copy)]
pub(super) struct Factor {
    pub patterns: u64,
    pub text_bytes: usize,
}

pub(super) struct Layout {
    /// For each suit, in the order of writing.
    pub along_columns: [bool; SUITS],
    pub columns: u64,
    pub rows: u64,
}

impl Layout {
    pub fn cheapest(factors: [Factor; SUITS], prefix_bytes: usize) -> Self {
        let subsets = (1..1 << SUITS).map(|bits| std::array::from_fn(|place| bits >> place & 1 == 1));
        let layouts = subsets.map(|along_columns| Self::new(factors, along_columns));
        layouts.min_by_key(|layout| layout.cost(factors, prefix_bytes)).expect("there are fifteen layouts")
    }

    fn new(factors: [Factor; SUITS], along_columns: [bool; SUITS]) -> Self {
        let mut layout = Self { along_columns, columns: 1, rows: 1 };
        for (factor, is_along_columns) in factors.into_iter().zip(along_columns) {
            if is_along_columns {
                layout.columns *= factor.patterns;
            } else {
                layout.rows *= factor.patterns;
            }
        }
        layout
    }

    fn cost(&self, factors: [Factor; SUITS], prefix_bytes: usize) -> u64 {
        let words = self.varying_words(factors, prefix_bytes % (BLOCK_WORDS * WORD_BYTES));
        let first_use = words.clone().next().unwrap_or(0) as u64;
        let last_use_of = |word: usize| {
            LAST_USE.get(word).copied().unwrap_or(BLOCK_STEPS * (1 + word.div_ceil(BLOCK_WORDS) as u64))
        };
        let last_use = words.clone().map(last_use_of).max().unwrap_or(LAST_USE[0]);
        let steps = last_use + 1 - first_use - STEPS_UNDONE;

        let per_vector = PER_STEP * steps + PER_VARYING_WORD * words.count() as u64;
        let per_batch = BATCH_LANES / VECTOR_LANES * per_vector;
        let panels = self.columns.div_ceil(PANEL_WIDTH);
        let batches = self.columns.div_ceil(BATCH_LANES);
        self.columns * PER_COLUMN + self.rows * (panels * PER_ROW + batches * per_batch)
    }

    /// The words of the message in which the columns may differ, in order.
    fn varying_words(
        &self,
        factors: [Factor; SUITS],
        prefix_bytes: usize,
    ) -> impl Iterator<Item = usize> + Clone {
        let (mut start, mut next_word) = (prefix_bytes, 0);
        let ranges: [_; SUITS] = std::array::from_fn(|place| {
            let first_word = next_word.max(start / WORD_BYTES);
            start += factors[place].text_bytes;
            if self.along_columns[place] && factors[place].patterns > 1 {
                next_word = start.div_ceil(WORD_BYTES);
            }
            first_word..next_word
        });
        ranges.into_iter().flatten()
    }
}
