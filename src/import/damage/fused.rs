//! Splits the symbols and characters that stand for two, where the context makes it sure.
//!
//! Each of them is also real: a mast is 桅, and a dictionary may print ≤. So nearly every rule keeps
//! its character unless a listed word stands beside it.

use super::rules::{Context, RULES, Rule};
use super::script::is_hanzi;
use super::undone::{DamageKind, Undone};

/// What a sentence may end with, besides a character, just before its full stop.
const SENTENCE_TAILS: [char; 10] = ['》', '〉', '”', '’', '）', '］', '～', ')', ']', '"'];

/// Words after which a dictionary shows a symbol as itself.
const SHOWING_WORDS: [&str; 3] = ["符号", "记作", "记为"];

/// Brackets that may be damage. One whose partner is in the text is real.
const BRACKETS: [(char, char); 5] = [('『', '』'), ('」', '「'), ('〖', '〗'), ('〗', '〖'), ('〉', '〈')];

/// The text with its fused characters split, or `None` if it has none.
pub(super) fn split_fused(text: &str, headword: &str, undone: &mut Vec<Undone>) -> Option<String> {
    let rules = &*RULES;
    let mut restored = String::new();
    let mut copied = 0;
    for (at, character) in text.char_indices() {
        let Some(rule) = rules.get(character) else {
            continue;
        };
        let end = at + character.len_utf8();
        let context = Context { before: &text[..at], after: &text[end..] };
        if is_damage(rule, context, headword) {
            restored.push_str(&text[copied..at]);
            restored.push_str(rule.pair);
            copied = end;
            undone.push(Undone { written: character.into(), chosen: rule.pair.into(), kind: rule.kind() });
        }
    }
    (copied > 0).then(|| restored + &text[copied..])
}

fn is_damage(rule: &Rule, context: Context, headword: &str) -> bool {
    if rule.kind() == DamageKind::Symbol && !may_end_a_sentence(rule.damaged, context) {
        return false;
    }
    let is_likely = rule.is_restored_in(context)
        || is_spelled_by_headword(rule, headword)
        || (rule.restores_by_default && starts_plain_prose(context.after));
    is_likely && !rule.is_kept_in(context)
}

/// A damaged symbol hides a full stop, so it follows words. A bullet or a formula's sign does not.
fn may_end_a_sentence(symbol: char, context: Context) -> bool {
    let follows_words = context.before.ends_with(|last| is_hanzi(last) || SENTENCE_TAILS.contains(&last));
    let has_partner = |&(bracket, partner): &(char, char)| {
        bracket == symbol && (context.before.contains(partner) || context.after.contains(partner))
    };
    let is_shown = SHOWING_WORDS.iter().any(|word| context.before.ends_with(word));
    follows_words && !is_shown && !BRACKETS.iter().any(has_partner)
}

/// The entry for 模糊不清 speaks of 模糊, and has no cause to speak of 凝.
fn is_spelled_by_headword(rule: &Rule, headword: &str) -> bool {
    headword.contains(rule.pair) && !headword.contains(rule.damaged)
}

/// Dictionaries print a real ◇ before a figurative example, and an example writes its headword as
/// ～. So a default applies only before a sentence that has no ～.
fn starts_plain_prose(after: &str) -> bool {
    let mut sentence = after.chars().take_while(|&character| character != '。');
    after.starts_with(is_hanzi) && !sentence.any(|character| character == '～')
}
