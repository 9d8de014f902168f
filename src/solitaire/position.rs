//! A game so far, and the rules for adding to it.

use super::graph::{Graph, Move};
use super::network::{ArcId, NodeId, Unplayed};
use crate::error::Error;
use crate::reading::Word;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum IllegalMove {
    #[error("{0} is not in the dictionary")]
    Unknown(Word),
    #[error("{0} has already been played")]
    Repeated(Word),
    #[error("{word} does not link: it starts with {starts}, but {previous} ends with {needed}")]
    WrongLink { word: Word, starts: String, previous: Word, needed: String },
}

impl From<IllegalMove> for Error {
    fn from(illegal: IllegalMove) -> Self {
        Self::input(illegal)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Position<'a> {
    pub graph: &'a Graph,
    pub(super) unplayed: Unplayed<'a>,
    history: Vec<Move>,
    is_played: Vec<bool>,
}

impl<'a> Position<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            unplayed: Unplayed::all(&graph.network),
            history: Vec::new(),
            is_played: vec![false; graph.moves().len()],
        }
    }

    /// Plays the word, or says why not and stays as it is.
    pub fn play(&mut self, word: &Word) -> Result<Move, IllegalMove> {
        let idiom = self.graph.find(word).ok_or_else(|| IllegalMove::Unknown(word.clone()))?;
        let edge = self.graph.edge(idiom);
        if self.is_played[idiom.index()] {
            return Err(IllegalMove::Repeated(edge.word.clone()));
        }
        if let Some(previous) = self
            .history
            .last()
            .map(|last| self.graph.edge(*last))
            .filter(|previous| previous.tail != edge.head)
        {
            let (word, starts) = (edge.word.clone(), edge.head.clone());
            return Err(IllegalMove::WrongLink {
                word,
                starts,
                previous: previous.word.clone(),
                needed: previous.tail.clone(),
            });
        }
        self.push(idiom);
        Ok(idiom)
    }

    /// Plays a move that is known to be legal.
    pub(super) fn push(&mut self, idiom: Move) {
        debug_assert!(
            !self.is_played[idiom.index()]
                && self.needed().is_none_or(|needed| needed == self.graph.edge(idiom).head)
        );
        self.is_played[idiom.index()] = true;
        self.unplayed.take(self.graph.arc_of(idiom));
        self.history.push(idiom);
    }

    pub(super) fn undo(&mut self) {
        if let Some(idiom) = self.history.pop() {
            self.is_played[idiom.index()] = false;
            self.unplayed.put_back(self.graph.arc_of(idiom));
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

    /// The arc's idioms that are left, the commonest first.
    pub(super) fn moves_on(&self, arc: ArcId) -> impl Iterator<Item = Move> {
        self.graph.moves_on(arc).filter(|idiom| !self.is_played[idiom.index()])
    }

    pub(super) fn commonest_on(&self, arc: ArcId) -> Option<Move> {
        self.moves_on(arc).next()
    }

    /// The commonest first.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves: Vec<Move> = self.playable_arcs().flat_map(|arc| self.moves_on(arc)).collect();
        moves.sort_by_key(|idiom| std::cmp::Reverse(self.graph.edge(*idiom).frequency));
        moves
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
        assert!(matches!(position.play(&word_of(2)), Err(IllegalMove::WrongLink { .. })));
        position.play(&word_of(1)).unwrap();
        assert_eq!(position.play(&word_of(0)), Err(IllegalMove::Repeated(word_of(0))));
        assert_eq!(graph.words(position.history()), [word_of(0), word_of(1)]);
    }
}
