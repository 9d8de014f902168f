//! Whether this browser has WebAssembly's vectors.
//!
//! A module cannot ask, and one that holds a vector instruction does not load without them. So in an older browser
//! the site's loader first replaces the body of each function that has one by `return 0`. That makes this probe say no,
//! and no other of them is then called. Each has `simd128` in its path, which the site's build checks.
//!
//! LLVM gives a whole unit of code the features of any function that it so much as names. So the site makes each module
//! a unit, and the others call a module with vectors only through a function that asks for none.

#[cfg(target_arch = "wasm32")]
#[inline(never)]
pub(crate) fn is_available() -> bool {
    with_a_vector()
}

#[cfg(target_arch = "wasm32")]
#[target_feature(enable = "simd128")]
fn with_a_vector() -> bool {
    use std::arch::wasm32::{u32x4_splat, v128_any_true};
    v128_any_true(std::hint::black_box(u32x4_splat(1)))
}

#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn is_available() -> bool {
    false
}
