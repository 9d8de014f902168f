//! MD5, as RFC 1321 defines it, and its steps run backwards.
//!
//! Each of 64 steps, in four *rounds*, overwrites one of four words with a mixture of all four and one word of the block.

use std::hint::black_box;
use std::ops::Range;

use super::block::{Addends, BLOCK_WORDS, Block, State, Varies, places_at};
use super::steps::{Differences, Input, Steps, add_to, spill};
use super::vector::Vector;

const WORDS: usize = 4;
pub(super) const STEPS: usize = 64;
/// A round reads each word of the block once.
const ROUND_STEPS: usize = BLOCK_WORDS;
/// A *turn* is four steps, and a round's turns differ only in their addends.
const ROUND_TURNS: usize = ROUND_STEPS / WORDS;
pub(super) const LAST_ROUND_START: usize = STEPS - ROUND_STEPS;
/// Undoing a step gives back what was written so many steps before it.
pub(super) const REACH_OF_UNDOING: usize = WORDS;

pub(super) const INITIAL_STATE: State = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476, 0, 0, 0, 0];

/// The integer part of 2³² · |sin(step + 1)|.
#[rustfmt::skip]
const SINES: [u32; STEPS] = [
    0xd76a_a478, 0xe8c7_b756, 0x2420_70db, 0xc1bd_ceee, 0xf57c_0faf, 0x4787_c62a, 0xa830_4613, 0xfd46_9501,
    0x6980_98d8, 0x8b44_f7af, 0xffff_5bb1, 0x895c_d7be, 0x6b90_1122, 0xfd98_7193, 0xa679_438e, 0x49b4_0821,
    0xf61e_2562, 0xc040_b340, 0x265e_5a51, 0xe9b6_c7aa, 0xd62f_105d, 0x0244_1453, 0xd8a1_e681, 0xe7d3_fbc8,
    0x21e1_cde6, 0xc337_07d6, 0xf4d5_0d87, 0x455a_14ed, 0xa9e3_e905, 0xfcef_a3f8, 0x676f_02d9, 0x8d2a_4c8a,
    0xfffa_3942, 0x8771_f681, 0x6d9d_6122, 0xfde5_380c, 0xa4be_ea44, 0x4bde_cfa9, 0xf6bb_4b60, 0xbebf_bc70,
    0x289b_7ec6, 0xeaa1_27fa, 0xd4ef_3085, 0x0488_1d05, 0xd9d4_d039, 0xe6db_99e5, 0x1fa2_7cf8, 0xc4ac_5665,
    0xf429_2244, 0x432a_ff97, 0xab94_23a7, 0xfc93_a039, 0x655b_59c3, 0x8f0c_cc92, 0xffef_f47d, 0x8584_5dd1,
    0x6fa8_7e4f, 0xfe2c_e6e0, 0xa301_4314, 0x4e08_11a1, 0xf753_7e82, 0xbd3a_f235, 0x2ad7_d2bb, 0xeb86_d391,
];

/// The word of the block that each step reads.
pub(super) const WORD_AT: [usize; STEPS] = {
    let mut words = [0; STEPS];
    let mut step = 0;
    while step < STEPS {
        let by_round = [step, 5 * step + 1, 3 * step + 5, 7 * step];
        words[step] = by_round[round_of(step)] % BLOCK_WORDS;
        step += 1;
    }
    words
};

#[inline]
pub(super) const fn round_of(step: usize) -> usize {
    step / ROUND_STEPS
}

#[inline]
pub(super) const fn rotation_at(step: usize) -> i32 {
    const BY_ROUND: [[i32; WORDS]; 4] = [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]];
    BY_ROUND[round_of(step)][step % WORDS]
}

/// The rounds' bit functions, F, G, H and I.
#[inline]
pub(super) const fn mix(round: usize, b: u32, c: u32, d: u32) -> u32 {
    match round {
        0 => (b & c) | (!b & d),
        1 => (b & d) | (c & !d),
        2 => b ^ c ^ d,
        _ => c ^ (b | !d),
    }
}

pub(super) fn spread_variation(varies: &mut Varies) {
    for step in BLOCK_WORDS..STEPS {
        varies[step] = varies[WORD_AT[step]];
    }
}

