//! Idiom solitaire (成语接龙): moves, chains, proofs and saved games.

mod chains;
mod games;
pub(crate) mod matches;
mod moves;
mod play;
mod proofs;
mod thinking;

pub use chains::{Longest, LongestRequest, Next, NextRequest, Path, PathRequest, Unlisted};
pub use games::{Game, GameRequest, Turn};
pub use moves::{Analysis, AnalyzeRequest, Check, CheckRequest, JudgedReply, MoveRequest};
pub use play::SolitaireMove;
pub use proofs::{Proof, ProveRequest};
pub use thinking::Thinking;

pub use crate::solitaire::game::{GameId, GameStatus, GameSummary, Seat, Side};
pub use crate::solitaire::players::PlayerKind;
