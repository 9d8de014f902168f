//! MD5 of many one-block messages at once, doing only the steps that tell them apart.
//!
//! The messages of a sweep are one base message plus a difference for each lane. Steps before the
//! first differing word are done once. With a single target, steps after the last differing word
//! are undone from the digest instead. What is left of each hash is one word, its probe.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
mod kernel;
mod plan;
mod portable;

pub(super) use plan::{Plan, WordSet, full_probe};

use crate::error::{Error, Result};

/// What is left of a block after the padding byte and the length.
pub(super) const MAX_MESSAGE_BYTES: usize = 55;
pub(super) const MESSAGE_WORDS: usize = 14;
pub(super) const LANES: usize = 112;

/// A padded message.
pub(super) type Block = [u32; 16];

/// One word of each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub [u32; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0; LANES]);
}

/// What each lane adds to each word of the base message.
pub(super) type Batch = [Lanes; MESSAGE_WORDS];

/// The code that computes MD5.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::VariantArray,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::Display,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Backend {
    /// 16 lanes a vector
    Avx512,
    /// 8 lanes a vector
    Avx2,
    /// Plain Rust, for any processor
    Portable,
}

/// A back end that this processor is known to run.
#[derive(Clone, Copy)]
pub(crate) struct Hasher(Kernel);

type Kernel = fn(&Plan, &Batch, &mut Lanes) -> bool;

impl Backend {
    const FASTEST_FIRST: [Self; 3] = [Self::Avx512, Self::Avx2, Self::Portable];

    fn kernel(self) -> Option<Kernel> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::kernel(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::kernel(),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx512 | Self::Avx2 => None,
            Self::Portable => Some(portable::hash),
        }
    }

    pub(crate) fn available() -> impl Iterator<Item = Self> {
        Self::FASTEST_FIRST.into_iter().filter(|backend| backend.kernel().is_some())
    }

    pub(crate) fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    pub(crate) fn hasher(self) -> Result<Hasher> {
        self.kernel()
            .map(Hasher)
            .ok_or_else(|| Error::invalid_request("backend", format!("this processor has no {self}")))
    }
}

impl Hasher {
    /// Writes each lane's probe, and tells whether any is the one that the plan expects.
    pub(super) fn hash(self, plan: &Plan, batch: &Batch, probes: &mut Lanes) -> bool {
        (self.0)(plan, batch, probes)
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use proptest::prelude::*;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::hand::digest::Digest;
    use crate::testing::cases;

    fn padded(message: &[u8]) -> Block {
        let mut bytes = [message, &[0x80]].concat();
        bytes.resize(64, 0);
        bytes[56..58].copy_from_slice(&(8 * message.len() as u16).to_le_bytes());
        from_fn(|word| u32::from_le_bytes(bytes[4 * word..][..4].try_into().unwrap()))
    }

    proptest! {
            #![proptest_config(cases(150))]

            #[test]
            fn every_back_end_agrees_with_the_md5_crate_in_every_lane(
            length in 1..=MAX_MESSAGE_BYTES,
            varied_bytes in 0..8,
            seed: u64,
        ) {
                let mut random = rand_pcg::Pcg64::seed_from_u64(seed);
                let base: Vec<u8> = (0..length).map(|_| random.random()).collect();
                let mut messages = vec![base.clone(); LANES];
                for _ in 0..varied_bytes {
                    let place = random.random_range(0..length);
                    messages.iter_mut().for_each(|message| message[place] = random.random());
                }
                let base = padded(&base);
            let digests: Vec<Digest> = messages.iter().map(|message| Digest::of(message)).collect();
            let difference = |word: usize, lane: usize| padded(&messages[lane])[word].wrapping_sub(base[word]);
            let batch: Batch = from_fn(|word| Lanes(from_fn(|lane| difference(word, lane))));
            let varying = WordSet::of(|word| batch[word].0 != [0; LANES]);

                let plan_for = |target| {
                let mut plan = Plan::new(varying, target);
                plan.set_base(&base);
                plan
            };
            for hasher in Backend::available().map(|backend| backend.hasher().unwrap()) {
                let mut probes = Lanes::ZERO;
                    hasher.hash(&plan_for(None), &batch, &mut probes);
                    prop_assert!(probes.0.into_iter().eq(digests.iter().copied().map(full_probe)));
                    for target in digests.iter().copied().chain([Digest::of(b"")]) {
                        let plan = plan_for(Some(target));
                        prop_assert_eq!(hasher.hash(&plan, &batch, &mut probes), digests.contains(&target));
                        for (probe, digest) in probes.0.iter().zip(&digests) {
                        prop_assert_eq!(*probe == plan.expected, *digest == target);
                    }
                }
            }
        }
    }
}
