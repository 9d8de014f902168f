//! The kernels that this processor can run.
//!
//! Which of a back end's is the quickest differs between processors of one family, so they race when first needed.

use std::sync::OnceLock;

use web_time::Instant;

use super::algorithm::Algorithm;
use super::batch::Batch;
use super::block::{BLOCK_WORDS, State};
use super::kernel::{Kernel, MOST_GROUP_LANES, Task};
use super::plan::{Frame, Plan};
use super::sieve::Sieve;

const HEATS: usize = 12;
const RACED_ROWS: usize = 16;

struct Kernels {
    candidates: fn(Algorithm) -> Vec<Kernel>,
    quickest: [OnceLock<Kernel>; Algorithm::ALL.len()],
}

/// A back end that this processor is known to run.
#[derive(Clone, Copy)]
pub(crate) struct Hasher(&'static Kernels);

/// `None` on another architecture, or if the processor lacks the instructions.
macro_rules! back_end {
    ($module:ident $(, $architecture:literal)?) => {
        pub(in crate::hand) fn $module() -> Option<Self> {
            $(#[cfg(target_arch = $architecture)])?
            {
                static KERNELS: Kernels =
                    Kernels { candidates: super::$module::kernels, quickest: [const { OnceLock::new() }; _] };
                Some(Self(&KERNELS)).filter(|hasher| !hasher.candidates(Algorithm::Md5).is_empty())
            }
            $(#[cfg(not(target_arch = $architecture))] None)?
        }
    };
}

impl Hasher {
    back_end!(portable);
    back_end!(avx512, "x86_64");
    back_end!(avx2, "x86_64");
    back_end!(neon, "aarch64");
    // Whether the browser runs it is for the caller to know.
    back_end!(simd128, "wasm32");

    pub(super) fn candidates(self, algorithm: Algorithm) -> Vec<Kernel> {
        (self.0.candidates)(algorithm)
    }

    /// The messages whose probe is a wanted one, each as its row times the batch's width, plus its lane. Without a sieve,
    /// those of the plan's only digest.
    pub(in crate::hand) fn suspects(self, plan: &Plan, batch: &Batch, sieve: Option<&Sieve>) -> Vec<usize> {
        let algorithm = plan.algorithm;
        let kernel =
            self.0.quickest[algorithm as usize].get_or_init(|| race(&self.candidates(algorithm), algorithm));
        kernel(&Task { plan, batch, sieve })
    }
}

/// Each kernel's best time counts, since an interruption only ever adds.
fn race(kernels: &[Kernel], algorithm: Algorithm) -> Kernel {
    if let [only] = kernels {
        return *only;
    }
    let mut batch = Batch::default();
    batch.reset(4..5, 6 * MOST_GROUP_LANES);
    batch.lanes_mut(4).fill(1);
    let varying = batch.varying(BLOCK_WORDS);
    let mut plan = Plan::new(algorithm, &varying, algorithm.earliest_finish(&varying));
    let base = Frame::new(algorithm, State::default(), b"", 0);
    (0..RACED_ROWS).for_each(|_| plan.add_row(&base, None));
    let time = |kernel: &&Kernel| {
        let start = Instant::now();
        kernel(&Task { plan: &plan, batch: &batch, sieve: None });
        start.elapsed()
    };
    *kernels.iter().cycle().take(HEATS * kernels.len()).min_by_key(time).unwrap_or(&kernels[0])
}
