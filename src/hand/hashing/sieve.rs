//! Tells a wanted probe from the rest.
//!
//! Nearly every probe is unwanted, so a kernel first asks about several of them, with one
//! load apiece, and looks closer only if one may be wanted.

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
        self.mesh().may_have_any(&[probe]) && self.probes.binary_search(&probe).is_ok()
    }

    #[inline(always)]
    pub(super) fn mesh(&self) -> Mesh<'_> {
        let mask = self.absent_bits.len() - 1;
        // Cut like this, the compiler sees that a look-up needs no bounds check.
        Mesh { absent_bits: &self.absent_bits[..=mask], mask }
    }
}

/// The part of a sieve that a kernel asks first.
#[derive(Clone, Copy)]
pub(super) struct Mesh<'a> {
    absent_bits: &'a [u32],
    mask: usize,
}

impl Mesh<'_> {
    #[inline(always)]
    pub fn may_have_any(self, probes: &[u32]) -> bool {
        probes.iter().any(|probe| self.absent_bits_of(*probe) == 0)
    }

    /// The same with no branch, since one between a hash's steps makes the compiler spill their state.
    #[inline(always)]
    pub fn may_have_any_unbranched(self, probes: &[u32]) -> bool {
        let mut least = u32::MAX;
        for (place, probe) in probes.iter().enumerate() {
            // Turning keeps a zero, and stops the compiler from gathering four or more in a vector, which is slower.
            least = least.rotate_left((place % 3 == 0).into()).min(self.absent_bits_of(*probe));
        }
        least == 0
    }

    #[inline(always)]
    fn absent_bits_of(self, probe: u32) -> u32 {
        self.absent_bits[probe as usize & self.mask] & probe
    }
}
