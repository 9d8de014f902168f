//! Makes the library's enums the values of options, with their documentation as the help.

use clap::ValueEnum;
use clap::builder::PossibleValue;
use strum::{EnumMessage, VariantArray};

use crate::dictionary::LinkRule;
use crate::dictionary::audit::FindingKind;
use crate::dictionary::download::Upstream;
use crate::dictionary::export::Format;
use crate::hand::backend::Backend;
use crate::hand::space::{Form, SpaceKind};
use crate::hand::spelling::RedPlace;
use crate::language::Language;
use crate::solitaire::players::PlayerKind;
use crate::wordle::rules::Rules;
use crate::wordle::strategy::Strategy;
use crate::wordle::symbols::Symbols;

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
    FindingKind,
    Form,
    Format,
    Language,
    LinkRule,
    PlayerKind,
    RedPlace,
    Rules,
    SpaceKind,
    Strategy,
    Symbols,
    Upstream
);
