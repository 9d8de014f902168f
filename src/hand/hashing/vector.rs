//! The one kind of lane that all three hashes are written for.

/// Some lanes of 32 bits. All arithmetic wraps. A back end overrides what it has an instruction for.
pub(super) trait Vector: Copy {
    const WIDTH: usize;
    /// Whether [`Self::choose`] is one instruction.
    const CAN_CHOOSE: bool = false;
    /// Whether the chains outnumber the registers. Then all but each chain's newest word stay in memory, which is far
    /// quicker than the spills that the compiler would choose.
    const HAS_FEW_REGISTERS: bool = false;

    fn splat(value: u32) -> Self;
    /// From the first `WIDTH` values.
    fn load(values: &[u32]) -> Self;
    fn store(self, values: &mut [u32]);
    /// Whether any lane is zero.
    fn has_zero(self) -> bool;

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn and_not(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    fn rotate_left<const BITS: i32>(self) -> Self;

    /// Each bit from `ones` where this has a one, and else from `zeros`.
    #[inline(always)]
    fn choose(self, ones: Self, zeros: Self) -> Self {
        ones.xor(zeros).pinned().and(self).xor(zeros)
    }

    #[inline(always)]
    fn parity(self, second: Self, third: Self) -> Self {
        second.xor(third).xor(self)
    }

    /// In SHA-256, one step's `self ^ second` is the next one's `second ^ third`.
    #[inline(always)]
    fn majority(self, second: Self, third: Self) -> Self {
        if Self::CAN_CHOOSE {
            return second.xor(third).choose(self, second);
        }
        self.xor(second).and(second.xor(third)).xor(second)
    }

    /// The same value, but the compiler must compute it as written. It would otherwise regroup a step's sum, and put work
    /// that needs no new word after the newest one.
    #[inline(always)]
    fn pinned(self) -> Self {
        self
    }

    /// MD5's new `a`, if the back end does better than the compiler. `LIKE` is a step of the same kind.
    #[inline(always)]
    fn whole_md5_step<const LIKE: usize>(_state: [Self; 4], _addend: Self) -> Option<Self> {
        None
    }
}

/// Methods of one expression each, all inlined. After `unsafe:` each is unsafe, and its file says why that is sound.
macro_rules! operations {
    ($(fn $name:ident $parameters:tt -> $result:ty { $body:expr })+) => {
        $(#[inline(always)] fn $name $parameters -> $result { $body })+
    };
    (unsafe: $(fn $name:ident $parameters:tt -> $result:ty { $body:expr })+) => {$(
        #[inline(always)]
        fn $name $parameters -> $result {
            // SAFETY: see the top of the file that calls this.
            unsafe { $body }
        }
    )+};
}

pub(super) use operations;
