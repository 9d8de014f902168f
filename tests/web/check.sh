#!/usr/bin/env bash
# Checks the page and the server: check.sh MITI_BINARY SCRATCH_FOLDER. Needs Node.js, Python 3 and Chromium.
set -euo pipefail
MITI_TEST_BINARY=$(realpath "$1")
export MITI_TEST_BINARY
venv=$2/web
cd "$(dirname "$0")/../.."

python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check --requirement tests/web/requirements.txt
npm ci --silent --prefix tests/web
export PATH=$PWD/tests/web/node_modules/.bin:$PATH

prettier --print-width 120 --check 'src/web/page/**/*.{js,css,html}' '!**/vendor/**' tests/web/*.js
eslint --config tests/web/eslint.config.js src/web/page
"$venv/bin/pytest" --quiet -p no:cacheprovider tests/web
