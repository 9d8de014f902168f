//! Setting a quiz, and remembering its answers.

use derive_setters::Setters;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::database::Database;
use super::seed::seed_or_new;
use super::selection::IdiomSelection;
use crate::dictionary::audit::Origin;
use crate::dictionary::identity::simplified_form;
use crate::dictionary::tags::TagKind;
use crate::dictionary::transcribe::in_simplified;
use crate::dictionary::{Dictionary, Tier, builtin};
use crate::error::{Error, Problem, Result};
use crate::quiz::setter::{Setter, Subject};
pub use crate::quiz::tables::QuizRecord;
use crate::quiz::tables::{Attempt, Learner, now};
pub use crate::quiz::{Question, QuestionKind};
use crate::quiz::{Sense, Senses};
use crate::reading::Word;

/// A kind that none of so many idioms suits gives way to another, as long as there is one.
const IDIOMS_TRIED: usize = 40;

/// The terms for [`Database::quiz`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[setters(strip_option)]
#[non_exhaustive]
pub struct QuizRequest {
    /// They take turns. By default all six.
    pub kinds: Vec<QuestionKind>,
    /// How many questions, each on another idiom: up to 200, and by default 10.
    pub count: usize,
    /// Makes the quiz repeat, as long as the same idioms are due.
    pub seed: Option<u64>,
    /// What to ask about.
    #[serde(flatten)]
    pub selection: IdiomSelection,
    /// Starts with those of the selection that this learner has missed, and that are due again.
    pub review: bool,
    /// The learner's room. The file's owner needs none.
    #[setters(into)]
    pub room: Option<String>,
    /// Their name in it.
    #[setters(into)]
    pub name: Option<String>,
}

impl QuizRequest {
    /// The greatest `count`.
    pub const MOST_QUESTIONS: usize = 200;
}

impl Default for QuizRequest {
    fn default() -> Self {
        let (kinds, selection) = Default::default();
        Self { kinds, count: 10, seed: None, selection, review: false, room: None, name: None }
    }
}

/// Questions that each have exactly one right choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Quiz {
    /// As many as were asked for.
    pub questions: Vec<Question>,
    /// It gives this quiz again.
    pub seed: u64,
}

/// An answer for [`Database::quiz_answer`] to remember.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Setters)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[setters(strip_option, into)]
#[non_exhaustive]
pub struct AnswerRequest {
    /// The question's `word`.
    #[setters(skip)]
    pub word: String,
    /// Its `kind`.
    #[setters(skip)]
    pub kind: QuestionKind,
    /// Whether the right choice was taken.
    #[setters(skip)]
    pub correct: bool,
    /// The learner's room. The file's owner needs none.
    pub room: Option<String>,
    /// Their name in it, which a right answer scores for.
    pub name: Option<String>,
    /// Any text. An answer that is sent again with the same is recorded once.
    pub attempt: Option<String>,
}

impl AnswerRequest {
    /// For this choice.
    pub fn new(question: &Question, choice: &str) -> Self {
        let (word, kind, correct) = (question.word.to_string(), question.kind, choice == question.answer);
        Self { word, kind, correct, room: None, name: None, attempt: None }
    }
}

/// A learner.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct LearnerRequest {
    /// Their room. The file's owner needs none.
    pub room: Option<String>,
    /// Their name in it.
    pub name: Option<String>,
}

impl Database {
    /// Sets a quiz. If the selection has too few idioms that suit its kinds, it fails as `too-few`.
    pub fn quiz(&self, request: &QuizRequest) -> Result<Quiz> {
        if !(1..=QuizRequest::MOST_QUESTIONS).contains(&request.count) {
            let reason = format!("a quiz has 1 to {} questions", QuizRequest::MOST_QUESTIONS);
            return Err(Error::invalid_request("count", reason));
        }
        let seed = seed_or_new(request.seed);
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mut words = self.drawn(&request.selection, Tier::Everyday, &mut random)?.words;
        let record =
            request.review.then(|| self.quiz_record(request.room.as_deref(), request.name.as_deref()));
        let due = record.transpose()?.map(|record| record.due).unwrap_or_default();
        let mut due_words = Vec::from_iter(words.extract_if(.., |word| due.contains(word)));
        due_words.sort_by_key(|word| due.iter().position(|other| other == word));
        let mut kinds = Vec::from_iter(QuestionKind::VARIANTS.iter().copied());
        kinds.retain(|kind| request.kinds.is_empty() || request.kinds.contains(kind));
        kinds.shuffle(&mut random);
        let questions = self.read_dictionary(|dictionary, snapshot| {
            let senses = snapshot.senses(dictionary)?;
            let is_stored =
                |word: Word| dictionary.stored_form(&word).map_or(true, |stored| stored.is_some());
            let is_listed = |word: &str| {
                builtin::is_listed(word) || builtin::is_phrase(word) || word.parse().is_ok_and(is_stored)
            };
            let setter = Setter {
                senses: &senses,
                is_listed: &is_listed,
                language: self.language,
                random: random.clone(),
            };
            let mut paper = Drafting {
                dictionary,
                setter,
                kinds: kinds.clone(),
                questions: Vec::new(),
                passed_over: FxHashSet::default(),
            };
            for word in &due_words {
                paper.fill(std::slice::from_ref(word), request.count)?;
            }
            paper.questions.iter_mut().for_each(|question| question.review = true);
            paper.fill(&words, request.count)?;
            Ok(paper.questions)
        })?;
        if questions.len() < request.count {
            return Err(Problem::TooFew { wanted: request.count, most: questions.len() }.into());
        }
        Ok(Quiz { questions, seed })
    }

