//! Restores one text of a damaged file.

use super::fused::split_fused;
use super::quotes::balance_quotes;
use super::undone::Restored;

/// The text with its damage undone, or `None` if nothing changes. `headword` is the word of the
/// text's entry, made whole if it was damaged; it settles some doubts, and may be empty.
pub(crate) fn restore_text(text: &str, headword: &str) -> Option<Restored> {
    let mut undone = Vec::new();
    // Symbols come first: they hide the full stops by which a quote's start is found.
    let split = split_fused(text, headword, &mut undone);
    let balanced = balance_quotes(split.as_deref().unwrap_or(text), headword, &mut undone);
    // A quote that is dropped may leave a space at the end.
    Some(Restored { text: balanced.or(split)?.trim().to_owned(), undone })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::damage::{DamageKind, Undone};

    const HEADWORD: &str = "四平八稳";

    #[track_caller]
    fn restores(damaged: &str, whole: &str) {
        assert_eq!(restore_text(damaged, HEADWORD).expect("a repair").text, whole);
        keeps(whole);
    }

    #[track_caller]
    fn keeps(text: &str) {
        assert_eq!(restore_text(text, HEADWORD), None);
    }

    #[test]
    fn splits_symbols() {
        restores("本是一种茶点◇泛指零食。", "本是一种茶点。后泛指零食。");
        restores("雨停了≤快就出了太阳。", "雨停了。很快就出了太阳。");
        restores("官名『初设立。", "官名。汉初设立。");
    }

    #[test]
    fn keeps_real_symbols() {
        keeps("长∶宽＝3∶2，且宽≤高，面积是长×宽。");
        keeps("◇用法");
        keeps("海上的～◇时代的～。");
        keeps("他写了『代数』二字。");
    }

    #[test]
    fn splits_characters_only_in_context() {
        restores("烟尘桅人的肺，桅杆也凝不清。", "烟尘危害人的肺，桅杆也模糊不清。");
        keeps("露水凝在船桅上，棕色的盐袋湿了。");
    }

    #[test]
    fn the_headword_settles_a_doubt() {
        assert_eq!(restore_text("字迹凝。", "模糊").unwrap().text, "字迹模糊。");
        assert_eq!(restore_text("字迹凝。", "凝"), None);
    }

    #[test]
    fn opens_a_passage_after_its_citation() {
        restores("清·某人《茶记》第三回水开了。”", "清·某人《茶记》第三回：“水开了。”");
        restores("唐·某人《茶》诗炉小火初红，杯深水正绿。”", "唐·某人《茶》诗：“炉小火初红，杯深水正绿。”");
        restores("《茶记》水沸。”郑玄注沸，滚也。”", "《茶记》：“水沸。”郑玄注：“沸，滚也。”");
        restores("店家笑道茶凉了。”", "店家笑道：“茶凉了。”");
    }

    #[test]
    fn opens_a_term() {
        restores("很稳。亦作稳稳当当”、稳而又稳”。", "很稳。亦作“稳稳当当”、“稳而又稳”。");
        restores("荼，通茶”。", "荼，通“茶”。");
        restores("他开车真是～”。", "他开车真是“～”。");
    }

    #[test]
    fn drops_a_quote_whose_start_is_in_doubt() {
        restores("《茶记》卷十一日饮三杯。”", "《茶记》卷十一日饮三杯。");
        restores("他读了《茶记》很想喝茶。”", "他读了《茶记》很想喝茶。");
        restores("大家都爱喝下午茶”。", "大家都爱喝下午茶。");
        restores("””", "");
        restores("水开了。 ”", "水开了。");
    }

    #[test]
    fn lists_each_repair() {
        let repair = |written: &str, chosen: &str, kind| Undone {
            written: written.into(),
            chosen: chosen.into(),
            kind,
        };
        let expected = [
            repair("◇", "。后", DamageKind::Symbol),
            repair("桅", "危害", DamageKind::Character),
            repair("”", "“…”", DamageKind::Quote),
        ];
        assert_eq!(restore_text("一种虫◇因桅人畜，称为恶虫”。", "").unwrap().undone, expected);
    }
}
