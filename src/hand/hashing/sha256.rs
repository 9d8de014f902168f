//! SHA-256, as FIPS 180-4 defines it, and its last steps run backwards.
//!
//! Each step after the sixteenth reads a sum of four terms made of earlier words. The terms in which the lanes do not
//! differ are summed once a row.

use super::block::{Addends, BLOCK_WORDS, Block, State, Varies, places_at};
use super::steps::{Input, Steps, spill};
use super::vector::Vector;

const WORDS: usize = 8;
pub(super) const STEPS: usize = 64;
/// This word of the digest is the `a` that [`PROBE_STEP`] writes.
pub(super) const PROBE_WORD: usize = 3;
pub(super) const PROBE_STEP: usize = STEPS - 1 - PROBE_WORD;
/// The earliest step whose `a` follows from the last state alone.
pub(super) const REWOUND_STEP: usize = STEPS - WORDS;
/// How many steps back each term's word is.
const LAGS: [usize; 4] = [16, 15, 7, 2];

/// The first 32 bits of the fractions of the square roots of the first primes.
pub(super) const INITIAL_STATE: State =
    [0x6a09_e667, 0xbb67_ae85, 0x3c6e_f372, 0xa54f_f53a, 0x510e_527f, 0x9b05_688c, 0x1f83_d9ab, 0x5be0_cd19];

/// The same of their cube roots.
#[rustfmt::skip]
pub(super) const CONSTANTS: [u32; STEPS] = [
    0x428a_2f98, 0x7137_4491, 0xb5c0_fbcf, 0xe9b5_dba5, 0x3956_c25b, 0x59f1_11f1, 0x923f_82a4, 0xab1c_5ed5,
    0xd807_aa98, 0x1283_5b01, 0x2431_85be, 0x550c_7dc3, 0x72be_5d74, 0x80de_b1fe, 0x9bdc_06a7, 0xc19b_f174,
    0xe49b_69c1, 0xefbe_4786, 0x0fc1_9dc6, 0x240c_a1cc, 0x2de9_2c6f, 0x4a74_84aa, 0x5cb0_a9dc, 0x76f9_88da,
    0x983e_5152, 0xa831_c66d, 0xb003_27c8, 0xbf59_7fc7, 0xc6e0_0bf3, 0xd5a7_9147, 0x06ca_6351, 0x1429_2967,
    0x27b7_0a85, 0x2e1b_2138, 0x4d2c_6dfc, 0x5338_0d13, 0x650a_7354, 0x766a_0abb, 0x81c2_c92e, 0x9272_2c85,
    0xa2bf_e8a1, 0xa81a_664b, 0xc24b_8b70, 0xc76c_51a3, 0xd192_e819, 0xd699_0624, 0xf40e_3585, 0x106a_a070,
    0x19a4_c116, 0x1e37_6c08, 0x2748_774c, 0x34b0_bcb5, 0x391c_0cb3, 0x4ed8_aa4a, 0x5b9c_ca4f, 0x682e_6ff3,
    0x748f_82ee, 0x78a5_636f, 0x84c8_7814, 0x8cc7_0208, 0x90be_fffa, 0xa450_6ceb, 0xbef9_a3f7, 0xc671_78f2,
];

#[inline(always)]
fn term<V: Vector>(lag: usize, word: V) -> V {
    match lag {
        15 => word.rotate_left::<25>().parity(word.rotate_left::<14>(), word.shift_right(3)),
        2 => word.rotate_left::<15>().parity(word.rotate_left::<13>(), word.shift_right(10)),
        _ => word,
    }
}

/// What the new `a` has more than the new `e`, but for `d`.
#[inline(always)]
fn mixture<V: Vector>(a: V, b: V, c: V) -> V {
    a.rotate_left::<30>().parity(a.rotate_left::<19>(), a.rotate_left::<10>()).add(a.majority(b, c))
}

/// The new `a` and `e`, which take the places of `h` and `d`.
#[inline(always)]
fn written<V: Vector>([a, b, c, d, e, f, g, h]: [V; WORDS], addend: V) -> (V, V) {
    let rotations = e.rotate_left::<26>().parity(e.rotate_left::<21>(), e.rotate_left::<7>());
    let sum = h.add(addend).pinned().add(e.choose(f, g)).add(rotations);
    (sum.add(mixture(a, b, c)), sum.add(d))
}

