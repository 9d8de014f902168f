//! A game so far, and the rules for adding to it.

use super::graph::{Graph, LooseLinks, Move};
use super::house::{Profile, Vocabulary};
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
    /// Other idioms are out of the game.
    vocabulary: Vocabulary,
    /// In a lenient game. Whatever goes by arcs sees only the strict links.
    loose_links: Option<&'a LooseLinks>,
}

impl<'a> Position<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            unplayed: Unplayed::all(&graph.network),
            history: Vec::new(),
            is_played: vec![false; graph.moves().len()],
            vocabulary: Vocabulary::default(),
            loose_links: graph.loose_links.as_ref(),
        }
    }

    /// Takes all other idioms out of the rest of the game, for both sides. It cannot bring any back.
    pub fn within(mut self, vocabulary: Vocabulary) -> Self {
        if vocabulary == self.vocabulary {
            return self;
        }
        for idiom in self.graph.moves() {
            if !vocabulary.has(self.graph.profile(idiom)) && self.is_left(idiom) {
                self.unplayed.take(self.graph.arc_of(idiom));
            }
        }
        Self { vocabulary, ..self }
    }

    pub(super) fn rarest(&self) -> Tier {
        self.vocabulary.tier.unwrap_or(Tier::Rare)
    }

    pub(super) fn up_to(self, tier: Tier) -> Self {
        let vocabulary = self.vocabulary.up_to(tier);
        self.within(vocabulary)
    }

    pub(super) fn is_lenient(&self) -> bool {
        self.loose_links.is_some()
    }

    /// The same game, with only strict links from now on.
    pub(super) fn strictly(&self) -> Self {
        Self { loose_links: None, ..self.clone() }
    }

    pub(super) fn is_left(&self, idiom: Move) -> bool {
        !self.is_played[idiom.index()] && self.vocabulary.has(self.graph.profile(idiom))
    }

    pub fn allows(&self, word: &Word) -> bool {
        self.graph.find(word).is_some_and(|idiom| self.objection_to(idiom).is_none())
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
        let profile @ Profile { length: characters, tier, .. } = self.graph.profile(idiom);
        if let Some(length) = self.vocabulary.length.filter(|length| *length != characters) {
            return Some(Problem::OtherLength { word: edge.word.to_string(), characters, length });
        }
        if !self.vocabulary.is_common_enough(profile) {
            let word = edge.word.to_string();
            return Some(Problem::TooRare { word, tier: tier.into(), rarest: self.rarest().into() });
        }
        let last = *self.history.last()?;
        let links = self.links_strictly(idiom) || self.followers(last).contains(&idiom);
        let previous = self.graph.edge(last);
        (!links).then(|| Problem::WrongLink {
            word: edge.word.to_string(),
            starts: edge.head.clone(),
            previous: previous.word.to_string(),
            needed: previous.tail.clone(),
        })
    }

    pub(super) fn links_strictly(&self, idiom: Move) -> bool {
        self.node().is_none_or(|node| node == self.graph.head(idiom))
    }

    /// All idioms that link to this one, played or not, the commonest first.
    fn followers(&self, idiom: Move) -> &'a [Move] {
        match self.loose_links {
            Some(links) => links.after(idiom),
            None => self.graph.moves_at(Some(self.graph.tail(idiom))),
        }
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
        self.history.last().map(|last| self.graph.tail(*last))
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
        let linking =
            self.history.last().map_or_else(|| self.graph.moves_at(None), |last| self.followers(*last));
        linking.iter().copied().filter(|idiom| self.is_left(*idiom))
    }

    /// Whether the mover has lost, having no idiom left.
    pub fn is_stuck(&self) -> bool {
        if self.is_lenient() {
            self.legal_moves().next().is_none()
        } else {
            self.playable_arcs().next().is_none()
        }
    }

    /// What would be legal after a legal move, the commonest first.
    pub(super) fn answers_to(&self, idiom: Move) -> impl Iterator<Item = Move> {
        self.followers(idiom).iter().copied().filter(move |answer| *answer != idiom && self.is_left(*answer))
    }

    pub fn replies_after(&self, idiom: Move) -> u32 {
        if self.is_lenient() {
            self.answers_to(idiom).count() as u32
        } else {
            self.unplayed.replies_after(self.graph.arc_of(idiom))
        }
    }

    /// Whether a legal move would leave no answer.
    pub(super) fn is_dead_end(&self, idiom: Move) -> bool {
        if self.is_lenient() {
            self.answers_to(idiom).next().is_none()
        } else {
            self.replies_after(idiom) == 0
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solitaire::testing::{graph_of, house_games, seeded, word_of};

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn house_rules_allow_what_their_plain_statement_does(game in house_games()) {
            let graph = game.graph();
            let mut position = game.opened(&graph);
            let mut played = vec![0];
            loop {
                let legal = game.legal_after(&played);
                let mut listed: Vec<_> = position.legal_moves().map(|idiom| game.index_of(graph.word(idiom))).collect();
                listed.sort_unstable();
                prop_assert_eq!(&listed, &legal);
                let allowed: Vec<_> = game.indices().filter(|index| position.allows(&game.word(*index))).collect();
                prop_assert_eq!(&allowed, &legal);
                prop_assert_eq!(position.is_stuck(), legal.is_empty());

                let Some(&index) = legal.last() else { break };
                played.push(index);
                let replies = position.replies_after(graph.find(&game.word(index)).unwrap());
                prop_assert_eq!(replies as usize, game.legal_after(&played).len());
                position.play(&game.word(index)).unwrap();
            }
        }
    }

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
