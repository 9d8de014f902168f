//! Takes a group's probes through the sieve a few at a time.
//!
//! The steps keep only the vector units busy, and the sieve only the others. So MD5, whose steps are few, sifts each row's
//! probes between the steps of the next, in the kernels that hold their state in registers.

use std::cell::Cell;
use std::num::NonZero;

use super::sieve::Mesh;

/// As many as MD5's middle rounds have turns.
const PARTS: usize = 8;

pub(super) struct Sifter<'a> {
    /// Their number is a constant in each kernel, which unrolls the loops over them.
    pub probes: &'a mut [u32],
    mesh: Mesh<'a>,
    /// A bit for each part that may hold a wanted probe.
    doubts: Cell<u8>,
}

impl<'a> Sifter<'a> {
    #[inline(always)]
    pub fn new(probes: &'a mut [u32], mesh: Mesh<'a>) -> Self {
        Self { probes, mesh, doubts: Cell::new(0) }
    }

    /// For use between steps.
    #[inline(always)]
    pub fn sift(&self, part: usize) {
        let is_doubtful = self.mesh.may_have_any_unbranched(self.part(part).1);
        self.doubts.update(|doubts| doubts | u8::from(is_doubtful) << part);
    }

    #[inline(always)]
    pub fn sift_all(&self) {
        for part in 0..PARTS {
            if self.mesh.may_have_any(self.part(part).1) {
                self.doubts.update(|doubts| doubts | 1 << part);
            }
        }
    }

    /// The first lane and the probes of a part that may hold a wanted one.
    #[inline(always)]
    pub fn take_doubtful_part(&self) -> Option<(usize, &[u32])> {
        let part = NonZero::new(self.doubts.get())?.trailing_zeros() as usize;
        self.doubts.update(|doubts| doubts & (doubts - 1));
        Some(self.part(part))
    }

    #[inline(always)]
    fn part(&self, part: usize) -> (usize, &[u32]) {
        let length = self.probes.len().div_ceil(PARTS);
        (part * length, self.probes.chunks(length).nth(part).unwrap_or_default())
    }
}
