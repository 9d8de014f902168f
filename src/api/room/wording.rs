//! How games, rounds, questions and scores read in a chat.

use super::quiz::{OpenQuestion, Settlement};
use crate::api::database::Database;
use crate::api::quiz::Question;
use crate::api::solitaire::{Game, Seat};
use crate::api::wordle::{HostedRound, Mark, MarkedGuess, Tile};
use crate::error::{Error, Result};
use crate::language::phrase;
use crate::room::tables::Score;

const SCORES_SHOWN: usize = 10;

fn lines(lines: impl IntoIterator<Item = Option<String>>) -> String {
    Vec::from_iter(lines.into_iter().flatten().filter(|line| !line.is_empty())).join("\n")
}

impl OpenQuestion {
    pub(crate) fn worded(&self) -> String {
        let Self { number, count, instruction, prompt, choices } = self;
        let choices =
            Question::LETTERS.iter().zip(choices).map(|(letter, choice)| format!("{letter}. {choice}"));
        lines(
            [format!("{number}/{count} {instruction}"), prompt.clone()].into_iter().chain(choices).map(Some),
        )
    }
}

impl Database {
    pub(super) fn worded_refusal(&self, error: Error) -> String {
        let error = error.in_language(self.language);
        self.in_script(&lines([Some(error.to_string()), error.hint().map(str::to_owned)]))
    }

    pub(super) fn worded_game(&self, game: &Game) -> Result<String> {
        let (word, count) = (&game.chain[game.chain.len() - 1], game.chain.len());
        Ok(self.in_script(&self.language.say(match game.winner {
            Some(side) if game.players[side as usize] == Seat::Manual => {
                phrase!("chat.you-won", word = word, count = count)
            }
            Some(_) => phrase!("chat.i-won", word = word, count = count),
            None => phrase!(
                "chat.your-turn",
                word = word,
                pinyin = self.gloss(word.as_str())?.pinyin,
                next = game.turn.next_written
            ),
        })))
    }

    /// With the marks of the guesses `shown`, as long as it is open.
    pub(super) fn worded_round(&self, round: &HostedRound, shown: &[MarkedGuess]) -> String {
        let say = |phrase| Some(self.language.say(phrase));
        let tile = |tile: &Tile| {
            let parts = tile
                .parts
                .iter()
                .map(|part| format!("{}{}", part.text, part.mark.unwrap_or(Mark::Absent).square()));
            Vec::from_iter(parts).join(" ")
        };
        let boards = shown.iter().map(|guess| Vec::from_iter(guess.tiles.iter().map(tile)).join("\n"));
        self.in_script(&match &round.answer {
            Some(word) => lines([
                say(if round.solved {
                    phrase!("wordle.solved", word = word)
                } else {
                    phrase!("wordle.answer-was", word = word)
                }),
                round.explanation.clone(),
                round.share.clone().filter(|_| round.daily.is_some()),
            ]),
            None if round.guesses.is_empty() => {
                lines([round.daily.clone(), say(phrase!("chat.round-begun", tries = round.tries))])
            }
            None => lines([
                Some(Vec::from_iter(boards).join("\n\n")),
                say(phrase!("round.repeated")).filter(|_| round.repeated),
                say(phrase!("round.tries-left", tries = round.tries_left)),
            ]),
        })
    }

    pub(super) fn worded_settlement(
        &self,
        settled: &Settlement,
        room: &str,
        name: Option<&str>,
    ) -> Result<String> {
        let verdict =
            self.language.say(if settled.correct { phrase!("quiz.right") } else { phrase!("quiz.wrong") });
        let next = match &settled.next {
            Some(next) => next.worded(),
            None => format!(
                "{}\n{}",
                self.language.say(phrase!("chat.quiz-over")),
                self.worded_scores(&self.room(room)?.scores)
            ),
        };
        let name = name.map(|name| format!("{name} ")).unwrap_or_default();
        Ok(format!("{name}{verdict}{}\n\n{next}", self.worded_answer(&settled.question)))
    }

    pub(super) fn worded_end_of_quiz(&self, open: &Question) -> String {
        format!("{}\n\n{}", self.worded_answer(open), self.language.say(phrase!("chat.quiz-over")))
    }

    fn worded_answer(&self, question: &Question) -> String {
        let gloss = self.gloss(question.word.as_str()).ok();
        lines([
            Some(self.language.say(phrase!(
                "quiz.answer-is",
                letter = question.answer_letter(),
                answer = question.answer
            ))),
            gloss.as_ref().map(|gloss| format!("{}  {}", self.in_script(gloss.word.as_str()), gloss.pinyin)),
            gloss.and_then(|gloss| gloss.explanation),
        ])
    }

    pub(super) fn worded_scores(&self, scores: &[Score]) -> String {
        let line = |score: &Score| {
            let rank = 1 + scores.partition_point(|other| other.points > score.points);
            Some(self.language.say(phrase!(
                "chat.score",
                rank = rank,
                name = score.name,
                points = score.points
            )))
        };
        if scores.is_empty() {
            self.language.say(phrase!("chat.no-scores"))
        } else {
            lines(scores.iter().take(SCORES_SHOWN).map(line))
        }
    }
}
