//! SHA-1, as FIPS 180-4 defines it.
//!
//! Each step after the sixteenth reads an exclusive or of earlier words. So a message's words are those of its base,
//! exclusive-or those of its difference, and a group's are worked out once for all rows.

use super::block::{Addends, BLOCK_WORDS, Block, State, places_at};
use super::steps::{Differences, Input, Steps, spill};
use super::vector::Vector;

pub(super) const WORDS: usize = 5;
pub(super) const STEPS: usize = 80;
const ROUND_STEPS: usize = 20;
/// The digest's last word is what this step writes, rotated.
pub(super) const PROBE_STEP: usize = STEPS - WORDS;

pub(super) const INITIAL_STATE: State =
    [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476, 0xc3d2_e1f0, 0, 0, 0];
/// The integer part of 2³⁰ times the square roots of 2, 3, 5 and 10.
pub(super) const ROUND_CONSTANTS: [u32; 4] = [0x5a82_7999, 0x6ed9_eba1, 0x8f1b_bcdc, 0xca62_c1d6];

#[inline(always)]
fn next_word<V: Vector>(earlier: [V; 4]) -> V {
    earlier[0].parity(earlier[1], earlier[2]).xor(earlier[3]).rotate_left::<1>()
}

pub(super) fn write_addends(block: &Block, words: &mut Addends) {
    words[..BLOCK_WORDS].copy_from_slice(block);
    for step in BLOCK_WORDS..STEPS {
        words[step] = next_word([words[step - 3], words[step - 8], words[step - 14], words[step - 16]]);
    }
}

/// The new `e`. A step also rotates `b`.
#[inline(always)]
fn written<V: Vector>(round: usize, [a, b, c, d, e]: [V; WORDS], word: V) -> V {
    let mixed = match round {
        0 => b.choose(c, d),
        2 => b.majority(c, d),
        _ => b.parity(c, d),
    };
    e.add(word).add(V::splat(ROUND_CONSTANTS[round])).add(mixed).pinned().add(a.rotate_left::<5>())
}

pub(super) fn advance(state: &mut State, step: usize, word: u32) {
    let [a, b, c, d, e] = places_at(step);
    state[e] = written(step / ROUND_STEPS, [state[a], state[b], state[c], state[d], state[e]], word);
    state[b] = state[b].rotate_left(30);
}

pub(super) struct Sha1;

impl Steps<WORDS> for Sha1 {
    #[inline(always)]
    fn spread<V: Vector, const N: usize>(words: &mut Differences<V, N>) {
        for step in BLOCK_WORDS..STEPS {
            let earlier = [words[step - 3], words[step - 8], words[step - 14], words[step - 16]];
            for (chain, word) in words[step].iter_mut().enumerate() {
                *word =
                    next_word([earlier[0][chain], earlier[1][chain], earlier[2][chain], earlier[3][chain]]);
            }
        }
    }

    #[inline(always)]
    fn run<V: Vector, const N: usize>(state: &mut [[V; N]; WORDS], input: Input<'_, V, N>) -> Option<[V; N]> {
        macro_rules! round {
            ($round:literal: $($place:literal)+) => {
                for turn in 0..ROUND_STEPS / WORDS {$(
                    let step = $round * ROUND_STEPS + turn * WORDS + $place;
                    if $round > 0 || input.stage.first_step <= step {
                        run_step::<V, N, $round, $place>(state, &input, step);
                    }
                    if step == PROBE_STEP && input.stage.last_step.is_some() {
                        let mut probes = state[WORDS - 1];
                        for probe in &mut probes {
                            *probe = probe.rotate_left::<30>();
                        }
                        return Some(probes);
                    }
                )+}
            };
        }
        round!(0: 0 1 2 3 4);
        round!(1: 0 1 2 3 4);
        round!(2: 0 1 2 3 4);
        round!(3: 0 1 2 3 4);
        None
    }
}

#[inline(always)]
fn run_step<V: Vector, const N: usize, const ROUND: usize, const PLACE: usize>(
    state: &mut [[V; N]; WORDS],
    input: &Input<'_, V, N>,
    step: usize,
) {
    let [a, b, c, d, e] = const { places_at(PLACE) };
    let base = V::splat(input.addends[step]);
    for (chain, difference) in input.differences[step].iter().enumerate() {
        let words = [state[a][chain], state[b][chain], state[c][chain], state[d][chain], state[e][chain]];
        state[e][chain] = written(ROUND, words, base.xor(*difference));
        state[b][chain] = words[1].rotate_left::<30>();
    }
    spill(state);
}
