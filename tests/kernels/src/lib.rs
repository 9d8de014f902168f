//! The hash kernels alone, with their tests, for `.ci/arm.sh` and `.ci/avx512.sh` to build in seconds.

#![cfg(test)]
#![allow(dead_code, unused_imports, reason = "the search that uses the kernels is not built")]

// The kernels make their items visible to a module of this name.
#[path = "../../../src/hand"]
mod hand {
    mod hashing;
}
