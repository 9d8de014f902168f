//! The digests that a search looks for, in a form that is quick to ask.
//!
//! The kernels give only one word of each hash, its probe. That tells which few hands are worth hashing in full.

use std::collections::BTreeSet;

use super::digest::{Digest, HashKind};
use super::hashing::{Algorithm, BLOCK_BYTES, Finish, Frame, Sieve, State};
use super::spelling::Spelling;

/// Of MD5's blocks: milliseconds of work with AVX-512, and still well under a second on a slow processor.
const UNIT_BLOCKS: u64 = 1 << 22;

/// The digests of one hash, for messages of one prefix.
pub(super) struct Targets {
    pub kind: HashKind,
    /// Sorted.
    digests: Vec<Digest>,
    pub words: Vec<State>,
    /// After the prefix's whole blocks.
    pub chaining: State,
    /// It serves for any hands, and so does the sieve of its probes.
    pub plain_finish: Finish,
    pub plain_sieve: Sieve,
}

impl Targets {
    pub fn by_hash(digests: &BTreeSet<Digest>, spelling: &Spelling) -> Vec<Self> {
        let sorted = Vec::from_iter(digests.iter().copied());
        sorted
            .chunk_by(|one, next| one.kind == next.kind)
            .map(|digests| Self::new(digests, spelling))
            .collect()
    }

    fn new(digests: &[Digest], spelling: &Spelling) -> Self {
        let kind = digests[0].kind;
        let algorithm = kind.algorithm();
        let words = Vec::from_iter(digests.iter().map(|digest| digest.words()));
        let chaining = algorithm.state_after(spelling.prefix.as_bytes());
        let plain_finish =
            if kind == HashKind::MiddleOfMd5 { Finish::MIDDLE_OF_MD5 } else { algorithm.plain_finish() };
        let any_message = Frame::new(algorithm, chaining, b"", 0);
        let plain_sieve = Sieve::new(any_message.probes(plain_finish, &words));
        Self { kind, digests: digests.to_vec(), words, chaining, plain_finish, plain_sieve }
    }

    /// The target, if there is just one.
    pub fn only(&self) -> Option<&State> {
        self.words.first().filter(|_| self.words.len() == 1)
    }

    /// For messages that differ in just these words. Half a digest cannot be rewound.
    pub fn earliest_finish(&self, varying: &[bool]) -> Finish {
        match self.kind {
            HashKind::MiddleOfMd5 => self.plain_finish,
            _ => self.kind.algorithm().earliest_finish(varying),
        }
    }

    pub fn contains(&self, digest: Digest) -> bool {
        self.digests.binary_search(&digest).is_ok()
    }
}

/// How many hands a thread takes at a time, so that a search pauses as promptly whatever it hashes.
pub(super) fn unit_hands(targets: &[Targets], spelling: &Spelling) -> u64 {
    let cost_of_a_block = |targets: &Targets| match targets.kind.algorithm() {
        Algorithm::Md5 => 1,
        Algorithm::Sha1 => 2,
        Algorithm::Sha256 => 4,
    };
    let blocks = 1 + (spelling.suffix.len() / BLOCK_BYTES) as u64;
    UNIT_BLOCKS / (blocks * targets.iter().map(cost_of_a_block).sum::<u64>()).max(1)
}
