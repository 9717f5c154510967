#!/usr/bin/env bash
# tests/bench/export.sh [GAMES]: how long that many games take over the wire, within the usual rate,
# and players' latency meanwhile. Needs a release build with tests.
set -euo pipefail
cd "$(dirname "$0")/../.."
bin=${BATTISI_BIN:-build/release/bin}
games=${1:-10000}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# Prints the pages' text, from ws://127.0.0.1:$PORT.
cat >"$folder/over_websocket.py" <<'PYTHON'
import json, os, sys, websocket

link = websocket.create_connection(
    f"ws://127.0.0.1:{os.environ['PORT']}/ws", skip_utf8_validation=True
)
link.send('{"type":"hello","name":"Reader"}')
request = {"type": "export", "format": sys.argv[1]}
link.send(json.dumps(request))
while (message := json.loads(link.recv()))["type"] != "error":
    sys.stdout.write(message.get("text", ""))
    if message["type"] == "ping":
        link.send('{"type":"pong"}')
    elif message["type"] == "export":
        if message["next"] is None:
            sys.exit()
        link.send(json.dumps(request | {"cursor": message["next"]}))
sys.exit(message["message"])
PYTHON

# measure LABEL COMMAND: it fails unless every game has come.
measure() {
  rm -rf "$folder/data"
  cp -r "$folder/archive" "$folder/data"
  sync
  "$bin/load" beside "$folder/data" \
    "/usr/bin/time -f '$1: %e s, %M kB' $2 >$folder/got && grep VmHWM /proc/\$DAEMON/status"
  [ "$(grep -cE '^\[Red "player|player [0-9]+"?,' "$folder/got")" = "$games" ]
  du -m "$folder/got" | cut -f1 | sed 's/$/ MB/'
}

"$bin/make_games" "$games" 100 | "$bin/battisi" archive import - --data-dir "$folder/archive"
export XDG_STATE_HOME=$folder
for format in text jsonl csv; do
  measure "$format over TCP" \
    "$bin/battisi archive export --server 127.0.0.1:\$PORT --format $format"
  measure "$format over WebSocket" "/usr/bin/python3 $folder/over_websocket.py $format"
done
