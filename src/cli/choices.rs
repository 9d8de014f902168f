//! Makes the library's enums the values of options, with their documentation as the help.

use clap::ValueEnum;
use clap::builder::PossibleValue;
use strum::{EnumMessage, VariantArray};

use crate::api::LinkRule;
use crate::api::crossword::Difficulty;
use crate::api::export::DictFormat;
use crate::api::hand::Backend;
use crate::api::hand::{Form, SpaceKind};
use crate::api::hand::{Glyphs, RedPlace};
use crate::api::import::Upstream;
use crate::api::lookup::{FindingKind, Sentiment};
use crate::api::paper::Column;
use crate::api::quiz::QuestionKind;
use crate::api::solitaire::PlayerKind;
use crate::api::wordle::Rules;
use crate::api::wordle::Strategy;
use crate::api::wordle::Symbols;
use crate::language::Language;

fn possible_value<T: EnumMessage + Copy + Into<&'static str>>(choice: T) -> PossibleValue {
    let name: &'static str = choice.into();
    let aliases = choice.get_serializations().iter().copied().filter(|alias| *alias != name);
    let help = choice.get_documentation().unwrap_or_default();
    PossibleValue::new(name).aliases(aliases).help(help)
}

macro_rules! choices {
    ($($name:ty),+) => {$(
        impl ValueEnum for $name {
            fn value_variants<'a>() -> &'a [Self] {
                Self::VARIANTS
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(possible_value(*self))
            }
        }
    )+};
}

choices!(
    Backend,
    Column,
    Difficulty,
    QuestionKind,
    FindingKind,
    Form,
    DictFormat,
    Language,
    LinkRule,
    PlayerKind,
    Glyphs,
    RedPlace,
    Rules,
    Sentiment,
    SpaceKind,
    Strategy,
    Symbols,
    Upstream
);
