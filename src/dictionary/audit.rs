//! Checks a source's reading syllable by syllable, and repairs it from evidence.
//!
//! The *source* is the pinyin that came with a word. The *evidence* is how the built-in idioms read
//! each character, and a *ruling* is a model-labelled decision on one word.
//!
//! A syllable that the character can have is kept, however rare. Only a ruling may replace one,
//! and only where the source repeats what the built-in list says.

use std::cmp::Reverse;

pub use super::finding::{Finding, FindingKind, Origin};
use super::identity::simplified_form;
use super::{builtin, evidence};
use crate::error::{Error, Problem, Result, quoted};
use crate::reading::{
    Reading, Spelling, Syllable, Tone, Word, dictionary_tone, known_readings, spellings, split_by_characters,
};

#[derive(Clone, Debug)]
pub(crate) struct Audited {
    pub reading: Reading,
    pub origin: Origin,
    pub findings: Vec<Finding>,
}

impl Audited {
    pub fn trusted(reading: Reading, origin: Origin) -> Self {
        Self { reading, origin, findings: Vec::new() }
    }

    pub fn is_repaired(&self) -> bool {
        self.findings.iter().any(|finding| finding.kind.is_repair())
    }

    /// Replaces the whole of a source's reading.
    pub fn replacing(mut self, source: &str, kind: FindingKind, reason: String) -> Self {
        self.findings = vec![Finding {
            position: 0,
            kind,
            written: source.to_owned(),
            chosen: self.reading.to_string(),
            reason,
        }];
        self
    }
}

/// The reading of a word that comes without one.
pub(crate) fn derive_reading(word: &Word) -> Result<Reading> {
    Ok(audit(word, None)?.reading)
}

/// A word has the same reading in either script, and the evidence is in the simplified one.
pub(crate) fn audit(word: &Word, source: Option<&str>) -> Result<Audited> {
    let mut simplified = simplified_form(word);
    if let Some(source) = source.filter(|_| simplified != *word && !builtin::is_listed(simplified.as_str())) {
        simplified = keeping_characters_read(word, &simplified, source);
    }
    let mut audited = audit_simplified(&simplified, source)?;
    if audited.origin == Origin::Derived && simplified != *word {
        audited.reading = word.chars().zip(audited.reading.iter().copied()).map(as_written).collect();
    }
    Ok(audited)
}

/// 著 becomes 着 in most words, but not where it is read zhù.
fn keeping_characters_read(word: &Word, simplified: &Word, source: &str) -> Word {
    let written = split_by_characters(source, word);
    let choose = |(place, (original, simplified))| {
        let is_read_so = |character| {
            let syllable = written.get(place).and_then(Spelling::syllable);
            known_readings(character).any(|known| Some(known) == syllable)
                && syllable.is_some_and(|syllable| evidence::uses(character, syllable) > 0)
        };
        if is_read_so(original) && !is_read_so(simplified) { original } else { simplified }
    };
    let mixed: String = word.chars().zip(simplified.chars()).enumerate().map(choose).collect();
    mixed.parse().unwrap_or_else(|_| simplified.clone())
}

/// A traditional character can say more than its simplified form: 髮 is the 发 that is read fà.
fn as_written((character, derived): (char, Syllable)) -> Syllable {
    let can_be_read_so = known_readings(character).any(|known| known == derived);
    if can_be_read_so { derived } else { known_readings(character).next().unwrap_or(derived) }
}

fn audit_simplified(word: &Word, source: Option<&str>) -> Result<Audited> {
    let Some(source) = source else { return expected(word, "") };
    let mut written = split_by_characters(source, word);
    if written.len() != word.len() {
        let reason = format!("{} syllables for {} characters", written.len(), word.len());
        let replaced = expected(word, source)?.replacing(source, FindingKind::Miscounted, reason);
        return Ok(Audited { origin: Origin::Repaired, ..replaced });
    }
    let case =
        Case { word, source, characters: word.chars().collect(), ruling: builtin::ruling(word.as_str()) };
    if is_toneless(&written) {
        case.give_tones(&mut written);
    }
    let mut syllables = Vec::with_capacity(written.len());
    let mut findings = Vec::new();
    for (place, spelling) in written.iter().enumerate() {
        match case.judge(place, spelling)? {
            Judgement::Plain(syllable) => syllables.push(syllable),
            Judgement::Noted { kind, chosen, reason } => {
                syllables.push(chosen);
                findings.push(Finding {
                    position: place + 1,
                    kind,
                    written: spelling.text.clone(),
                    chosen: chosen.marked().to_owned(),
                    reason,
                });
            }
        }
    }
    let reading = Reading::from_iter(syllables);
    let mut audited = Audited { reading, origin: Origin::Source, findings };
    if audited.is_repaired() {
        audited.origin = if case.ruling.is_some() { Origin::Ruling } else { Origin::Repaired };
    }
    Ok(audited)
}

