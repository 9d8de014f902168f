//! How a saved game stands, as its players see it.

use serde::{Deserialize, Serialize};

use crate::api::lookup::Misspelling;
use crate::dictionary::{LinkRule, Tier};
use crate::reading::{Spelling, Word};
use crate::solitaire::game::{Ending, GameId, GameStatus, SavedGame, Seat, Side};
use crate::solitaire::house::HouseRules;
use crate::solitaire::players::PlayerKind;
use crate::solitaire::position::Position;

/// How a saved game stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Game {
    /// Its number.
    pub game: GameId,
    /// Whether it can go on.
    pub status: GameStatus,
    /// Who won, once it is over.
    pub winner: Option<Side>,
    /// Why it is over.
    pub ending: Option<Ending>,
    /// Its idioms, from the opening on.
    pub chain: Vec<Word>,
    /// The dictionary that it is played in.
    pub dict: String,
    /// What joins its idioms.
    pub rule: LinkRule,
    /// The rarest tier that may be played.
    pub tier: Option<Tier>,
    /// Whether any reading of a character links.
    pub lenient: bool,
    /// Whether set phrases may be played.
    pub phrases: bool,
    /// How many characters an idiom must have.
    pub length: Option<u8>,
    /// The first side's player, and the second's.
    pub players: [Seat; 2],
    /// Whose turn it is, or was when it ended.
    pub turn: Turn,
    /// Whether `game/undo` has anything to take back.
    pub can_undo: bool,
    /// Whether `friendly` ended it, having only dead ends left to play.
    pub forced_dead_end: bool,
    /// It changes with the chain and the result. A change that is sent with it is made at most once.
    pub stamp: u64,
    /// If the idiom of this request was accepted in a nonstandard form, that and the form in the chain.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub misspelt: Vec<Misspelling>,
}

impl Game {
    /// Its house rules, as a request takes them.
    pub fn house_rules(&self) -> HouseRules {
        HouseRules { lenient: self.lenient, length: self.length, tier: self.tier, phrases: self.phrases }
    }

    /// Whether a person has lost to a program that plays to win, and might enjoy `friendly` more.
    pub fn invites_a_friendly_game(&self) -> bool {
        let Some(winner) = self.winner else { return false };
        let is_rival =
            matches!(self.players[winner as usize], Seat::Program(kind) if kind != PlayerKind::Friendly);
        is_rival && self.players[winner.opponent() as usize] == Seat::Manual
    }
}

/// The turn that a game has come to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Turn {
    /// The side to move.
    pub side: Side,
    /// Who plays that side.
    pub player: Seat,
    /// What their idiom must start with.
    pub next: String,
    /// The same as people write it: `lǜ` for `lv4`.
    pub next_written: String,
    /// How many idioms they could play.
    pub replies: usize,
}

pub(super) fn describe(saved: SavedGame, position: &Position<'_>) -> Game {
    let next = position.needed().unwrap_or_default();
    let turn = Turn {
        side: saved.side_to_move(),
        player: saved.seat(saved.side_to_move()),
        next: next.to_owned(),
        next_written: written(next, saved.rule),
        replies: position.legal_moves().count(),
    };
    let ending = saved.ending_at(turn.replies == 0);
    let is_won_by_friendly =
        saved.winner.is_some_and(|side| saved.seat(side) == Seat::Program(PlayerKind::Friendly));
    Game {
        can_undo: saved.clone().take_back(ending),
        forced_dead_end: is_won_by_friendly && ending == Some(Ending::NoMove) && saved.words.len() > 1,
        stamp: saved.stamp(),
        game: saved.id,
        status: GameStatus::of(saved.winner),
        winner: saved.winner,
        ending,
        chain: saved.words,
        dict: saved.dictionary.to_string(),
        rule: saved.rule,
        tier: saved.house.tier,
        lenient: saved.house.lenient,
        phrases: saved.house.phrases,
        length: saved.house.length,
        players: saved.seats,
        turn,
        misspelt: Vec::new(),
    }
}

pub(super) fn written(node: &str, rule: LinkRule) -> String {
    match Spelling::new(node).syllable() {
        Some(syllable) if rule == LinkRule::Tone => syllable.marked().to_owned(),
        _ => node.replace('v', "ü"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_is_written_as_people_write_it() {
        assert_eq!(
            ["lv4", "nve4", "ju3", "zi0"].map(|node| written(node, LinkRule::Tone)),
            ["lǜ", "nüè", "jǔ", "zi"]
        );
        assert_eq!(["lv", "ma"].map(|node| written(node, LinkRule::Sound)), ["lü", "ma"]);
        assert_eq!(written("绿", LinkRule::Char), "绿");
    }
}
