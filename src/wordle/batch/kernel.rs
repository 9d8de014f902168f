//! Marking without branches, in loops that the compiler turns into vector code.
//!
//! A guessed value that is not exact is elsewhere if the answer has more unmatched copies of it
//! than the guess has used up to its left.

use super::{Block, Code, LANES, NOT_SHOWN, Packed};
use crate::wordle::rules::{Channel, PLACES, Rules};

pub(super) type Kernel = fn(Rules, &Packed, &[Block], &mut [[Code; LANES]]);

/// The same code for each instruction set that this processor has, the fastest first.
pub(super) fn available() -> Vec<Kernel> {
    let mut kernels: Vec<Kernel> = Vec::new();
    #[cfg(target_arch = "x86_64")]
    {
        if is_x86_feature_detected!("avx512bw") {
            // SAFETY: the processor has the feature.
            kernels.push(|rules, guess, blocks, codes| unsafe { with_avx512(rules, guess, blocks, codes) });
        }
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has the feature.
            kernels.push(|rules, guess, blocks, codes| unsafe { with_avx2(rules, guess, blocks, codes) });
        }
    }
    kernels.push(mark);
    kernels
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw")]
fn with_avx512(rules: Rules, guess: &Packed, blocks: &[Block], codes: &mut [[Code; LANES]]) {
    mark(rules, guess, blocks, codes);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn with_avx2(rules: Rules, guess: &Packed, blocks: &[Block], codes: &mut [[Code; LANES]]) {
    mark(rules, guess, blocks, codes);
}

type Lanes = [u16; LANES];

const CHAR: usize = Channel::Char as usize;
const INITIAL: usize = Channel::Initial as usize;

#[inline(always)]
fn mark(rules: Rules, guess: &Packed, blocks: &[Block], codes: &mut [[Code; LANES]]) {
    let mut unborrowed = [[[0; LANES]; PLACES]; 5];
    for (lanes, value) in unborrowed.as_flattened_mut().iter_mut().zip(guess.0.as_flattened()) {
        *lanes = [*value; LANES];
    }
    for (Block(answer), codes) in blocks.iter().zip(codes) {
        // Each channel's marks as four digits of base 3.
        let mut marks = [[0; LANES]; 5];
        match rules {
            Rules::Plain => {
                for channel in 0..CHAR {
                    marks[channel] = two_passes(&unborrowed[channel], &answer[channel], None);
                }
            }
            Rules::Bot => {
                for channel in 0..marks.len() {
                    marks[channel] = two_passes(
                        &unborrowed[channel],
                        &answer[channel],
                        (channel != CHAR).then_some((&guess.0[CHAR], &answer[CHAR])),
                    );
                }
            }
            Rules::Handle => {
                for channel in 0..CHAR {
                    let shown = borrowed(guess, answer, channel);
                    marks[channel] = two_passes(&shown, &answer[channel], None);
                    if channel == INITIAL {
                        marks[CHAR + 1] = changes_in_showing(&guess.0[INITIAL], &shown);
                    }
                }
                marks[CHAR] = two_passes(&unborrowed[CHAR], &answer[CHAR], None);
            }
        }
        for (lane, code) in codes.iter_mut().enumerate() {
            let (low, high) = (marks[0][lane] + 81 * marks[1][lane], marks[2][lane] + 81 * marks[3][lane]);
            *code = Code::from(u32::from(low) + 81 * 81 * u32::from(high)) | Code::from(marks[4][lane]) << 32;
        }
    }
}

/// The guess's values, where a character that the answer has takes the answer's.
#[inline(always)]
fn borrowed(guess: &Packed, answer: &[[Lanes; PLACES]; 5], channel: usize) -> [Lanes; PLACES] {
    let mut shown = [[0; LANES]; PLACES];
    for lane in 0..LANES {
        for (place, shown) in shown.iter_mut().enumerate() {
            let mut value = guess.0[channel][place];
            for (characters, values) in answer[CHAR].iter().zip(&answer[channel]) {
                value = std::hint::select_unpredictable(
                    characters[lane] == guess.0[CHAR][place],
                    values[lane],
                    value,
                );
            }
            shown[lane] = value;
        }
    }
    shown
}

/// A bit for each initial that borrowing made appear or vanish, which the player sees too.
#[inline(always)]
fn changes_in_showing(own: &[u16; PLACES], shown: &[Lanes; PLACES]) -> Lanes {
    let mut changes = [0; LANES];
    for (lane, bits) in changes.iter_mut().enumerate() {
        for place in 0..PLACES {
            *bits |= u16::from((own[place] == NOT_SHOWN) != (shown[place][lane] == NOT_SHOWN)) << place;
        }
    }
    changes
}

/// Hidden marks count as absent. With `characters`, an exact character hides its tile's mark.
#[inline(always)]
fn two_passes(
    guess: &[Lanes; PLACES],
    answer: &[Lanes; PLACES],
    characters: Option<(&[u16; PLACES], &[Lanes; PLACES])>,
) -> Lanes {
    let mut marks = [0; LANES];
    for (lane, digits) in marks.iter_mut().enumerate() {
        let is_exact = |place: usize| guess[place][lane] == answer[place][lane];
        for place in 0..PLACES {
            let value = guess[place][lane];
            let (mut unmatched, mut used_up) = (0, 0);
            for other in 0..PLACES {
                unmatched += u16::from((other != place) & !is_exact(other) & (answer[other][lane] == value));
                used_up += u16::from((other < place) & !is_exact(other) & (guess[other][lane] == value));
            }
            let is_shown = (value != NOT_SHOWN)
                & characters.is_none_or(|(guessed, actual)| guessed[place] != actual[place][lane]);
            let digit = if is_exact(place) { 1 } else { 2 * u16::from(unmatched > used_up) };
            *digits = 3 * *digits + if is_shown { digit } else { 0 };
        }
    }
    marks
}
