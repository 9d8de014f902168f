//! The kernels that this processor can run.

use std::ops::Range;

use super::batch::Batch;
use super::kernel::{Kernel, Task};
#[cfg(target_arch = "aarch64")]
use super::neon;
use super::plan::Plan;
use super::portable;
use super::sieve::Wanted;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};

/// A kernel that this processor is known to run.
#[derive(Clone, Copy)]
pub(crate) struct Hasher(pub(super) Kernel);

impl Hasher {
    pub(in crate::hand) const PORTABLE: Self = Self(portable::hash);

    pub(in crate::hand) fn avx512() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        return avx512::kernel().map(Self);
        #[cfg(not(target_arch = "x86_64"))]
        None
    }

    pub(in crate::hand) fn avx2() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        return avx2::kernel(avx2::Chains::for_this_processor()).map(Self);
        #[cfg(not(target_arch = "x86_64"))]
        None
    }

    pub(in crate::hand) fn neon() -> Option<Self> {
        #[cfg(target_arch = "aarch64")]
        return neon::kernel().map(Self);
        #[cfg(not(target_arch = "aarch64"))]
        None
    }

    /// Whether the browser runs it is for the caller to know.
    pub(in crate::hand) fn simd128() -> Option<Self> {
        #[cfg(target_arch = "wasm32")]
        return Some(Self(super::simd128::hash));
        #[cfg(not(target_arch = "wasm32"))]
        None
    }

    /// Those of the lanes whose probe is a wanted one, in order.
    pub(in crate::hand) fn suspects(
        self,
        plan: &Plan,
        batch: &Batch,
        lanes: Range<usize>,
        wanted: Wanted<'_>,
    ) -> Vec<usize> {
        (self.0)(&Task { plan, batch, lanes, wanted })
    }
}
