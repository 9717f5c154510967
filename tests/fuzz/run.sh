#!/usr/bin/env bash
# tests/fuzz/run.sh TARGET [SECONDS]: fuzzes one target. An input that breaks it is written to
# build/fuzz; once that is mended, keep the input in tests/fuzz/seeds/TARGET.
set -euo pipefail
cd "$(dirname "$0")/../.."
. deploy/common.sh
target=${1:?usage: tests/fuzz/run.sh TARGET [SECONDS]}

install_missing programs tests fuzz
build fuzz "fuzz_$target"
mkdir -p "build/fuzz/corpus/$target"
"build/fuzz/bin/fuzz_$target" -max_total_time="${2:-600}" -max_len=10000 -artifact_prefix=build/fuzz/ \
  -print_final_stats=1 "build/fuzz/corpus/$target" "tests/fuzz/seeds/$target"
