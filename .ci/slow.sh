#!/usr/bin/env bash
# Plays whole Wordle strategies on a release build. It needs ../shared/data.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo test --locked --release --test cli -- --ignored slow::
