#!/usr/bin/env bash
# Installs the crate, the sdist and the wheel outside the checkout, and has each solve the README's puzzle.
# It also lints the library without its features.
set -euo pipefail
cd "$(dirname "$0")/.."
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
# The dependencies are built once for all three, in the profile that the tests have built them in.
export MATURIN_PEP517_ARGS='--profile dev'
export CARGO_TARGET_DIR=$PWD/target

cargo clippy --locked --no-default-features --all-targets -- -D warnings
python3 -m venv "$outside/tools"
"$outside/tools/bin/pip" install --quiet --disable-pip-version-check maturin
cargo package --locked --allow-dirty --no-verify
tar -xzmf target/package/miti-*.crate -C "$outside"
(cd python && "$outside/tools/bin/maturin" sdist --out "$outside/dist")
cd "$outside"

solve() {
    "$1" --db "$1.db" hand search e5054cebdfc9b0e67be3c9515e65e033 | grep 2m3m4m5m6m7m7m7m7m8m9m9m9m
}

cargo install --debug --quiet --locked --path miti-* --root crate
solve crate/bin/miti

# pip installs an sdist by building its wheel, so this tries both.
tools/bin/pip wheel --quiet --disable-pip-version-check --wheel-dir dist dist/miti-*.tar.gz
python3 -m venv wheel
wheel/bin/pip install --quiet --disable-pip-version-check --no-index dist/miti-*-abi3-*.whl
solve wheel/bin/miti
grep -q OpenCC wheel/lib/python*/site-packages/miti-*.dist-info/licenses/LICENSES.txt