/// Pinyin with no tone anywhere leaves the tones open; it does not make them all neutral.
pub(crate) fn is_toneless(written: &[Spelling]) -> bool {
    written.iter().all(|spelling| spelling.tone.is_none())
}

/// Pinyin that a person typed, taken as it is. If it has no tones at all, its sounds get their known ones.
pub(crate) fn typed_reading(word: &Word, pinyin: &str) -> Result<Reading> {
    let as_written = Reading::of(word, pinyin)?;
    if !is_toneless(&split_by_characters(pinyin, word)) {
        return Ok(as_written);
    }
    let has_these_sounds = |known: &Reading| {
        known.iter().zip(as_written.iter()).all(|(known, written)| known.sound == written.sound)
    };
    audit(word, Some(pinyin)).ok().map(|audited| audited.reading).filter(has_these_sounds).ok_or_else(|| {
        let reason = format!("no tones are known for {word} read as {}", quoted(pinyin));
        Error::invalid_request("pinyin", reason).with_hint("write the tones, as in ma3 or mǎ; 5 is neutral")
    })
}

/// The reading that miti would give the word if it had not seen `source`.
fn expected(word: &Word, source: &str) -> Result<Audited> {
    if let Some(ruling) = builtin::ruling(word.as_str()) {
        return Ok(Audited::trusted(ruling.reading.clone(), Origin::Ruling));
    }
    if let Some(built_in) = builtin::source_reading(word).filter(|built_in| *built_in != source) {
        return Ok(Audited::trusted(audit_simplified(word, Some(built_in))?.reading, Origin::Builtin));
    }
    let characters: Vec<char> = word.chars().collect();
    let syllables = (0..characters.len()).map(|place| {
        evidence::likeliest(&characters, place).ok_or_else(|| unreadable(word, characters[place]))
    });
    Ok(Audited::trusted(syllables.collect::<Result<_>>()?, Origin::Derived))
}

fn unreadable(word: &Word, character: char) -> Error {
    Problem::UnreadableCharacter { word: word.to_string(), character }.into()
}

/// What becomes of one written syllable.
enum Judgement {
    /// It stands, with nothing to say.
    Plain(Syllable),
    Noted {
        kind: FindingKind,
        chosen: Syllable,
        reason: String,
    },
}

/// A word under audit.
struct Case<'a> {
    word: &'a Word,
    source: &'a str,
    characters: Vec<char>,
    ruling: Option<&'static builtin::Ruling>,
}

