//! What every solitaire operation does: get the graph, play the game so far, and ask a player.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::api::database::Database;
use crate::api::lookup::Misspelling;
use crate::dictionary::LinkRule;
use crate::error::{Error, Problem, Result};
use crate::reading::Word;
use crate::solitaire::graph::Graph;
use crate::solitaire::house::HouseRules;
use crate::solitaire::player::{Decision, Player};
use crate::solitaire::players::{PlayerKind, Settings};
use crate::solitaire::position::{IllegalMove, Position};
use crate::solitaire::tables::Selection;
use crate::solitaire::{Verdict, lenient};

/// A reply in solitaire.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SolitaireMove {
    /// `None` if there is no legal move, or the player knows none.
    pub idiom: Option<String>,
    /// For the player who makes it.
    pub verdict: Verdict,
    /// The idioms of the history that were accepted in a nonstandard form.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub misspelt: Vec<Misspelling>,
}

impl Database {
    pub(in crate::api) fn graph(&self, selection: impl Into<Selection>) -> Result<Arc<Graph>> {
        let selection = selection.into();
        self.read_dictionary(|dictionary, snapshot| snapshot.graph(dictionary, selection))
    }

    pub(super) fn graph_under(&self, rule: LinkRule, house: HouseRules) -> Result<Arc<Graph>> {
        house.validate()?;
        self.graph(Selection::under(rule, house))
    }

    /// The position after these idioms. An error names the first that is illegal.
    pub(in crate::api) fn replay<'a>(
        &self,
        graph: &'a Graph,
        history: &[impl AsRef<str>],
    ) -> Result<Position<'a>> {
        self.replay_bound(graph, history, HouseRules::default(), true)
    }

    /// The same, where the house's vocabulary binds every idiom after the opening.
    /// `suggest` says whether to look for the near matches of an unknown word.
    pub(super) fn replay_bound<'a>(
        &self,
        graph: &'a Graph,
        history: &[impl AsRef<str>],
        house: HouseRules,
        suggest: bool,
    ) -> Result<Position<'a>> {
        let mut position = Position::new(graph);
        for (turn, text) in (1..).zip(history) {
            self.play_turn(&mut position, text.as_ref(), turn, suggest)?;
            position = position.within(house.vocabulary());
        }
        Ok(position)
    }

    pub(super) fn play_turn(
        &self,
        position: &mut Position<'_>,
        text: &str,
        turn: usize,
        suggest: bool,
    ) -> Result<()> {
        let played = text.parse().and_then(|word| match position.play(&word) {
            Ok(_) => Ok(()),
            Err(IllegalMove::Unknown(word)) if !suggest => {
                Err(self.phrase_or(&word, || self.unknown_word_near(&word, Vec::new())))
            }
            Err(illegal) => Err(self.refusal(illegal, position)),
        });
        played.map_err(|error| error.at_turn("idiom", turn))
    }

    pub(super) fn refusal(&self, illegal: IllegalMove, position: &Position<'_>) -> Error {
        match illegal {
            IllegalMove::Unknown(word) => self.phrase_or(&word, || {
                self.unknown_word_near(&word, self.near_moves(&word, position).unwrap_or_default())
            }),
            IllegalMove::Refused(problem) => problem.into(),
        }
    }

    /// What a slip may have meant, first those that could be played. Of the set phrases it has only the nearest such.
    fn near_moves(&self, word: &Word, position: &Position<'_>) -> Result<Vec<Word>> {
        let fits = |near: &Word| position.allows(near);
        let has_phrases = position.graph.edges().iter().any(|edge| edge.is_phrase);
        self.read_dictionary(|dictionary, snapshot| {
            let mut near = snapshot.near_matches_preferring(dictionary, word, fits)?;
            if let Some(phrases) = dictionary.phrases_if(has_phrases)? {
                let more =
                    self.shared.snapshots.of(&phrases).near_matches_preferring(&phrases, word, fits)?;
                let playable = more.into_iter().find(|phrase| fits(phrase) && !near.contains(phrase));
                let place = near.partition_point(fits);
                near.splice(place..place, playable);
            }
            Ok(near)
        })
    }

    /// The refusal of a word that a game lacks: as a set phrase if it is one, and else as `unknown` says.
    pub(super) fn phrase_or(&self, word: &Word, unknown: impl FnOnce() -> Error) -> Error {
        let phrase = self.read_dictionary(|dictionary, _| {
            dictionary.phrases_if(true)?.map_or(Ok(None), |phrases| phrases.stored_form(word))
        });
        phrase.ok().flatten().map_or_else(unknown, |_| Problem::SetPhrase { word: word.to_string() }.into())
    }

    pub(in crate::api) fn choose(
        &self,
        kind: PlayerKind,
        settings: Settings,
        position: &Position<'_>,
    ) -> Result<SolitaireMove> {
        let choose = |position: &Position<'_>| match kind {
            PlayerKind::Best => self.with_engine(settings.budget, |engine| engine.choose(position)),
            _ => kind.player(position.graph, settings, &self.watch.cancel).choose(position),
        };
        let decision = if kind.searches() { lenient::adapted(position, choose) } else { choose(position) };
        self.in_words(position, decision)
    }

    /// Fails if the thinking was cut short.
    pub(super) fn in_words(&self, position: &Position<'_>, decision: Decision) -> Result<SolitaireMove> {
        self.watch.cancel.check()?;
        let idiom = decision.idiom.map(|idiom| position.graph.word(idiom).to_string());
        Ok(SolitaireMove { idiom, verdict: decision.verdict, misspelt: Vec::new() })
    }
}

pub(super) fn to_strings(words: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    words.into_iter().map(Into::into).collect()
}
