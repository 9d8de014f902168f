#!/bin/sh
# Fuzzes the importer with libFuzzer, on stable Rust. Arguments go to libFuzzer, as in -max_total_time=300.
# What it learns is kept in target/corpus, and any input that fails in target/.
set -eu
cd "$(dirname "$0")"

export RUSTFLAGS="--cfg fuzzing -C passes=sancov-module -C llvm-args=-sanitizer-coverage-level=3 \
-C llvm-args=-sanitizer-coverage-inline-8bit-counters -C llvm-args=-sanitizer-coverage-pc-table \
-C llvm-args=-sanitizer-coverage-trace-compares"

mkdir -p target/corpus
# Naming the target keeps those flags from build scripts, which have no libFuzzer to link to.
exec cargo run --target host-tuple -- -artifact_prefix=target/ -max_len=4096 -timeout=10 \
    "$@" target/corpus ../cases/lists
