//! One lane at a time, in loops that the compiler turns into whatever vectors the target has.

use super::algorithm::Algorithm;
use super::kernel::{Kernel, MOST_GROUP_LANES, hash};
use super::md5::Md5;
use super::sha1::Sha1;
use super::sha256::Sha256;
use super::vector::{Vector, operations};

/// Its groups are as large as AVX-512's, so every processor tests how that kernel divides a batch.
pub(super) fn kernels(algorithm: Algorithm) -> Vec<Kernel> {
    vec![match algorithm {
        Algorithm::Md5 => hash::<Md5, _, u32, MOST_GROUP_LANES>,
        Algorithm::Sha1 => hash::<Sha1, _, u32, MOST_GROUP_LANES>,
        Algorithm::Sha256 => hash::<Sha256, _, u32, MOST_GROUP_LANES>,
    }]
}

impl Vector for u32 {
    const WIDTH: usize = 1;
    const HAS_FEW_REGISTERS: bool = true;

    operations! {
        fn splat(value: u32) -> Self { value }
        fn load(values: &[u32]) -> Self { values[0] }
        fn store(self, values: &mut [u32]) -> () { values[0] = self }
        fn has_zero(self) -> bool { self == 0 }
        fn add(self, other: Self) -> Self { self.wrapping_add(other) }
        fn sub(self, other: Self) -> Self { self.wrapping_sub(other) }
        fn and(self, other: Self) -> Self { self & other }
        fn and_not(self, other: Self) -> Self { self & !other }
        fn xor(self, other: Self) -> Self { self ^ other }
        fn shift_right(self, bits: u32) -> Self { self >> bits }
    }

    #[inline(always)]
    fn rotate_left<const BITS: i32>(self) -> Self {
        u32::rotate_left(self, BITS.cast_unsigned())
    }
}