/// Each step's sine plus its word.
pub(super) fn write_addends(block: &Block, addends: &mut Addends) {
    for step in 0..STEPS {
        addends[step] = SINES[step].wrapping_add(block[WORD_AT[step]]);
    }
}

pub(super) fn advance(state: &mut State, step: usize, addend: u32) {
    let [a, b, c, d] = places_at(step);
    let sum = state[a].wrapping_add(addend).wrapping_add(mix(round_of(step), state[b], state[c], state[d]));
    state[a] = sum.rotate_left(rotation_at(step).cast_unsigned()).wrapping_add(state[b]);
}

/// The last step that writes a word of the digest.
pub(super) fn step_writing(word: usize) -> usize {
    STEPS - WORDS + (WORDS - word) % WORDS
}

pub(super) fn last_step_reading(word: usize) -> usize {
    WORD_AT.iter().rposition(|read| *read == word).expect("each round reads every word")
}

/// The steps after this one read only words that all the messages share.
pub(super) fn last_varying_step(varies: &Varies) -> usize {
    (LAST_ROUND_START..STEPS).rfind(|step| varies[*step]).unwrap_or(LAST_ROUND_START)
}

/// Undoes the steps after `step`, and then `step` with nothing for its addend. That gives its addend plus what was written
/// [`REACH_OF_UNDOING`] steps before: a step loses only `a`, which the other three words and the addend give back.
pub(super) fn rewind(mut state: State, step: usize, block: &Block) -> u32 {
    for later in (step..STEPS).rev() {
        let [a, b, c, d] = places_at(later);
        let addend = if later == step { 0 } else { SINES[later].wrapping_add(block[WORD_AT[later]]) };
        let sum = state[a].wrapping_sub(state[b]).rotate_right(rotation_at(later).cast_unsigned());
        state[a] = sum.wrapping_sub(mix(round_of(later), state[b], state[c], state[d])).wrapping_sub(addend);
    }
    state[places_at::<WORDS>(step)[0]]
}

pub(super) struct Md5;

impl Steps<WORDS> for Md5 {
    const SIFTS: bool = true;

    #[inline(always)]
    fn run<V: Vector, const N: usize>(state: &mut [[V; N]; WORDS], input: Input<'_, V, N>) -> Option<[V; N]> {
        let stage = input.stage;
        let last_step = stage.last_step.unwrap_or(STEPS);
        let mut newest = state[1];
        // Macros, so that rotations are constants and the state stays in registers.
        macro_rules! turn {
            ($turn:expr; $($like:literal)+) => {$(
                let step = $like + WORDS * $turn;
                // Before each turn of the middle rounds. The earliest finish comes just after the last of them.
                if let (Some(sifter), 16 | 32) = (input.sifter, $like) {
                    sifter.sift((step - ROUND_STEPS) / WORDS);
                }
                if $like >= ROUND_STEPS || stage.first_step <= step {
                    run_step::<V, N, $like, { rotation_at($like) }>(state, &mut newest, &input, step);
                } else {
                    newest = state[const { places_at::<WORDS>($like)[0] }];
                }
                if step >= LAST_ROUND_START - REACH_OF_UNDOING && step == last_step {
                    return Some(newest);
                }
            )+};
        }
        macro_rules! round {
            ($($like:literal)+) => {
                if V::HAS_FEW_REGISTERS {
                    // Hidden from the compiler. Unrolled, so many chains would overflow the cache of decoded instructions.
                    for turn in 0..black_box(ROUND_TURNS).min(ROUND_TURNS) {
                        turn!(turn; $($like)+);
                    }
                } else {
                    turn!(0; $($like)+);
                    turn!(1; $($like)+);
                    turn!(2; $($like)+);
                    turn!(3; $($like)+);
                }
            };
        }
        round!(0 1 2 3);
        round!(16 17 18 19);
        round!(32 33 34 35);
        round!(48 49 50 51);
        None
    }