impl Case<'_> {
    /// Toneless pinyin chooses the sounds. Each takes the tone that the word is known to have, or
    /// else the one that the character most often has with that sound.
    fn give_tones(&self, written: &mut [Spelling]) {
        let usual = expected(self.word, self.source).ok().map(|usual| usual.reading);
        for (place, spelling) in written.iter_mut().enumerate() {
            let character = self.characters[place];
            let mut known: Vec<Syllable> = known_readings(character).collect();
            known.sort_by_key(|syllable| Reverse(evidence::uses(character, *syllable)));
            let mut likeliest_first = usual.iter().map(|usual| usual[place]).chain(known);
            let same_sound = likeliest_first.find(|syllable| syllable.sound.as_str() == spelling.letters);
            spelling.tone =
                same_sound.or_else(|| self.nearest(place, spelling).ok()).map(|syllable| syllable.tone);
        }
    }

    fn judge(&self, place: usize, written: &Spelling) -> Result<Judgement> {
        let is_no_fault = |kind: &FindingKind| {
            matches!(kind, FindingKind::WrongTone | FindingKind::Unusual)
                && self.is_meant_neutral(place, written)
        };
        let suspicion = self.suspicion(self.characters[place], written).filter(|kind| !is_no_fault(kind));
        match self.judge_by_ruling(place, written, suspicion) {
            Some(judgement) => Ok(judgement),
            None => self.judge_by_evidence(place, written, suspicion),
        }
    }

    /// `None` if the word has no ruling, or its ruling has nothing to add at this place.
    ///
    /// A ruling corrects the built-in list. Another source that differs from both, with a syllable
    /// that the character can have, may know better, and is left alone.
    fn judge_by_ruling(
        &self,
        place: usize,
        written: &Spelling,
        suspicion: Option<FindingKind>,
    ) -> Option<Judgement> {
        let ruling = self.ruling?;
        let ruled = ruling.reading[place];
        let kind = if written.syllable() == Some(ruled) {
            match suspicion {
                None | Some(FindingKind::MisplacedMark) => return None,
                Some(_) => FindingKind::Confirmed,
            }
        } else {
            match suspicion {
                None | Some(FindingKind::Unusual) if self.repeats_built_in(place, written) => {
                    FindingKind::WrongHere
                }
                None | Some(FindingKind::Unusual | FindingKind::ToneChange) => return None,
                Some(fault) => fault,
            }
        };
        Some(Judgement::Noted { kind, chosen: ruled, reason: format!("model-labelled: {}", ruling.reason) })
    }

    /// Keeps a syllable that the character can have, and replaces any other with the nearest that it can.
    fn judge_by_evidence(
        &self,
        place: usize,
        written: &Spelling,
        suspicion: Option<FindingKind>,
    ) -> Result<Judgement> {
        let character = self.characters[place];
        let noted = |kind, chosen, reason| Ok(Judgement::Noted { kind, chosen, reason });
        match (suspicion, written.syllable()) {
            (None, Some(syllable)) => Ok(Judgement::Plain(syllable)),
            (Some(kind @ FindingKind::MisplacedMark), Some(syllable)) => {
                noted(kind, syllable, "the mark belongs on another vowel".to_owned())
            }
            (Some(kind @ FindingKind::ToneChange), Some(syllable)) => {
                noted(kind, dictionary_tone(character, syllable), "the dictionary tone is stored".to_owned())
            }
            (Some(kind @ FindingKind::Unusual), Some(syllable)) => {
                noted(kind, syllable, format!("no other built-in idiom reads {character} so"))
            }
            (fault, _) => {
                let chosen = self.nearest(place, written)?;
                let uses = evidence::uses(character, chosen);
                let all = evidence::all_uses(character);
                let reason = format!(
                    "the nearest reading of {character}, which the built-in \
                     idioms give it {uses} times in {all}"
                );
                noted(fault.unwrap_or(FindingKind::NotASyllable), chosen, reason)
            }
        }
    }

    /// Whether a syllable is neutral on purpose, and has not merely lost its mark, as xinhua's mostly have.
    ///
    /// Tables of readings list few neutral tones, so only a built-in idiom is known well enough to doubt one.
    fn is_meant_neutral(&self, place: usize, written: &Spelling) -> bool {
        let [.., previous, character] = self.characters[..=place] else { return false };
        match written.tone {
            Some(tone) => tone == Tone::Neutral,
            None if self.repeats_built_in(place, written) => false,
            None => {
                !builtin::is_listed(self.word.as_str())
                    || previous == character
                    || character == '儿'
                    || builtin::may_be_neutral(previous, character)
            }
        }
    }

    /// What looks wrong with a syllable for this character, whatever the rest of the word.
    fn suspicion(&self, character: char, written: &Spelling) -> Option<FindingKind> {
        let Some(syllable) = written.syllable() else { return Some(FindingKind::NotASyllable) };
        if dictionary_tone(character, syllable) != syllable {
            return Some(FindingKind::ToneChange);
        }
        let uses = evidence::uses(character, syllable);
        let known = || known_readings(character);
        // A character with no known reading at all may be read in any way.
        if uses == 0 && known().next().is_some() && known().all(|known| known != syllable) {
            let sound_is_known = known().any(|known| known.sound == syllable.sound);
            return Some(if sound_is_known { FindingKind::WrongTone } else { FindingKind::WrongSound });
        }
        if written.mark_is_misplaced {
            return Some(FindingKind::MisplacedMark);
        }
        self.is_unusual(character, uses).then_some(FindingKind::Unusual)
    }

    /// Whether other built-in idioms have the character, and none gives it a reading of so many `uses`.
    fn is_unusual(&self, character: char, uses: u32) -> bool {
        /// More uses than this are taken to come from several idioms.
        const MOST_USES: u32 = 2;
        uses <= MOST_USES && uses <= self.own_uses(character) && evidence::all_uses(character) > uses
    }

    /// A built-in idiom is part of the evidence, and must not vouch for itself.
    fn own_uses(&self, character: char) -> u32 {
        if builtin::source_reading(self.word).is_none() {
            return 0;
        }
        self.characters.iter().filter(|other| **other == character).count() as u32
    }

    fn repeats_built_in(&self, place: usize, written: &Spelling) -> bool {
        let built_in = builtin::source_reading(self.word).and_then(|pinyin| spellings(pinyin).nth(place));
        built_in.is_some_and(|built_in| built_in.syllable() == written.syllable())
    }

    /// The character's reading that is closest to what was written, weighed against how likely it is.
    ///
    /// Being the expected reading makes up for a different tone, but not for a different letter.
    /// A reading that no idiom uses has to be closer by more than a letter to win.
    fn nearest(&self, place: usize, written: &Spelling) -> Result<Syllable> {
        const OTHER_TONE_COST: usize = 1;
        const UNEXPECTED_COST: usize = 2;
        const LETTER_COST: usize = 3;
        const UNHEARD_COST: usize = 4;
        /// Far more than a syllable has; it bounds the work on junk.
        const LETTERS_COMPARED: usize = 16;

        let character = self.characters[place];
        let expected = expected(self.word, self.source).ok().map(|expected| expected.reading[place]);
        let letters: String = written.letters.chars().take(LETTERS_COMPARED).collect();
        let cost = |syllable: &Syllable| {
            let mut cost = LETTER_COST * strsim::levenshtein(&letters, syllable.sound.as_str());
            if written.tone.is_some_and(|tone| tone != syllable.tone) {
                cost += OTHER_TONE_COST;
            }
            if Some(*syllable) != expected {
                cost += UNEXPECTED_COST;
                if evidence::uses(character, *syllable) == 0 {
                    cost += UNHEARD_COST;
                }
            }
            cost
        };
        known_readings(character).min_by_key(cost).ok_or_else(|| unreadable(self.word, character))
    }
}

