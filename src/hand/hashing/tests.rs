//! Holds every kernel that this processor can run to the `md5`, `sha1` and `sha2` crates.

use ::sha1::Digest as _;

use super::kernel::{Kernel, Task};
use super::*;

/// Parts of two of the largest groups.
const WIDTH: usize = 130;
const ROWS: usize = 2;

fn kernels(algorithm: Algorithm) -> Vec<Kernel> {
    let all = [Hasher::portable(), Hasher::avx512(), Hasher::avx2(), Hasher::neon(), Hasher::simd128()];
    all.into_iter().flatten().flat_map(|hasher| hasher.candidates(algorithm)).collect()
}

fn digest(algorithm: Algorithm, message: &[u8]) -> State {
    let bytes = match algorithm {
        Algorithm::Md5 => ::md5::compute(message).to_vec(),
        Algorithm::Sha1 => ::sha1::Sha1::digest(message).to_vec(),
        Algorithm::Sha256 => sha2::Sha256::digest(message).to_vec(),
    };
    let mut words = algorithm.words(&bytes);
    std::array::from_fn(|_| words.next().unwrap_or(0))
}

/// Knuth's linear congruential generator, since `tests/kernels` builds no crate for this.
struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % end
    }

    fn bytes(&mut self, count: usize) -> Vec<u8> {
        (0..count).map(|_| self.below(256) as u8).collect()
    }
}

/// Random messages whose lanes differ in some bytes, and whose rows in one other.
struct Case {
    bases: Vec<Frame>,
    batch: Batch,
    /// Row by row.
    digests: Vec<State>,
    opening_end: usize,
}

impl Case {
    fn new(algorithm: Algorithm, length: usize, places: &[usize], random: &mut Random) -> Self {
        let row_place = random.below(length);
        let hashed =
            places.iter().fold(row_place, |least, place| least.min(*place)) / BLOCK_BYTES * BLOCK_BYTES;
        let frame = |message: &[u8]| {
            Frame::new(algorithm, algorithm.state_after(&message[..hashed]), &message[hashed..], length)
        };
        let mut message = random.bytes(length);
        let lanes = Vec::from_iter((0..WIDTH).map(|_| random.bytes(places.len())));
        let opening_end = random.below(2) * random.below(block::BLOCK_WORDS);
        let mut case = Self { bases: Vec::new(), batch: Batch::default(), digests: Vec::new(), opening_end };
        for row in 0..ROWS {
            message[row_place] = row as u8;
            let base = frame(&message);
            case.batch.reset(0..base.words.len(), WIDTH);
            for (lane, bytes) in lanes.iter().enumerate() {
                let mut message = message.clone();
                let changes = places.iter().zip(bytes).filter(|(place, _)| **place != row_place);
                changes.for_each(|(place, byte)| message[*place] = *byte);
                for (place, word) in frame(&message).words.into_iter().enumerate() {
                    case.batch.lanes_mut(place)[lane] = algorithm.difference(word, base.words[place]);
                }
                case.digests.push(digest(algorithm, &message));
            }
            case.bases.push(base);
        }
        case
    }

    fn finishes(&self) -> Vec<Finish> {
        let Frame { algorithm, words, .. } = &self.bases[0];
        let mut varying = self.batch.varying(words.len());
        (0..words.len()).for_each(|word| varying[word] |= words[word] != self.bases[1].words[word]);
        let middle = (*algorithm == Algorithm::Md5).then_some(Finish::MIDDLE_OF_MD5);
        [algorithm.earliest_finish(&varying), algorithm.plain_finish()].into_iter().chain(middle).collect()
    }

    /// Each kernel must name just the messages that have one of these digests.
    fn check(&self, finish: Finish, targets: &[State]) {
        let Frame { algorithm, words, .. } = &self.bases[0];
        let varying = self.batch.varying(words.len());
        let mut plan = Plan::new(*algorithm, &varying, finish);
        if *algorithm == Algorithm::Md5 {
            plan.end_opening_at(plan.opening().start.max(self.opening_end));
        }
        let only = targets.first().filter(|_| targets.len() == 1);
        self.bases.iter().for_each(|base| plan.add_row(base, only));
        let sieve = only.is_none().then(|| Sieve::new(self.bases[0].probes(finish, targets)));
        let expected =
            Vec::from_iter((0..ROWS * WIDTH).filter(|place| targets.contains(&self.digests[*place])));
        for (number, kernel) in kernels(*algorithm).into_iter().enumerate() {
            let mut suspects = kernel(&Task { plan: &plan, batch: &self.batch, sieve: sieve.as_ref() });
            suspects.sort_unstable();
            assert_eq!(suspects, expected, "kernel {number} of {algorithm:?}, {finish:?}, {varying:?}");
        }
    }
}

#[test]
fn every_kernel_agrees_with_its_crate_in_every_lane() {
    let mut random = Random(1);
    for (algorithm, length) in
        Algorithm::ALL.into_iter().flat_map(|one| (1..200).map(move |length| (one, length)))
    {
        let absent = digest(algorithm, b"");
        let scattered: Vec<usize> = (0..random.below(7)).map(|_| random.below(length)).collect();
        // Varying the last byte alone makes each word in turn the first and the last to vary.
        for places in [&[length - 1], &scattered[..]] {
            let case = Case::new(algorithm, length, places, &mut random);
            let mut any_digest = || case.digests[random.below(ROWS * WIDTH)];
            for finish in case.finishes() {
                case.check(finish, &case.digests);
                case.check(finish, &[any_digest(), absent, any_digest()]);
                case.check(finish, &[any_digest()]);
            }
        }
    }
}

#[test]
fn each_lane_undoes_any_of_the_last_round_of_md5() {
    let mut random = Random(3);
    for length in 1..120 {
        let first = (length + 8) / BLOCK_BYTES * BLOCK_BYTES;
        let places = Vec::from_iter((first..length).filter(|_| random.below(4) == 0));
        let case = Case::new(Algorithm::Md5, length, &places, &mut random);
        for step in md5::LAST_ROUND_START..md5::STEPS {
            case.check(Finish::Rewound(step), &[case.digests[random.below(ROWS * WIDTH)]]);
        }
    }
}

#[test]
fn a_single_target_is_found_in_whichever_lane_it_is() {
    for algorithm in Algorithm::ALL {
        let case = Case::new(algorithm, 26, &[13, 17, 22], &mut Random(2));
        case.digests.iter().for_each(|digest| case.check(case.finishes()[0], &[*digest]));
    }
}

#[test]
fn arm_has_neon_and_no_other_vectors() {
    let is_arm = cfg!(target_arch = "aarch64");
    assert_eq!(Hasher::neon().is_some(), is_arm);
    assert!(!is_arm || Hasher::avx2().or(Hasher::avx512()).is_none());
}
