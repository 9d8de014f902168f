#!/usr/bin/env bash
# Runs the hash kernels' tests for aarch64, under qemu. Needs apt and micromamba.
#
# usage: .ci/arm.sh SCRATCH_FOLDER
set -euo pipefail
mkdir -p "${1:?give a scratch folder for the toolchain and the build}"
scratch=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
source .ci/tools.sh
target=aarch64-unknown-linux-gnu
toolchain=$scratch/rust-arm

if ! command -v qemu-aarch64 >/dev/null || ! command -v aarch64-linux-gnu-gcc >/dev/null ||
    [ ! -e /usr/aarch64-linux-gnu/lib/crt1.o ]; then
    install_packages qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
fi

# A standard library works only with the compiler that built it, so both come from conda-forge.
# Without --no-deps they would bring a C toolchain for this machine, which nothing here uses.
if [ ! -d "$toolchain/lib/rustlib/$target" ]; then
    micromamba create --yes --quiet --no-deps --prefix "$toolchain" --override-channels -c conda-forge \
        rust=1.94 "rust-std-$target=1.94" "rust-std-$(rustc --print host-tuple)=1.94"
fi

export RUSTC=$toolchain/bin/rustc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS="-D warnings"
cargo test --locked --manifest-path tests/kernels/Cargo.toml --target "$target" --target-dir "$scratch/arm"
