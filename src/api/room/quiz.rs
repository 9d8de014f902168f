//! A quiz that a room plays together. The first answer settles each question.

use serde::{Deserialize, Serialize};

use crate::api::database::Database;
use crate::api::quiz::{Question, QuizRequest};
use crate::error::{Error, Problem, Result};
use crate::quiz::tables::{Attempt, now};
use crate::room::Room;
use crate::room::tables::{Activity, activity, set_activity};
use crate::store::Store;

/// As it is stored.
#[derive(Serialize, Deserialize)]
pub(super) struct RoomQuiz {
    questions: Vec<Question>,
    settled: usize,
}

/// A question without its answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OpenQuestion {
    /// Its place in the quiz, from 1.
    pub number: usize,
    /// How many questions the quiz has.
    pub count: usize,
    /// What to do.
    pub instruction: String,
    /// What it is about.
    pub prompt: String,
    /// Four of them.
    pub choices: Vec<String>,
}

/// What came of an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Settlement {
    /// Whether it was right.
    pub correct: bool,
    /// The question, with its answer.
    pub question: Question,
    /// Null after the last.
    pub next: Option<OpenQuestion>,
}

impl RoomQuiz {
    pub fn read(json: &str) -> Result<Self> {
        serde_json::from_str(json).map_err(Error::damaged_data)
    }

    pub fn open_question(&self) -> Option<OpenQuestion> {
        let Question { instruction, prompt, choices, .. } = self.questions.get(self.settled)?.clone();
        Some(OpenQuestion {
            number: self.settled + 1,
            count: self.questions.len(),
            instruction,
            prompt,
            choices,
        })
    }

    fn of(store: &Store, room: &Room) -> Result<Self> {
        let Some(Activity::Quiz(json)) = activity(store, room)? else {
            return Err(Problem::NoQuestion.into());
        };
        Self::read(&json)
    }

    fn save(&self, store: &Store, room: &Room) -> Result<()> {
        set_activity(store, room, &Activity::Quiz(serde_json::to_string(self)?))
    }
}

impl Database {
    /// Opens a quiz in the request's room, and gives its first question.
    pub fn room_quiz(&self, request: &QuizRequest) -> Result<OpenQuestion> {
        let room = self.room_or_own(request.room.as_deref())?;
        let quiz = RoomQuiz { questions: self.quiz(request)?.questions, settled: 0 };
        self.write_games(|store| store.write(|| quiz.save(store, &room)))?;
        Ok(quiz.open_question().ok_or(Problem::NoQuestion)?)
    }

    /// Settles a room's open question. A right answer scores for `name`, and a wrong one is remembered for them.
    pub fn room_answer(&self, label: &str, choice: &str, name: Option<&str>) -> Result<Settlement> {
        let learner = self.learner(Some(label), name)?;
        self.write_games(|store| {
            store.write(|| {
                let mut quiz = RoomQuiz::of(store, &learner.room)?;
                let question = quiz.questions.get(quiz.settled).ok_or(Problem::NoQuestion)?.clone();
                let no_choice = || Error::invalid_request("choice", "a choice is A, B, C or D");
                let correct = question.choice_meant_by(choice).ok_or_else(no_choice)? == question.answer;
                learner.note(
                    store,
                    &Attempt { word: &question.word, kind: question.kind, is_correct: correct, mark: None },
                    now(store)?,
                )?;
                quiz.settled += 1;
                quiz.save(store, &learner.room)?;
                Ok(Settlement { correct, question, next: quiz.open_question() })
            })
        })
    }

    /// Ends the room's quiz, and gives the question that was open.
    pub(super) fn end_quiz(&self, label: &str) -> Result<Question> {
        let room = self.room_labelled(label)?;
        self.write_games(|store| {
            store.write(|| {
                let mut quiz = RoomQuiz::of(store, &room)?;
                let open = quiz
                    .questions
                    .drain(quiz.settled.min(quiz.questions.len())..)
                    .next()
                    .ok_or(Problem::NoQuestion)?;
                quiz.save(store, &room).map(|()| open)
            })
        })
    }
}