pub(super) fn spread_variation(varies: &mut Varies) {
    for step in BLOCK_WORDS..STEPS {
        varies[step] = LAGS.iter().any(|lag| varies[step - lag]);
    }
}

pub(super) fn write_addends(block: &Block, varies: &Varies, words: &mut Addends) {
    words[..BLOCK_WORDS].copy_from_slice(block);
    for step in BLOCK_WORDS..STEPS {
        let shared = LAGS.into_iter().filter(|lag| !varies[step - lag]);
        words[step] = shared.fold(0, |sum, lag| term(lag, words[step - lag]).wrapping_add(sum));
    }
}

pub(super) fn advance(state: &mut State, step: usize, word: u32) {
    let places: [usize; WORDS] = places_at(step);
    let addend = word.wrapping_add(CONSTANTS[step]);
    (state[places[7]], state[places[3]]) = written(places.map(|place| state[place]), addend);
}

/// The `a` of [`REWOUND_STEP`]. A step adds the same sum to `d` and to its mixture, so its `a` and `e` give `d` back.
pub(super) fn rewind([mut a, mut b, mut c, mut d, later @ ..]: State) -> u32 {
    for e in later {
        [a, b, c, d] = [b, c, d, e.wrapping_sub(a).wrapping_add(mixture(b, c, d))];
    }
    d
}

pub(super) struct Sha256;

impl Steps<WORDS> for Sha256 {
    #[inline(always)]
    fn run<V: Vector, const N: usize>(
        state: &mut [[V; N]; WORDS],
        mut input: Input<'_, V, N>,
    ) -> Option<[V; N]> {
        for turn in 0..STEPS / WORDS {
            macro_rules! turn {
                ($($place:literal)+) => {$(
                    let step = turn * WORDS + $place;
                    if input.stage.first_step <= step {
                        run_step::<V, N, $place>(state, &mut input, step);
                    }
                    if [REWOUND_STEP % WORDS, PROBE_STEP % WORDS].contains(&$place) && input.stage.last_step == Some(step) {
                        return Some(state[const { places_at::<WORDS>($place)[7] }]);
                    }
                )+};
            }
            turn!(0 1 2 3 4 5 6 7);
        }
        None
    }
}

/// A step's word is kept sixteen places on, after the block's differences.
#[inline(always)]
fn run_step<V: Vector, const N: usize, const PLACE: usize>(
    state: &mut [[V; N]; WORDS],
    Input { stage, addends, differences, .. }: &mut Input<'_, V, N>,
    step: usize,
) {
    let mut words = [V::splat(addends[step]); N];
    if step < BLOCK_WORDS {
        add_terms::<V, N, 0>(&mut words, &differences[step]);
    } else {
        macro_rules! terms {
            ($($which:literal)+) => {$(
                if stage.varies[step - LAGS[$which]] {
                    add_terms::<V, N, { LAGS[$which] }>(&mut words, &differences[BLOCK_WORDS + step - LAGS[$which]]);
                }
            )+};
        }
        terms!(0 1 2 3);
    }
    differences[BLOCK_WORDS + step] = words;
    let [a, b, c, d, e, f, g, h] = const { places_at(PLACE) };
    for chain in 0..N {
        let first = [state[a][chain], state[b][chain], state[c][chain], state[d][chain]];
        let all = [
            first[0],
            first[1],
            first[2],
            first[3],
            state[e][chain],
            state[f][chain],
            state[g][chain],
            state[h][chain],
        ];
        (state[h][chain], state[d][chain]) = written(all, words[chain].add(V::splat(CONSTANTS[step])));
    }
    spill(state);
}

#[inline(always)]
fn add_terms<V: Vector, const N: usize, const LAG: usize>(sums: &mut [V; N], words: &[V; N]) {
    for chain in 0..N {
        sums[chain] = sums[chain].add(term(LAG, words[chain]));
    }
}