#[cfg(test)]
mod tests {
    use super::FindingKind::*;
    use super::*;

    fn audited(word: &str, source: Option<&str>) -> Audited {
        audit(&word.parse().unwrap(), source).unwrap()
    }

    fn chosen_reading(word: &str, source: Option<&str>) -> String {
        audited(word, source).reading.to_string()
    }

    #[test]
    fn faults_in_words_that_are_not_built_in_are_repaired_and_named() {
        for (word, source, right, kinds) in [
            ("关灯", "guēn dēng", "guān dēng", &[NotASyllable][..]),
            ("关灯", "guān dé", "guān dēng", &[WrongSound]),
            ("关灯", "guǎn dēng", "guān dēng", &[WrongTone]),
            ("关灯", "guān", "guān dēng", &[Miscounted]),
            ("变天", "bìan tiān", "biàn tiān", &[MisplacedMark]),
            ("不一定", "bú yí dìng", "bù yī dìng", &[ToneChange, ToneChange]),
            ("得到", "de dao", "dé dào", &[]),
            ("银行", "YIN2 ha\u{301}ng", "yín háng", &[]),
        ] {
            let audited = audited(word, Some(source));
            let found: Vec<FindingKind> = audited.findings.iter().map(|finding| finding.kind).collect();
            assert_eq!(audited.reading.to_string(), right, "{source}");
            assert_eq!(found, kinds, "{source}");
        }
    }

    #[test]
    fn a_missing_reading_follows_the_neighbours() {
        assert_eq!(chosen_reading("告老还乡", None), "gào lǎo huán xiāng");
        assert_eq!(chosen_reading("想还乡", None), "xiǎng huán xiāng");
    }

    #[test]
    fn auditing_a_chosen_reading_changes_nothing() {
        assert!(builtin::source_readings().next().is_some());
        for (word, source) in builtin::source_readings() {
            let chosen = chosen_reading(word, Some(source));
            assert_eq!(chosen.split(' ').count(), word.chars().count());
            assert_eq!(chosen_reading(word, Some(&chosen)), chosen, "{word}");
        }
    }
}
