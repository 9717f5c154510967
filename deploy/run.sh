#!/usr/bin/env bash
# deploy/run.sh [daemon flags]: installs what is missing, builds the programs, starts the daemon.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")

pushd "$root" >/dev/null
. deploy/common.sh
install_missing programs serving
build release battisid battisi
popd >/dev/null # so that relative paths in the flags mean what the user meant
exec "$root/build/release/bin/battisid" "$@"
