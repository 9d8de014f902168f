#!/usr/bin/env bash
# Checks the static site: check.sh MITI_BINARY SCRATCH_FOLDER. It runs after site/build.sh, and uses the tools of tests/web/check.sh.
set -euo pipefail
MITI_TEST_BINARY=$(realpath "$1")
export MITI_TEST_BINARY
venv=$2/web
cd "$(dirname "$0")/../.."
export PATH=$PWD/tests/web/node_modules/.bin:$PATH

prettier --print-width 120 --check 'site/{page,root}/**/*.{js,ts}' site/pack.mjs tests/site/*.js
eslint --config tests/web/eslint.config.js site/page site/root site/pack.mjs
for project in tests/site/tsconfig.*.json; do
    tsc --project "$project"
done
node tests/web/old-browsers.js site/page
"$venv/bin/pytest" --quiet -p no:cacheprovider tests/site
