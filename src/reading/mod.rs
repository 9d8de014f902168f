//! Words and how they are read.
//!
//! A [`Syllable`] can only be one that Mandarin has. Text that may be wrong stays a [`Spelling`]
//! until it has been checked.

mod character;
mod pattern;
mod spelling;
mod syllable;
mod word;
mod word_reading;
mod zhuyin;

pub(crate) use character::{
    changed_tones, default_reading, dictionary_tone, is_han, known_readings, simplified, traditional,
};
pub(crate) use pattern::PinyinPattern;
pub(crate) use spelling::{Spelling, spellings, split_by_characters};
pub(crate) use syllable::{Final, Initial, Sound, Syllable, Tone};
pub use word::Word;
pub(crate) use word_reading::{Reading, miscounted};
pub(crate) use zhuyin::{is_zhuyin, zhuyin, zhuyin_as_pinyin, zhuyin_reading_as_pinyin};
