//! Finding a riichi mahjong hand from its MD5, SHA-1 or SHA-256.

mod hash;
mod options;
pub(crate) mod search;
mod stretch;

pub(crate) use hash::CountRequest;
pub use hash::{HashRequest, HashedHand};
pub use options::HandSpace;
pub use search::{HandSearch, ResumeRequest, SearchRequest};
pub use stretch::{FoundHand, Stretch, StretchRequest};

pub use crate::hand::backend::Backend;
pub use crate::hand::digest::Digest;
pub use crate::hand::search::Match;
pub use crate::hand::space::{Form, SpaceKind};
pub use crate::hand::spelling::options::HandSpelling;
pub use crate::hand::spelling::{Glyphs, RedPlace};
