//! What players, rules and verdicts are called in each language.

use crate::api::LinkRule;
use crate::api::solitaire::Verdict;
use crate::api::solitaire::{HouseRules, Seat};
use crate::language::{Language, phrase};

pub fn player(seat: Seat, language: Language) -> String {
    language.say(phrase!(format!("solitaire.player.{seat}")))
}

pub fn verdict(verdict: Verdict, language: Language) -> String {
    language.say(phrase!(format!("solitaire.verdict.{verdict}")))
}

pub fn rules(rule: LinkRule, house: HouseRules, language: Language) -> String {
    let rules = [
        Some(phrase!(format!("solitaire.rule.{rule}"))),
        house.lenient.then(|| phrase!("solitaire.rule.lenient")),
        house.length.map(|length| phrase!("solitaire.rule.length", length = length)),
        house.tier.map(|tier| phrase!("solitaire.rule.tier", tier = tier)),
        house.phrases.then(|| phrase!("solitaire.rule.phrases")),
    ];
    language.list(rules.into_iter().flatten().map(|rule| language.say(rule)))
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::api::solitaire::PlayerKind;

    #[test]
    fn every_name_is_in_the_catalogue() {
        let language = Language::Chinese;
        let seats = PlayerKind::VARIANTS.iter().copied().map(Seat::Program).chain([Seat::Manual]);
        let mut names: Vec<String> = seats.map(|seat| player(seat, language)).collect();
        names.extend(LinkRule::ALL.map(|rule| rules(rule, HouseRules::default(), language)));
        names.extend([Verdict::Win, Verdict::Unknown, Verdict::Loss].map(|each| verdict(each, language)));
        names.retain(|name| name.is_ascii());
        assert_eq!(names, [""; 0]);
    }
}
