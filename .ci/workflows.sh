#!/usr/bin/env bash
# Lints the GitHub workflows, and the shell scripts in them. It needs micromamba.
#
# usage: .ci/workflows.sh SCRATCH_FOLDER
set -euo pipefail
mkdir -p "${1:?give a scratch folder for the linters}"
linters=$(cd "$1" && pwd)/actionlint
cd "$(dirname "$0")/.."

if [ ! -x "$linters/bin/actionlint" ]; then
    micromamba create --quiet --yes --prefix "$linters" --channel conda-forge actionlint shellcheck
fi
"$linters/bin/actionlint" -shellcheck "$linters/bin/shellcheck" .github/workflows/*.yml
