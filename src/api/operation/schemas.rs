//! The schemas of the types that write their own JSON.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use strum::VariantArray;

use super::request::FilePath;
use crate::dictionary::Tier;
use crate::dictionary::entry::Pinyin;
use crate::error::Error;
use crate::hand::digest::Digest;
use crate::import::choice::Columns;
use crate::import::decode::Encoding;
use crate::reading::Reading;
use crate::reading::Word;
use crate::solitaire::game::{Seat, Side};
use crate::solitaire::players::PlayerKind;

macro_rules! schemas {
    ($($name:ident => $schema:tt),+ $(,)?) => {$(
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )+};
}

schemas! {
    Word => {"type": "string", "minLength": 1, "maxLength": Word::MAX_LENGTH, "description": "Chinese characters."},
    Pinyin => {"type": "string", "description": "Syllables with tone marks, between spaces."},
    Reading => {"type": "string", "description": "Syllables with tone marks, between spaces."},
    Digest => {"type": "string", "description": "Hexadecimal digits."},
    FilePath => {"type": "string", "description": "A path."},
    Columns => {"type": "string", "description": "Such as `word,pinyin,-,meaning`, or `note=meaning,3=-`."},
    Encoding => {"type": "string", "description": "Such as `utf-8`, `gbk` or `big5`."},
    Tier => {"type": "integer", "enum": Tier::ALL, "description": "1 school, 2 everyday, 3 well-read, 4 rare."},
    Side => {"type": "integer", "enum": [Side::First, Side::Second], "description": "Side 1 answers the opening."},
    Seat => {"type": "string", "enum": seats(), "description": "A person, or a program."},
    Error => {
        "type": "object",
        "description": "Its facts stand beside these keys.",
        "required": ["code", "message"],
        "properties": {"code": {"type": "string"}, "message": {"type": "string"}, "hint": {"type": "string"}},
    },
}

fn seats() -> Vec<Seat> {
    [Seat::Manual].into_iter().chain(PlayerKind::VARIANTS.iter().copied().map(Seat::Program)).collect()
}