    /// Remembers an answer. An idiom that is missed comes back in later quizzes, by spaced repetition.
    pub fn quiz_answer(&self, request: &AnswerRequest) -> Result<QuizRecord> {
        let learner = self.learner(request.room.as_deref(), request.name.as_deref())?;
        let word: Word = request.word.parse()?;
        let stored = self.read_dictionary(|dictionary, _| dictionary.stored_form(&word))?;
        let word = stored.ok_or_else(|| self.unknown_word(&word))?;
        let attempt = Attempt {
            word: &word,
            kind: request.kind,
            is_correct: request.correct,
            mark: request.attempt.as_deref(),
        };
        self.write_games(|store| {
            let now = now(store)?;
            store.write(|| learner.note(store, &attempt, now).and_then(|()| learner.record(store, now)))
        })
    }

    /// How a learner stands, and what is due.
    pub fn quiz_record(&self, room: Option<&str>, name: Option<&str>) -> Result<QuizRecord> {
        let learner = self.learner(room, name)?;
        self.read_games(|store| learner.record(store, now(store)?))
    }

    pub(super) fn learner(&self, room: Option<&str>, name: Option<&str>) -> Result<Learner> {
        Ok(Learner { room: self.room_or_own(room)?, name: name.map(str::parse).transpose()? })
    }
}

/// A quiz that is being set.
struct Drafting<'a> {
    dictionary: &'a Dictionary<'a>,
    setter: Setter<'a>,
    /// The one whose turn it is comes first.
    kinds: Vec<QuestionKind>,
    questions: Vec<Question>,
    /// Each idiom with a kind that it is not to be tried for again.
    passed_over: FxHashSet<(Word, QuestionKind)>,
}

impl Drafting<'_> {
    /// Adds questions on these idioms, until there are `count` or no idiom suits any kind.
    fn fill(&mut self, words: &[Word], count: usize) -> Result<()> {
        let turns = |kinds: &[QuestionKind]| {
            Vec::from_iter(
                [IDIOMS_TRIED, usize::MAX]
                    .into_iter()
                    .flat_map(|most| kinds.iter().map(move |kind| (*kind, most))),
            )
        };
        while self.questions.len() < count {
            let mut tries = turns(&self.kinds).into_iter();
            let Some(question) =
                tries.find_map(|(kind, most)| self.first_suitable(words, kind, most).transpose())
            else {
                break;
            };
            let question = question?;
            self.passed_over.extend(self.kinds.iter().map(|kind| (question.word.clone(), *kind)));
            self.kinds.sort_by_key(|kind| *kind == question.kind);
            self.questions.push(question);
        }
        Ok(())
    }

    fn first_suitable(
        &mut self,
        words: &[Word],
        kind: QuestionKind,
        most: usize,
    ) -> Result<Option<Question>> {
        for word in words.iter().filter(|word| self.passed_over.insert(((*word).clone(), kind))).take(most) {
            self.dictionary.store.watch().cancel.check()?;
            let subject = subject(self.dictionary, self.setter.senses, word)?;
            if let Some(question) = subject.and_then(|subject| self.setter.question(kind, &subject)) {
                return Ok(Some(question));
            }
        }
        Ok(None)
    }
}

/// What the dictionary says of the idiom, with the relations that other built-in entries state.
fn subject(dictionary: &Dictionary<'_>, senses: &Senses, word: &Word) -> Result<Option<Subject>> {
    let Some(entry) = dictionary.entry(word)?.filter(|entry| entry.word.len() == entry.pinyin.0.len()) else {
        return Ok(None);
    };
    let (tags, word) = (dictionary.tags(word)?, simplified_form(word));
    let related = |kind, of_built_in: fn(&Sense) -> &Vec<Word>| {
        let built_in = senses.of(&word).into_iter().flat_map(of_built_in).cloned();
        tags.words(kind).iter().map(simplified_form).chain(built_in).collect()
    };
    let texts =
        |texts: [Option<String>; 2]| Vec::from_iter(texts.iter().flatten().map(|text| in_simplified(text)));
    let meanings = texts([entry.explanation, entry.plain_meaning]);
    let sense = Sense {
        tier: entry.tier,
        meaning: meanings.concat(),
        english: entry.english.unwrap_or_default(),
        sentiment: entry.sentiment,
        themes: tags.values(TagKind::Theme),
        similar: related(TagKind::Similar, |sense| &sense.similar),
        opposite: related(TagKind::Opposite, |sense| &sense.opposite),
        word: word.clone(),
    };
    Ok(Some(Subject {
        stored: entry.word,
        sense,
        reading: entry.pinyin.0,
        is_reading_sure: entry.origin != Origin::Derived,
        meanings,
        examples: texts([entry.plain_example, entry.example]),
    }))
}
