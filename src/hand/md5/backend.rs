//! Picks a kernel that this processor can run.

use super::batch::{Batch, Lanes};
use super::kernel::Kernel;
use super::plan::Plan;
use super::portable;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::error::{Error, Result};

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
    pub(in crate::hand) fn hash(self, plan: &Plan, batch: &Batch, probes: &mut Lanes) -> bool {
        (self.0)(plan, batch, probes)
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use proptest::prelude::*;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::hand::md5::batch::LANES;
    use crate::hand::md5::plan::{WordSet, full_probe};
    use crate::hand::md5::spec::{Block, DigestBytes, MAX_MESSAGE_BYTES, pad};
    use crate::testing::cases;

    fn padded(message: &[u8]) -> Block {
        let mut bytes = message.to_vec();
        bytes.resize(size_of::<Block>(), 0);
        pad(&mut bytes, message.len());
        let (words, _) = bytes.as_chunks();
        from_fn(|word| u32::from_le_bytes(words[word]))
    }

    fn reference(message: &[u8]) -> DigestBytes {
        ::md5::compute(message).0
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
                for message in &mut messages {
                    message[place] = random.random();
                }
            }
            let base = padded(&base);
            let digests: Vec<DigestBytes> = messages.iter().map(|message| reference(message)).collect();
            let blocks: Vec<Block> = messages.iter().map(|message| padded(message)).collect();
            let difference = |word: usize, lane: usize| blocks[lane][word].wrapping_sub(base[word]);
            let batch: Batch = from_fn(|word| Lanes(from_fn(|lane| difference(word, lane))));
            let varying = WordSet::of(|word| batch[word].0 != [0; LANES]);
            let plan_for = |target| {
                let mut plan = Plan::new(varying, target);
                plan.set_base(&base);
                plan
            };

            prop_assert!(Backend::available().any(|backend| backend == Backend::Portable));
            for backend in Backend::available() {
                let hasher = backend.hasher().unwrap();
                let mut probes = Lanes::ZERO;
                hasher.hash(&plan_for(None), &batch, &mut probes);
                prop_assert!(probes.0.into_iter().eq(digests.iter().copied().map(full_probe)));
                for target in digests.iter().copied().chain([reference(b"")]) {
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
