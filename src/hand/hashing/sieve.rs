//! Tells a wanted probe from the rest.
//!
//! Nearly every probe is unwanted, so a kernel first asks about a whole group of them, with one
//! load apiece, and looks closer only at a group that may hold one.

/// With eight, about one unwanted probe in a thousand passes, and a thousand targets fit the
/// processor's first cache.
const SLOTS_PER_TARGET: usize = 8;

/// A set of probes that is quick to ask.
pub(in crate::hand) struct Sieve {
    /// Sorted.
    probes: Vec<u32>,
    /// A probe's low bits choose its slot, which holds the bits that no wanted probe of that slot has.
    /// So a probe with any of them is not wanted. The length is a power of two.
    absent_bits: Vec<u32>,
}

impl Sieve {
    pub fn new(probes: impl Iterator<Item = u32>) -> Self {
        let mut probes: Vec<u32> = probes.collect();
        probes.sort_unstable();
        let slots = (probes.len() * SLOTS_PER_TARGET).next_power_of_two();
        let mut absent_bits = vec![u32::MAX; slots];
        for &probe in &probes {
            absent_bits[probe as usize & (slots - 1)] &= !probe;
        }
        Self { probes, absent_bits }
    }

    pub(super) fn has(&self, probe: u32) -> bool {
        self.may_have_any(&[probe]) && self.probes.binary_search(&probe).is_ok()
    }

    /// Inlined into each kernel, which unrolls it.
    #[inline(always)]
    pub(super) fn may_have_any(&self, probes: &[u32]) -> bool {
        // There is always a slot, but ruling that out here spares the loop a bounds check.
        let Some(mask) = self.absent_bits.len().checked_sub(1) else { return false };
        probes.iter().any(|probe| self.absent_bits[*probe as usize & mask] & probe == 0)
    }
}
