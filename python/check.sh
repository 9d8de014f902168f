#!/usr/bin/env bash
# Builds the wheel, installs it in a new environment, and lints and tests the package.
#
# usage: python/check.sh SCRATCH_FOLDER
#
# It builds in the dev profile, in the workspace's `target`. PyO3 turns on more features of `syn` and
# `once_cell`, so only earlier `cargo test` and `cargo clippy` runs with `--workspace` are reused in full.
set -euo pipefail
mkdir -p "${1:?give a scratch folder for the virtual environments}"
scratch=$(cd "$1" && pwd)
cd "$(dirname "$0")"
tools=$scratch/python-tools/bin
installed=$scratch/python-wheel/bin

python3 -m venv "$scratch/python-tools"
"$tools/pip" install --quiet --disable-pip-version-check --no-compile maturin mypy ruff

cargo fmt --check --package miti-python
cargo clippy --locked --package miti-python --no-deps -- -D warnings
"$tools/ruff" check .
"$tools/ruff" format --check .
"$tools/mypy" --strict package/miti examples

rm -rf "$scratch/wheels"
"$tools/maturin" build --locked --profile dev --compression-method stored --out "$scratch/wheels"
python3 -m venv --clear --without-pip "$scratch/python-wheel"
"$tools/pip" --python "$installed/python" install --quiet --disable-pip-version-check --no-compile \
    "$scratch"/wheels/miti-*-abi3-*.whl pytest

"$installed/pytest" --quiet -p no:cacheprovider
