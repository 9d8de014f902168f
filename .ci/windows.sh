#!/usr/bin/env bash
# Type-checks and lints the workspace, with its tests, for Windows. Nothing is linked or run.
#
# usage: .ci/windows.sh SCRATCH_FOLDER [TARGET]
#
# It needs micromamba, and leaves the toolchain as it is. TARGET may be any whose standard library
# conda-forge has for this very compiler. After a `cargo clippy --workspace --all-targets`, the build
# scripts and procedural macros are reused.
set -euo pipefail
mkdir -p "${1:?give a scratch folder for the standard library}"
scratch=$(cd "$1" && pwd)
target=${2:-x86_64-pc-windows-msvc}
cd "$(dirname "$0")/.."

version=$(rustc --version | cut -d ' ' -f 2)
sysroot=$scratch/std-$target-$version
if [ ! -d "$sysroot/lib/rustlib/$target" ]; then
    micromamba create --quiet --yes --prefix "$sysroot" --channel conda-forge "rust-std-$target==$version"
fi

# A type check needs no C. A setting under a `links` name replaces that crate's build script.
# SQLite's must run, to copy its bindings, so it is told that the library is built already.
LIBSQLITE3_SYS_USE_PKG_CONFIG=1 SQLITE3_LIB_DIR=$sysroot \
    cargo clippy --locked --workspace --all-targets --target "$target" \
    --config "target.$target.rustflags = ['--sysroot', '$sysroot']" \
    --config "target.$target.mimalloc.rustc-link-lib = []" \
    --config "target.$target.ring_core_0_17_14_.rustc-link-lib = []" \
    -- -D warnings
