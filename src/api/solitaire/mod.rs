//! Idiom solitaire (成语接龙): moves, chains, proofs and saved games.

mod archive;
mod casual;
mod certificates;
mod chains;
mod endgames;
mod games;
mod hints;
mod house;
pub(crate) mod matches;
mod moves;
mod next;
mod play;
mod proofs;
pub(super) mod requests;
mod review;
mod saved;
mod solving;
mod standing;
mod thinking;
mod unlisted;

pub use casual::{Chain, ChainRequest, ChainStatus};
pub use certificates::{Certificate, CertificateRequest};
pub use chains::{Longest, LongestRequest, Path, PathRequest};
pub use endgames::{Defence, DefenceRequest, Endgame, EndgameRequest};
pub use games::{GameRequest, SeenGame};
pub use hints::Hint;
pub use moves::{Analysis, AnalyzeRequest, Check, CheckRequest, JudgedReply, MoveRequest};
pub use next::{Next, NextRequest};
pub use play::SolitaireMove;
pub use proofs::{Proof, ProveRequest};
pub use review::{GameReview, GameReviewRequest, ReviewedMove};
pub use solving::{ResumeSolvingRequest, Solution, SolveRequest};
pub use standing::{Game, Turn};
pub use thinking::Thinking;
pub use unlisted::Unlisted;

pub(crate) use crate::solitaire::Verdict;
#[cfg(feature = "network")]
pub(crate) use crate::solitaire::contest::{Event as ContestEvent, Server as ContestServer};
pub use crate::solitaire::game::{Ending, GameId, GameStatus, GameSummary, Seat, Side};
pub use crate::solitaire::house::HouseRules;
pub use crate::solitaire::players::PlayerKind;
pub(crate) use crate::solitaire::players::classic::{MAX_DEPTH, ORIGINAL_DEPTH};
