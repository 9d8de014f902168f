//! Gives each lone closing quote its opening one, or drops it where the place is not sure.
//!
//! A quote closes either a passage, which ends with its own full stop and began after a citation
//! or a verb of speaking, or a term, which is a few characters inside a sentence.

use super::citation::{cited_passage, starts_with_author};
use super::script::{CLOSING_QUOTE, COLON, OPENING_QUOTE, is_hanzi, is_inside};
use super::terms::{Closing, quoted_term};
use super::undone::{DamageKind, Undone};

const PASSAGE_ENDS: [char; 7] = ['。', '！', '？', '’', '…', '!', '?'];

/// Bare 说 and 道 are missing because they are also parts of words, as in 小说 and 知道.
const SPEAKING_VERBS: [&str; 11] =
    ["曰", "说道", "笑道", "问道", "答道", "叫道", "喊道", "骂道", "叹道", "回答说", "地说"];

/// 曰 also gives a thing's name. This is the longest, with its full stop.
const LONGEST_NAME: usize = 5;

/// The lost marks, with the byte at which they stood.
#[derive(Clone, Copy)]
enum Opening {
    Passage(usize),
    Term(usize),
}

/// The text with its quotes balanced, or `None` if no closing quote is alone.
pub(super) fn balance_quotes(text: &str, headword: &str, undone: &mut Vec<Undone>) -> Option<String> {
    if !text.contains(CLOSING_QUOTE) {
        return None;
    }
    let earlier_repairs = undone.len();
    let mut writer = Writer::new(headword, text.len());
    let mut copied = 0;
    for (at, _) in text.match_indices('”') {
        writer.push_words(&text[copied..at]);
        copied = at + CLOSING_QUOTE.len();
        undone.extend(writer.push_closing(&text[copied..]));
    }
    (undone.len() > earlier_repairs).then(|| writer.text + &text[copied..])
}

/// The balanced text so far. Offsets are bytes of it.
struct Writer<'a> {
    text: String,
    headword: &'a str,
    /// Opening quotes that the source has itself, and has not yet closed.
    unclosed: usize,
    /// Neither a passage nor a term may begin before these.
    passage_floor: usize,
    term_floor: usize,
    follows_term: bool,
}

impl<'a> Writer<'a> {
    fn new(headword: &'a str, length: usize) -> Self {
        let text = String::with_capacity(length + COLON.len() + OPENING_QUOTE.len());
        Self { text, headword, unclosed: 0, passage_floor: 0, term_floor: 0, follows_term: false }
    }

    fn push_words(&mut self, words: &str) {
        if words.contains(OPENING_QUOTE) {
            self.unclosed += words.matches(OPENING_QUOTE).count();
        }
        self.text.push_str(words);
    }

    fn push_closing(&mut self, after: &str) -> Option<Undone> {
        if self.unclosed > 0 {
            self.unclosed -= 1;
            self.text.push_str(CLOSING_QUOTE);
            self.passage_floor = self.text.len();
            self.term_floor = self.text.len();
            self.follows_term = false;
            return None;
        }
        let opening = self.find_opening(after);
        let chosen = self.write_pair(opening);
        self.follows_term = matches!(opening, Some(Opening::Term(_)));
        self.term_floor = self.text.len();
        if !self.is_nested(opening) {
            self.passage_floor = self.text.len();
        }
        Some(Undone { written: CLOSING_QUOTE.into(), chosen: chosen.into(), kind: DamageKind::Quote })
    }

    fn find_opening(&self, after: &str) -> Option<Opening> {
        let start_of = |quoted: &str| self.text.len() - quoted.len();
        if self.text.ends_with(PASSAGE_ENDS) {
            let passage = quoted_passage(&self.text[self.passage_floor..], self.headword)?;
            return Some(Opening::Passage(start_of(passage)));
        }
        let closing =
            Closing { before: &self.text[self.term_floor..], after, follows_term: self.follows_term };
        Some(Opening::Term(start_of(quoted_term(closing, self.headword)?)))
    }

    /// Writes both quotes or neither, and answers with the repair's description.
    fn write_pair(&mut self, opening: Option<Opening>) -> &'static str {
        let (at, marks, chosen) = match opening {
            Some(Opening::Passage(at)) => (at, "：“", "：“…”"),
            Some(Opening::Term(at)) => (at, OPENING_QUOTE, "“…”"),
            None => return "",
        };
        self.text.insert_str(at, marks);
        self.text.push_str(CLOSING_QUOTE);
        chosen
    }

    /// A quote inside a title or inside ‘ ’ ends nothing, so a passage may begin before it.
    fn is_nested(&self, opening: Option<Opening>) -> bool {
        let words = &self.text[self.passage_floor..];
        !matches!(opening, Some(Opening::Passage(_)))
            && (is_inside(words, '《', '》') || is_inside(words, '‘', '’'))
    }
}

/// The end of `text` that was quoted, if that is sure.
fn quoted_passage<'a>(text: &'a str, headword: &str) -> Option<&'a str> {
    let text = text.trim_start_matches(['。', '；', '，', ' ', '\u{3000}', '①', '②', '③']);
    let cited = &text[citation_start(text)..];
    cited_passage(cited, headword).or_else(|| spoken_passage(text))
}

/// Where the last sentence that is plainly a citation starts, or else the start of the text.
fn citation_start(text: &str) -> usize {
    let mut sentence_starts = text.rmatch_indices('。').map(|(at, stop)| at + stop.len());
    let is_citation = |&at: &usize| {
        let sentence = &text[at..];
        sentence.starts_with("语出") || sentence.starts_with("语本") || starts_with_author(sentence)
    };
    sentence_starts.find(is_citation).unwrap_or(0)
}

/// What follows the only verb of speaking. Inner quotes show that the outer one began earlier.
fn spoken_passage(text: &str) -> Option<&str> {
    let mut verb_ends =
        SPEAKING_VERBS.iter().flat_map(|verb| text.match_indices(verb)).map(|(at, verb)| at + verb.len());
    let (narration, speech) = text.split_at(verb_ends.next()?);
    let is_only_verb = verb_ends.next().is_none();
    let is_name = narration.ends_with("名曰")
        || narration.ends_with("号曰")
        || narration.ends_with('曰') && speech.chars().count() <= LONGEST_NAME && !speech.contains('～');
    // 地说 may go on as 地说明, and a cited book's passage holds its own speakers.
    let is_speech = !is_name
        && !speech.starts_with(['了', '着', '出', '明', '起', '话', '道', '完'])
        && (!narration.contains('》') || narration.ends_with("》曰"));
    let is_outermost =
        !narration.contains('‘') && speech.starts_with(|first| is_hanzi(first) || first == '～');
    (is_only_verb && is_speech && is_outermost).then_some(speech)
}
