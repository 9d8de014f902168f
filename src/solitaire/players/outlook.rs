//! How long a chain can be kept alive against a person who plays the idiom that first comes to mind.
//!
//! That is taken to be the commonest legal one. A depth-first search picks the program's answers,
//! and stops at the first line that lasts.

use crate::solitaire::graph::Move;
use crate::solitaire::position::Position;

/// The program considers so many of its commonest answers.
const ANSWERS_TRIED: usize = 6;
/// One search looks at no more of the person's moves than this.
const MOST_STEPS: usize = 200;

pub(super) struct Outlook<'a> {
    position: &'a Position<'a>,
    /// The moves imagined since the position.
    line: Vec<Move>,
    steps_left: usize,
}

impl<'a> Outlook<'a> {
    /// For how many turns, up to `turns`, both sides can move once `idiom` is played and gets `answer`.
    pub fn turns_after(position: &'a Position<'a>, idiom: Move, answer: Move, turns: u32) -> u32 {
        Self { position, line: vec![idiom], steps_left: MOST_STEPS }.after_person(answer, turns)
    }

    fn after_person(&mut self, played: Move, turns: u32) -> u32 {
        self.line.push(played);
        let position = self.position;
        let mut longest = 0;
        for answer in position.answers_to(played).take(ANSWERS_TRIED) {
            if !self.line.contains(&answer) {
                longest = longest.max(self.after_program(answer, turns));
            }
            if longest == turns || self.steps_left == 0 {
                break;
            }
        }
        self.line.pop();
        longest
    }

    fn after_program(&mut self, played: Move, turns: u32) -> u32 {
        self.line.push(played);
        self.steps_left = self.steps_left.saturating_sub(1);
        let commonest = self.position.answers_to(played).find(|answer| !self.line.contains(answer));
        let lasts = match commonest {
            None => 0,
            Some(_) if turns == 1 => 1,
            Some(answer) => 1 + self.after_person(answer, turns - 1),
        };
        self.line.pop();
        lasts
    }
}
