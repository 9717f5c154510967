#!/usr/bin/env bash
# tests/tsan.sh [ctest flags]: the system tests against programs built with ThreadSanitizer. A
# report from a daemon or a client fails the test that started it.
set -euo pipefail
cd "$(dirname "$0")/.."
. deploy/common.sh

install_missing programs tests
build tsan -DBATTISI_TESTS=ON battisid battisi battisi-lab client_puppet example_bot example_engine \
  faulty_io make_games
export TSAN_OPTIONS="suppressions=$PWD/tests/tsan.supp"
# Older sanitizer runtimes cannot start under the widest address randomisation.
setarch -R ctest --test-dir build/tsan --output-on-failure --timeout 1200 -R '^system\.' "$@"
