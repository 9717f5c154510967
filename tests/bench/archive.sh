#!/usr/bin/env bash
# tests/bench/archive.sh [GAMES] [ACTIONS]: times the archive's commands on that many games of at
# most that many actions. Needs a release build with tests, and 6 kB of temporary space a game.
set -euo pipefail
cd "$(dirname "$0")/../.."
bin=${BATTISI_BIN:-build/release/bin}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# measure LABEL ARGUMENT...
measure() {
  /usr/bin/time -f "$1: %e s wall, %U s user, %S s system, %M kB" \
    "$bin/battisi" archive "${@:2}" --data-dir "$folder/data"
}

"$bin/make_games" "${1:-100000}" "${2:-100}" >"$folder/games"
measure "import text" import "$folder/games"
measure "import again" import "$folder/games"
du -m "$folder/games" "$folder/data"
measure "export text" export >"$folder/games"
measure "export csv" export --format csv >"$folder/games"
measure "export jsonl" export --format jsonl >"$folder/games"
measure "list" list --player "player 7" >/dev/null
measure "stats" stats >/dev/null
measure "openings" openings >/dev/null
# A late position with few beads, so that every game is searched to its end.
measure "position" list --position "_r..__r.._........................._.b.__..b_ r 0" >/dev/null
measure "backup" backup "$folder/copy" >/dev/null
measure "check" check >/dev/null
dd if=/dev/zero of="$folder/data/battisi.db" bs=4096 seek=100 count=1 conv=notrunc status=none
measure "rescue" rescue >/dev/null
measure "restore" restore --yes "$folder/copy" >/dev/null
rm -r "$folder/data" "$folder/copy"
measure "import jsonl" import "$folder/games"
