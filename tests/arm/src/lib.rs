//! The hash kernels alone, with their tests, for `.ci/arm.sh` to cross-compile in seconds.

#![cfg(test)]

// The kernels make their items visible to a module of this name.
#[path = "../../../src/hand"]
mod hand {
    mod hashing;
}
