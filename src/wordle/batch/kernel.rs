//! Marking without branches, in loops that the compiler turns into vector code.
//!
//! A value that finds its match is overwritten with a marker on both sides, so it matches no more.
//! A channel's marks then make a number in base 3, and those of all channels make the [`Code`].

use std::hint::select_unpredictable as select;

use super::packed::{Block, LANES, NOT_SHOWN, Packed};
use crate::wordle::rules::{CHANNELS, Channel, Marking, PLACES, Rules, SYMBOL_CHANNELS};
use crate::wordle::symbols::MOST_SYMBOLS;

/// Equal for equal feedback to one guess.
pub(super) type Code = u64;

/// Absent, exact and elsewhere.
const MARKS: u16 = 3;
/// The ways in which one channel can be marked.
const CHANNEL_CODES: u16 = MARKS.pow(PLACES as u32);
const TWO_CHANNEL_CODES: u32 = (CHANNEL_CODES as u32).pow(2);
/// The codes of the first four channels lie below this. Any with a fifth lie far above, and are rare.
pub(super) const COMMON_CODES: Code = (TWO_CHANNEL_CODES as Code).pow(2);

/// Writes the code of each answer in the blocks.
pub(super) type Kernel = fn(Marking, &Packed, &[Block], &mut [[Code; LANES]]);

