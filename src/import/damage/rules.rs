//! Reads `import/restorations.tsv`, which says when a character stands for a pair.
//!
//! A row names the damaged character, its pair, and whether to `restore` or `keep` it by default.
//! Two lists of contexts overrule the default, and `keep_in` overrules `restore_in`. A context
//! writes the character as `_`: for 凝, `_不清` matches 凝不清. An empty list is written `-`.

use std::sync::LazyLock;

use super::script::is_hanzi;
use super::undone::DamageKind;

static TABLE: &str = include_str!("../../../import/restorations.tsv");

/// Every character of GBK has a code point below this.
const CODE_POINTS: usize = 0x1_0000;

pub(super) static RULES: LazyLock<Rules> = LazyLock::new(Rules::parse);

/// The text on either side of one character.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) before: &'a str,
    pub(super) after: &'a str,
}

pub(super) struct Rule {
    pub(super) damaged: char,
    pub(super) pair: &'static str,
    pub(super) restores_by_default: bool,
    restore_in: Vec<Context<'static>>,
    keep_in: Vec<Context<'static>>,
}

pub(super) struct Rules {
    rules: Vec<Rule>,
    /// A rule's place by its code point: every character of a file is looked up.
    places: Vec<Option<u8>>,
}

impl Rules {
    fn parse() -> Self {
        let rows = TABLE.lines().filter(|line| !line.starts_with('#')).skip(1);
        let rules: Vec<Rule> = rows.map(Rule::parse).collect();
        let mut places = vec![None; CODE_POINTS];
        for (place, rule) in rules.iter().enumerate() {
            places[rule.damaged as usize] = Some(u8::try_from(place).expect("at most 256 rules"));
        }
        Self { rules, places }
    }

    pub(super) fn get(&self, character: char) -> Option<&Rule> {
        let place = (*self.places.get(character as usize)?)?;
        Some(&self.rules[usize::from(place)])
    }
}

impl Rule {
    fn parse(row: &'static str) -> Self {
        let cells: Vec<&str> = row.split('\t').collect();
        let [damaged, pair, default @ ("restore" | "keep"), restore_in, keep_in] = cells[..] else {
            panic!("restorations.tsv has a malformed row: {row}");
        };
        Self {
            damaged: damaged.parse().expect("a rule is for one character"),
            pair,
            restores_by_default: default == "restore",
            restore_in: parse_contexts(restore_in),
            keep_in: parse_contexts(keep_in),
        }
    }

    pub(super) fn kind(&self) -> DamageKind {
        if is_hanzi(self.damaged) { DamageKind::Character } else { DamageKind::Symbol }
    }

    pub(super) fn is_restored_in(&self, found: Context) -> bool {
        any_matches(&self.restore_in, found)
    }

    pub(super) fn is_kept_in(&self, found: Context) -> bool {
        any_matches(&self.keep_in, found)
    }
}

fn parse_contexts(cell: &'static str) -> Vec<Context<'static>> {
    let parse = |context: &'static str| {
        let (before, after) = context.split_once('_').expect("a context has a `_`");
        Context { before, after }
    };
    cell.split(' ').filter(|&context| context != "-").map(parse).collect()
}

fn any_matches(listed: &[Context], found: Context) -> bool {
    listed
        .iter()
        .any(|context| found.before.ends_with(context.before) && found.after.starts_with(context.after))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::damage::words::pairs_behind;

    #[test]
    fn every_pair_fuses_into_its_character() {
        for rule in &RULES.rules {
            assert!(pairs_behind(rule.damaged).iter().any(|pair| pair == rule.pair), "{}", rule.pair);
        }
    }

    #[test]
    fn no_character_has_two_rules() {
        assert_eq!(RULES.places.iter().flatten().count(), RULES.rules.len());
    }
}
