#!/usr/bin/env bash
# Inside a root that holds a clone: deploy/run.sh ends with a daemon on which a game can be played.
cd "$(dirname "$0")/../.." || exit
. tests/slow/steps.sh

: >/tmp/out
deploy/run.sh "${on_loopback[@]}" >/tmp/out &
daemon=$!
until grep -q '^listening on' /tmp/out; do
  kill -0 "$daemon"
  sleep 1
done
play_on /tmp/out build/release/bin/battisi
kill "$daemon"
wait "$daemon"