/// The same code for each instruction set that this processor has, the fastest first.
#[allow(clippy::vec_init_then_push, reason = "some processors have only one")]
pub(super) fn available() -> Vec<Kernel> {
    let mut kernels: Vec<Kernel> = Vec::new();
    #[cfg(target_arch = "x86_64")]
    {
        if is_x86_feature_detected!("avx512bw") {
            // SAFETY: the processor has the feature.
            kernels
                .push(|marking, guess, blocks, codes| unsafe { with_avx512(marking, guess, blocks, codes) });
        }
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has the feature.
            kernels.push(|marking, guess, blocks, codes| unsafe { with_avx2(marking, guess, blocks, codes) });
        }
    }
    #[cfg(target_arch = "wasm32")]
    if crate::simd128::is_available() {
        kernels.push(simd128::mark);
    }
    kernels.push(mark);
    kernels
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw")]
fn with_avx512(marking: Marking, guess: &Packed, blocks: &[Block], codes: &mut [[Code; LANES]]) {
    mark(marking, guess, blocks, codes);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn with_avx2(marking: Marking, guess: &Packed, blocks: &[Block], codes: &mut [[Code; LANES]]) {
    mark(marking, guess, blocks, codes);
}

/// `src/simd128.rs` says why this is a module, and why `mark` stands between.
#[cfg(target_arch = "wasm32")]
mod simd128 {
    use super::{Block, Code, LANES, Marking, Packed};

    #[inline(never)]
    pub(super) fn mark(marking: Marking, guess: &Packed, blocks: &[Block], codes: &mut [[Code; LANES]]) {
        with_vectors(marking, guess, blocks, codes);
    }

    #[target_feature(enable = "simd128")]
    fn with_vectors(marking: Marking, guess: &Packed, blocks: &[Block], codes: &mut [[Code; LANES]]) {
        super::mark(marking, guess, blocks, codes);
    }
}

type Lanes = [u16; LANES];

type Places = [Lanes; PLACES];

const TONE: usize = Channel::Tone as usize;
const INITIAL: usize = Channel::Initial as usize;
const FINAL: usize = Channel::Final as usize;
/// The channels before this one are the parts of a syllable.
const CHAR: usize = Channel::Char as usize;
const SYLLABLE: usize = Channel::Syllable as usize;

/// Markers above every real value. Less `NO_MARK`, the last two are their own digits.
const USED: u16 = NOT_SHOWN + 1;
const NO_MARK: u16 = USED + 1;
const EXACT: u16 = NO_MARK + 1;
const ELSEWHERE: u16 = NO_MARK + 2;

#[inline(always)]
fn mark(marking: Marking, guess: &Packed, blocks: &[Block], codes: &mut [[Code; LANES]]) {
    let mut own = [[[0; LANES]; PLACES]; CHANNELS];
    for (lanes, value) in own.as_flattened_mut().iter_mut().zip(guess.0.as_flattened()) {
        *lanes = [*value; LANES];
    }
    for (Block(answer), codes) in blocks.iter().zip(codes) {
        let mut marks = [[0; LANES]; CHANNELS];
        match marking.rules {
            _ if marking.has_symbols() => {
                let shown = borrowed(&own, answer, [TONE, INITIAL, FINAL, SYLLABLE]);
                marks[TONE] = two_passes(&shown[TONE], &answer[TONE], None);
                [marks[INITIAL], marks[FINAL], marks[SYLLABLE]] = mark_symbols(&shown, answer);
                // Above the marks of the third symbols there is room for two more digits.
                for (channel, shift) in [(FINAL, u16::BITS - 8), (SYLLABLE, u16::BITS - 4)] {
                    let changes = changes_in_showing(&own[channel], &shown[channel]);
                    for (mark, bits) in marks[SYLLABLE].iter_mut().zip(changes) {
                        *mark |= bits << shift;
                    }
                }
            }
            Rules::Plain => {
                for channel in 0..CHAR {
                    marks[channel] = two_passes(&own[channel], &answer[channel], None);
                }
            }
            Rules::Bot => {
                for channel in [TONE, INITIAL, FINAL, SYLLABLE] {
                    marks[channel] =
                        two_passes(&own[channel], &answer[channel], Some((&own[CHAR], &answer[CHAR])));
                }
            }
            Rules::Handle => {
                let shown = borrowed(&own, answer, [TONE, INITIAL, FINAL]);
                for channel in 0..CHAR {
                    marks[channel] = two_passes(&shown[channel], &answer[channel], None);
                }
                // These rules do not mark syllables, which leaves that channel free.
                marks[SYLLABLE] = changes_in_showing(&own[INITIAL], &shown[INITIAL]);
            }
        }
        if marking.rules != Rules::Plain {
            marks[CHAR] = two_passes(&own[CHAR], &answer[CHAR], None);
        }
        for (lane, code) in codes.iter_mut().enumerate() {
            // Two channels fit in 16 bits, and narrow arithmetic takes fewer vectors.
            let low = marks[TONE][lane] + CHANNEL_CODES * marks[INITIAL][lane];
            let high = marks[FINAL][lane] + CHANNEL_CODES * marks[CHAR][lane];
            let common = u32::from(low) + TWO_CHANNEL_CODES * u32::from(high);
            *code = Code::from(common) | Code::from(marks[SYLLABLE][lane]) << u32::BITS;
        }
    }
}

/// The guess in some channels, where a character that the answer has takes the answer's.
#[inline(always)]
fn borrowed<const N: usize>(
    guess: &[Places; CHANNELS],
    answer: &[Places; CHANNELS],
    channels: [usize; N],
) -> [Places; CHANNELS] {
    let mut shown = [[[0; LANES]; PLACES]; CHANNELS];
    for place in 0..PLACES {
        for lane in 0..LANES {
            for channel in channels {
                let mut value = guess[channel][place][lane];
                for (characters, values) in answer[CHAR].iter().zip(&answer[channel]) {
                    value = select(characters[lane] == guess[CHAR][place][lane], values[lane], value);
                }
                shown[channel][place][lane] = value;
            }
        }
    }
    shown
}

/// A bit for each initial or symbol that borrowing made appear or vanish, which the player sees too.
#[inline(always)]
fn changes_in_showing(own: &Places, shown: &Places) -> Lanes {
    /// Set in `NOT_SHOWN`, and in no initial or symbol.
    const TOP_BIT: u32 = u16::BITS - 1;
    let mut changes = [0; LANES];
    for (lane, bits) in changes.iter_mut().enumerate() {
        for place in 0..PLACES {
            *bits = 2 * *bits + ((own[place][lane] ^ shown[place][lane]) >> TOP_BIT);
        }
    }
    changes
}

/// The marks as four digits of base 3, in which a hidden one counts as absent. With the words'
/// `characters`, an exact character hides its tile's mark.
#[inline(always)]
fn two_passes(guess: &Places, answer: &Places, characters: Option<(&Places, &Places)>) -> Lanes {
    let mut marks = [0; LANES];
    for (lane, digits) in marks.iter_mut().enumerate() {
        let mut guessed = [0; PLACES];
        let mut left = [0; PLACES];
        for place in 0..PLACES {
            // Two values that are not shown must not match each other.
            guessed[place] = guess[place][lane].min(NOT_SHOWN - 1);
            left[place] = answer[place][lane];
            pair_off(&mut guessed[place], &mut left[place], EXACT);
        }
        for (place, guessed) in guessed.iter_mut().enumerate() {
            for step in 1..PLACES {
                pair_off(guessed, &mut left[(place + step) % PLACES], ELSEWHERE);
            }
            let is_hidden = characters.is_some_and(|(own, actual)| own[place][lane] == actual[place][lane]);
            *digits = MARKS * *digits + select(is_hidden, 0, guessed.saturating_sub(NO_MARK));
        }
    }
    marks
}

/// The marks of the first, second and third symbols, each as in [`two_passes`].
#[inline(always)]
fn mark_symbols(guess: &[Places; CHANNELS], answer: &[Places; CHANNELS]) -> [Lanes; MOST_SYMBOLS] {
    let channels = SYMBOL_CHANNELS.map(|channel| channel as usize);
    let mut guessed = [[[0; LANES]; MOST_SYMBOLS]; PLACES];
    let mut pool = [[[0; LANES]; MOST_SYMBOLS]; PLACES];
    for place in 0..PLACES {
        for (index, channel) in channels.into_iter().enumerate() {
            for lane in 0..LANES {
                let own = guess[channel][place][lane].min(NOT_SHOWN - 1);
                let actual = answer[channel][place][lane];
                let mut is_exact = false;
                let mut is_guessed = false;
                for other in channels {
                    is_exact |= own == answer[other][place][lane];
                    is_guessed |= actual == guess[other][place][lane];
                }
                guessed[place][index][lane] = select(is_exact, EXACT, own);
                pool[place][index][lane] = select(is_guessed, USED, actual);
            }
        }
    }
    let mut marks = [[0; LANES]; MOST_SYMBOLS];
    for (place, of_tile) in guessed.iter_mut().enumerate() {
        for (symbol, digits) in of_tile.iter_mut().zip(&mut marks) {
            for step in 1..PLACES {
                for left in &mut pool[(place + step) % PLACES] {
                    for lane in 0..LANES {
                        pair_off(&mut symbol[lane], &mut left[lane], ELSEWHERE);
                    }
                }
            }
            for lane in 0..LANES {
                digits[lane] = MARKS * digits[lane] + symbol[lane].saturating_sub(NO_MARK);
            }
        }
    }
    marks
}

/// If the two are equal, gives the guess's value its mark and uses up the answer's.
#[inline(always)]
fn pair_off(guessed: &mut u16, left: &mut u16, mark: u16) {
    let is_match = *guessed == *left;
    *guessed = select(is_match, mark, *guessed);
    *left = select(is_match, USED, *left);
}
