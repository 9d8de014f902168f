//! A game so far, and the rules for adding to it.

use super::graph::{Graph, Move};
use super::network::{ArcId, NodeId, Unplayed};
use crate::dictionary::Tier;
use crate::error::Problem;
use crate::reading::Word;

#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub(crate) enum IllegalMove {
    #[display("{_0} is not in the dictionary")]
    Unknown(Word),
    /// The idiom is listed, but may not be played here.
    #[display("{_0}")]
    Refused(Problem),
}

#[derive(Clone, Debug)]
pub(crate) struct Position<'a> {
    pub graph: &'a Graph,
    pub(super) unplayed: Unplayed<'a>,
    history: Vec<Move>,
    is_played: Vec<bool>,
    /// Rarer idioms are out of the game.
    rarest: Tier,
}

impl<'a> Position<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            unplayed: Unplayed::all(&graph.network),
            history: Vec::new(),
            is_played: vec![false; graph.moves().len()],
            rarest: Tier::Rare,
        }
    }

    /// Takes the idioms of any rarer tier out of the rest of the game, for both sides.
    pub fn within(mut self, tier: Option<Tier>) -> Self {
        let Some(tier) = tier.filter(|tier| *tier < self.rarest) else { return self };
        for idiom in self.graph.moves() {
            if self.graph.edge(idiom).tier > tier && self.is_left(idiom) {
                self.unplayed.take(self.graph.arc_of(idiom));
            }
        }
        Self { rarest: tier, ..self }
    }

    fn is_left(&self, idiom: Move) -> bool {
        !self.is_played[idiom.index()] && self.graph.edge(idiom).tier <= self.rarest
    }

    /// Plays the word, or says why not and stays as it is.
    pub fn play(&mut self, word: &Word) -> Result<Move, IllegalMove> {
        let idiom = self.graph.find(word).ok_or_else(|| IllegalMove::Unknown(word.clone()))?;
        if let Some(problem) = self.objection_to(idiom) {
            return Err(IllegalMove::Refused(problem));
        }
        self.push(idiom);
        Ok(idiom)
    }

    fn objection_to(&self, idiom: Move) -> Option<Problem> {
        let edge = self.graph.edge(idiom);
        if self.is_played[idiom.index()] {
            return Some(Problem::AlreadyPlayed { word: edge.word.to_string() });
        }
        if edge.tier > self.rarest {
            let word = edge.word.to_string();
            return Some(Problem::TooRare { word, tier: edge.tier.into(), rarest: self.rarest.into() });
        }
        let previous = self.graph.edge(*self.history.last()?);
        (previous.tail != edge.head).then(|| Problem::WrongLink {
            word: edge.word.to_string(),
            starts: edge.head.clone(),
            previous: previous.word.to_string(),
            needed: previous.tail.clone(),
        })
    }

    /// The position of a saved game. Its moves were legal when they were made, and they stand even
    /// if the dictionary has since changed a reading or lost a word. Only the last must be listed.
    pub fn of_saved_game(graph: &'a Graph, words: &[Word]) -> Result<Self, IllegalMove> {
        let mut position = Self::new(graph);
        let Some((last, earlier)) = words.split_last() else { return Ok(position) };
        let last = graph.find(last).ok_or_else(|| IllegalMove::Unknown(last.clone()))?;
        for idiom in earlier.iter().filter_map(|word| graph.find(word)) {
            if idiom != last && !position.is_played[idiom.index()] {
                position.record(idiom);
            }
        }
        position.record(last);
        Ok(position)
    }

    /// Plays a move that is known to be legal.
    pub(super) fn push(&mut self, idiom: Move) {
        debug_assert_eq!(self.objection_to(idiom), None);
        self.record(idiom);
    }

    fn record(&mut self, idiom: Move) {
        self.is_played[idiom.index()] = true;
        self.unplayed.take(self.graph.arc_of(idiom));
        self.history.push(idiom);
    }

    pub(super) fn undo(&mut self) {
        if let Some(idiom) = self.history.pop() {
            self.is_played[idiom.index()] = false;
            if self.is_left(idiom) {
                self.unplayed.put_back(self.graph.arc_of(idiom));
            }
        }
    }

    pub fn history(&self) -> &[Move] {
        &self.history
    }

    /// What the next idiom must start with; `None` before the opening.
    pub fn needed(&self) -> Option<&'a str> {
        self.node().map(|node| self.graph.network.name(node))
    }

    pub(super) fn node(&self) -> Option<NodeId> {
        self.history.last().map(|last| self.graph.network.arc(self.graph.arc_of(*last)).tail)
    }

    pub(super) fn playable_arcs(&self) -> impl Iterator<Item = ArcId> {
        self.graph.network.arcs_at(self.node()).filter(|arc| self.unplayed.on(*arc) > 0)
    }

    /// The arc's idioms that are left, the best known first.
    pub(super) fn moves_on(&self, arc: ArcId) -> impl Iterator<Item = Move> {
        self.graph.moves_on(arc).filter(|idiom| self.is_left(*idiom))
    }

    pub(super) fn commonest_on(&self, arc: ArcId) -> Option<Move> {
        self.moves_on(arc).next()
    }

    /// The commonest first.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.graph.moves_at(self.node()).iter().copied().filter(|idiom| self.is_left(*idiom))
    }

    /// Whether the mover has lost, having no idiom left.
    pub fn is_stuck(&self) -> bool {
        self.playable_arcs().next().is_none()
    }

    pub fn replies_after(&self, idiom: Move) -> u32 {
        self.unplayed.replies_after(self.graph.arc_of(idiom))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solitaire::testing::{graph_of, word_of};

    #[test]
    fn an_illegal_move_is_named_and_changes_nothing() {
        let graph = graph_of(&[(0, 1), (1, 0), (2, 0)]);
        let mut position = Position::new(&graph);
        position.play(&word_of(0)).unwrap();
        assert_eq!(position.play(&word_of(9)), Err(IllegalMove::Unknown(word_of(9))));
        assert!(matches!(position.play(&word_of(2)), Err(IllegalMove::Refused(Problem::WrongLink { .. }))));
        position.play(&word_of(1)).unwrap();
        assert_eq!(
            position.play(&word_of(0)),
            Err(IllegalMove::Refused(Problem::AlreadyPlayed { word: word_of(0).to_string() }))
        );
        assert_eq!(graph.words(position.history()), [word_of(0), word_of(1)]);
    }
}