    #[inline(always)]
    fn advance<V: Vector, const N: usize>(
        state: &mut [[V; N]; WORDS],
        steps: Range<usize>,
        addends: &Addends,
        differences: &Differences<V, N>,
    ) {
        macro_rules! turn {
            ($turn:expr; $($like:literal)+) => {$(
                let step = $like + WORDS * $turn;
                let [a, b, c, d] = const { places_at($like) };
                if steps.contains(&step) {
                    for chain in 0..N {
                        let words = [state[a][chain], state[b][chain], state[c][chain], state[d][chain]];
                        let addend = V::splat(addends[step]).add(differences[step][chain]);
                        state[a][chain] = written::<V, $like, { rotation_at($like) }>(words, addend);
                    }
                }
            )+};
        }
        for turn in 0..steps.end.div_ceil(WORDS).min(ROUND_TURNS) {
            turn!(turn; 0 1 2 3);
        }
    }

    /// What [`rewind`] gives, in each lane.
    #[inline(always)]
    fn rewind<V: Vector, const N: usize>(
        mut state: [[V; N]; WORDS],
        last_undone: usize,
        addends: &Addends,
        differences: &Differences<V, N>,
    ) -> [V; N] {
        macro_rules! turn {
            ($turn:expr; $($like:literal)+) => {$(
                let step = $like + WORDS * $turn;
                let [a, b, c, d] = const { places_at($like) };
                for chain in 0..N {
                    let rotated = state[a][chain].sub(state[b][chain]);
                    let whole = rotated.rotate_left::<{ i32::BITS.cast_signed() - rotation_at($like) }>();
                    let others = [V::splat(0), state[b][chain], state[c][chain], state[d][chain]];
                    state[a][chain] = whole.sub(sum::<V, $like>(others, V::splat(0)));
                }
                if step == last_undone {
                    return state[a];
                }
                for chain in 0..N {
                    let addend = V::splat(addends[step]).add(differences[WORD_AT[step] % BLOCK_WORDS][chain]);
                    state[a][chain] = state[a][chain].sub(addend);
                }
            )+};
        }
        for turn in (0..ROUND_TURNS).rev() {
            turn!(turn; 51 50 49 48);
        }
        unreachable!("only steps of the last round are undone")
    }
}

/// `LIKE` is the step that has the same place in the round's first turn.
#[inline(always)]
fn run_step<V: Vector, const N: usize, const LIKE: usize, const BITS: i32>(
    state: &mut [[V; N]; WORDS],
    newest: &mut [V; N],
    input: &Input<'_, V, N>,
    step: usize,
) {
    let [a, b, c, d] = const { places_at(LIKE) };
    if input.stage.varies[step] {
        add_to(&mut state[a], &input.differences[WORD_AT[step] % BLOCK_WORDS]);
        spill(state);
    }
    if !V::HAS_FEW_REGISTERS {
        *newest = state[b];
    }
    let addend = V::splat(input.addends[step]);
    for chain in 0..N {
        let words = [state[a][chain], newest[chain], state[c][chain], state[d][chain]];
        newest[chain] = written::<V, LIKE, BITS>(words, addend);
        state[a][chain] = newest[chain];
    }
    spill(state);
}

/// The new `a`.
#[inline(always)]
fn written<V: Vector, const LIKE: usize, const BITS: i32>(words: [V; WORDS], addend: V) -> V {
    match V::whole_md5_step::<LIKE>(words, addend) {
        Some(written) => written,
        None => sum::<V, LIKE>(words, addend).rotate_left::<BITS>().add(words[1]),
    }
}

/// Each round's bit function takes its cheapest form, with `b`, the newest word, entering late.
#[inline(always)]
fn sum<V: Vector, const LIKE: usize>([a, b, c, d]: [V; WORDS], addend: V) -> V {
    match round_of(LIKE) {
        0 => a.add(addend).pinned().add(b.choose(c, d)),
        1 if V::CAN_CHOOSE => a.add(addend).add(d.choose(b, c)),
        // The two halves have no bit in common, so they can be added one by one.
        1 => a.add(addend).add(c.and_not(d)).pinned().add(d.and(b)),
        // One step's `b ^ c` is the next one's `c ^ d`.
        2 if LIKE.is_multiple_of(2) => a.add(addend).pinned().add(d.parity(b, c)),
        2 => a.add(addend).pinned().add(b.parity(c, d)),
        // `c ^ (b | !d)` is `!(c ^ (!b & d))`, and adding `!x` is subtracting `x + 1`.
        _ => a.add(addend.pinned().sub(V::splat(1)).pinned()).pinned().sub(d.and_not(b).xor(c)),
    }
}
