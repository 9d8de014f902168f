//! The ways in which 汉兜 can spell a syllable: pinyin, zhuyin, or the two keys of a shuangpin layout.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::reading::{Sound, Tone, zhuyin};

/// No syllable has more.
pub(super) const MOST_SYMBOLS: usize = 3;

/// What 汉兜 is set to show above each character.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Symbols {
    /// An initial and a final
    #[default]
    Pinyin,
    /// 注音, the game's default in Taiwan
    Zhuyin,
    /// Shuangpin in Sogou's layout
    Sougou,
    /// Shuangpin in the layout 小鹤
    Xiaohe,
}

/// The key of each final, in Sogou's layout and in Xiaohe's. One of a single letter is its own key.
#[rustfmt::skip]
const KEYS: [(&str, char, char); 30] = [
    ("ai", 'l', 'd'), ("an", 'j', 'j'), ("ang", 'h', 'h'), ("ao", 'k', 'c'), ("ei", 'z', 'w'),
    ("en", 'f', 'f'), ("eng", 'g', 'g'), ("ia", 'w', 'x'), ("ian", 'm', 'm'), ("iang", 'd', 'l'),
    ("iao", 'c', 'n'), ("ie", 'x', 'p'), ("in", 'n', 'b'), ("ing", ';', 'k'), ("iong", 's', 's'),
    ("iu", 'q', 'q'), ("ong", 's', 's'), ("ou", 'b', 'z'), ("ua", 'w', 'x'), ("uai", 'y', 'k'),
    ("uan", 'r', 'r'), ("uang", 'd', 'l'), ("ui", 'v', 'v'), ("un", 'p', 'y'), ("uo", 'o', 'o'),
    ("v", 'y', 'v'), ("van", 'r', 'r'), ("ve", 't', 't'), ("ue", 't', 't'), ("o", 'o', 'o'),
];

type Spelled = [Option<char>; MOST_SYMBOLS];

/// By scheme, and then by the number of the sound.
static SPELLED: LazyLock<[Vec<Spelled>; 3]> = LazyLock::new(|| {
    [Symbols::Zhuyin, Symbols::Sougou, Symbols::Xiaohe].map(|symbols| {
        let mut table = Vec::new();
        for sound in Sound::all() {
            let text = symbols.spell(sound);
            let mut characters = text.chars();
            let number = usize::from(sound.number());
            table.resize(table.len().max(number + 1), Spelled::default());
            table[number] = std::array::from_fn(|_| characters.next());
        }
        table
    })
});

impl Symbols {
    /// The symbols that a tile shows. In pinyin it has none.
    pub(super) fn of(self, sound: Sound) -> Spelled {
        (self as usize)
            .checked_sub(1)
            .map_or_else(Spelled::default, |scheme| SPELLED[scheme][usize::from(sound.number())])
    }

    /// The game departs from the layouts in two ways. It spells out a final that its table has no
    /// key for, as ün and Xiaohe's er, and in Xiaohe's it gives a bare final only that final's key.
    fn spell(self, sound: Sound) -> String {
        if self == Self::Zhuyin {
            return zhuyin(&[sound.with(Tone::First)]);
        }
        let is_sougou = self == Self::Sougou;
        let initial = match sound.initial().as_str() {
            "zh" => "v",
            "ch" => "i",
            "sh" => "u",
            "" if is_sougou => "o",
            other => other,
        };
        let rhyme = sound.spoken_final().as_str();
        match KEYS.iter().find(|(letters, ..)| *letters == rhyme) {
            Some((_, sougou, xiaohe)) => format!("{initial}{}", if is_sougou { sougou } else { xiaohe }),
            None if rhyme == "er" && is_sougou => format!("{initial}r"),
            None => format!("{initial}{rhyme}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reading::Spelling;

    #[test]
    fn each_scheme_keeps_the_games_quirks() {
        for (pinyin, spelled) in [
            ("zhuang", ["ㄓㄨㄤ", "vd", "vl"]),
            ("ying", ["ㄧㄥ", "y;", "yk"]),
            ("ju", ["ㄐㄩ", "jy", "jv"]),
            ("jun", ["ㄐㄩㄣ", "jvn", "jvn"]),
            ("ai", ["ㄞ", "ol", "d"]),
            ("er", ["ㄦ", "or", "er"]),
        ] {
            let sound = Spelling::new(pinyin).syllable().unwrap().sound;
            let spell = |symbols: Symbols| symbols.of(sound).into_iter().flatten().collect::<String>();
            assert_eq!([Symbols::Zhuyin, Symbols::Sougou, Symbols::Xiaohe].map(spell), spelled);
        }
    }
}
