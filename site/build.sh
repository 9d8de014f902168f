#!/usr/bin/env bash
# Builds the static site in target/site. It needs Node.js 20 with npm, and clang for SQLite.
#
# Without Rust's target wasm32-unknown-unknown it takes a compiler from conda-forge, with micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/tools.sh
target=wasm32-unknown-unknown
work=target/site-build

clang=$(command -v clang-19 clang | head -n 1 || true)
[ -n "$clang" ] || { need clang-19 clang-19 && clang=clang-19; }
rustc=rustc
[ -d "$(rustc --print target-libdir --target $target)" ] || { cross_toolchain && rustc=$toolchain/bin/rustc; }

cargo fetch --locked --quiet --target $target
remapping=$(printf -- '--remap-path-prefix=%s=crates ' "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*)
# The paths in panics' messages would name this machine's folders, and Chrome 90 has no reference types.
CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="$remapping -C target-feature=-reference-types" \
    RUSTC=$rustc CC_wasm32_unknown_unknown=$clang \
    cargo build --locked --package miti-site --lib --profile site --target $target --target-dir $work
cargo run --locked --quiet --package miti-site --features bind --bin bind --config profile.dev.opt-level=0 --target-dir $work -- \
    $work/$target/site/engine.wasm $work/engine
node site/pack.mjs $work/engine target/site
