//! Holds every kernel that this processor can run to the `md5` crate.

use std::array::from_fn;
use std::ops::Range;

use super::spec::DigestBytes;
use super::*;

/// Two of the largest groups, and parts of two more.
const TESTED_LANES: usize = 250;

fn hashers() -> Vec<(&'static str, Hasher)> {
    let all = [
        ("portable", Some(Hasher::PORTABLE)),
        ("avx512", Hasher::avx512()),
        ("neon", Hasher::neon()),
        ("simd128", Hasher::simd128()),
        #[cfg(target_arch = "x86_64")]
        ("avx2, three chains", avx2::kernel(avx2::Chains::Three).map(Hasher)),
        #[cfg(target_arch = "x86_64")]
        ("avx2, seven chains", avx2::kernel(avx2::Chains::Seven).map(Hasher)),
    ];
    all.into_iter().filter_map(|(name, hasher)| Some((name, hasher?))).collect()
}

/// Knuth's linear congruential generator, since `tests/arm` builds no crate for this.
struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % end
    }

    fn byte(&mut self) -> u8 {
        self.below(256) as u8
    }
}

fn padded(message: &[u8]) -> Block {
    let mut bytes = message.to_vec();
    bytes.resize(size_of::<Block>(), 0);
    pad(&mut bytes, message.len());
    let (words, _) = bytes.as_chunks();
    from_fn(|word| u32::from_le_bytes(words[word]))
}

/// Random messages that differ in a few bytes, somewhere in a batch.
struct Case {
    base: Block,
    batch: Box<Batch>,
    lanes: Range<usize>,
    /// Of each of those lanes.
    digests: Vec<DigestBytes>,
    varying: WordSet,
}

impl Case {
    fn new(length: usize, places: &[usize], random: &mut Random) -> Self {
        let message: Vec<u8> = (0..length).map(|_| random.byte()).collect();
        let base = padded(&message);
        let last_start = LANES - TESTED_LANES;
        let start = [0, last_start, random.below(last_start)][random.below(3)];
        let lanes = start..start + TESTED_LANES;
        let mut batch = Lanes::empty_batch();
        let mut digests = Vec::new();
        for lane in lanes.clone() {
            let mut message = message.clone();
            for place in places {
                message[*place] = random.byte();
            }
            let block = padded(&message);
            for word in 0..MESSAGE_WORDS {
                batch[word].0[lane] = block[word].wrapping_sub(base[word]);
            }
            digests.push(::md5::compute(message).0);
        }
        let varying = WordSet::of(|word| places.iter().any(|place| place / WORD_BYTES == word));
        Self { base, batch, lanes, digests, varying }
    }

    /// Each kernel must name just the lanes that have one of these digests.
    fn check(&self, rewind: Rewind, targets: &[DigestBytes]) {
        let mut plan = Plan::new(self.varying, rewind);
        plan.set_base(&self.base);
        let probe = |digest: &DigestBytes| rewind.probe(*digest, &self.base);
        let sieve = Sieve::new(targets.iter().map(probe));
        let wanted = if let [only] = targets { Wanted::One(probe(only)) } else { Wanted::Many(&sieve) };
        let is_target = |lane: &usize| targets.contains(&self.digests[lane - self.lanes.start]);
        let expected: Vec<usize> = self.lanes.clone().filter(is_target).collect();
        for (name, hasher) in hashers() {
            let suspects = hasher.suspects(&plan, &self.batch, self.lanes.clone(), wanted);
            assert_eq!(suspects, expected, "{name}, {:?}, {rewind:?}", self.varying);
        }
    }
}

#[test]
fn every_kernel_agrees_with_the_md5_crate_in_every_lane() {
    let mut random = Random(1);
    let absent = ::md5::compute("").0;
    for length in 1..=MAX_MESSAGE_BYTES {
        let scattered: Vec<usize> = (0..2 + random.below(6)).map(|_| random.below(length)).collect();
        // Varying the last byte alone makes each word in turn the first and the last to vary.
        for places in [&[][..], &[length - 1], &scattered] {
            let case = Case::new(length, places, &mut random);
            let mut any_digest = || case.digests[random.below(TESTED_LANES)];
            for rewind in [Rewind::through(case.varying), Rewind::LEAST] {
                case.check(rewind, &case.digests);
                case.check(rewind, &[any_digest(), absent, any_digest()]);
                case.check(rewind, &[any_digest()]);
                case.check(rewind, &[absent]);
            }
        }
    }
}

#[test]
fn a_single_target_is_found_in_whichever_lane_it_is() {
    let case = Case::new(26, &[13, 17, 22], &mut Random(2));
    for digest in &case.digests {
        case.check(Rewind::through(case.varying), &[*digest]);
    }
}

#[test]
fn arm_has_neon_and_no_other_vectors() {
    let is_arm = cfg!(target_arch = "aarch64");
    assert_eq!(Hasher::neon().is_some(), is_arm);
    assert!(!is_arm || Hasher::avx2().or(Hasher::avx512()).is_none());
}
