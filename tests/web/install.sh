#!/usr/bin/env bash
# Installs what the browser tests and the JavaScript linters need, if it is missing.
set -euo pipefail
cd "$(dirname "$0")/../.."
. deploy/common.sh

install_missing browser
if ! command -v node >/dev/null || ! command -v npm >/dev/null; then install_missing node; fi
cd tests/web
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --loglevel=error >&2
