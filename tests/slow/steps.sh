# shellcheck shell=bash
# What the scripts that run inside a root share.
set -Eeuo pipefail
trap 'echo "Failed at ${BASH_SOURCE[0]}:$LINENO: $BASH_COMMAND"' ERR

step() { echo "-- $1"; }

add() {
  apt-get install -y -qq --no-install-recommends "$@" >/check/apt.log 2>&1 || ! tail /check/apt.log
}

# says PATTERN COMMAND...: the command succeeds, and its output matches.
says() {
  local output
  output=$("${@:2}" 2>&1) && grep -qE -- "$1" <<<"$output" && return
  printf 'Wanted /%s/ from %s, and got:\n%s\n' "$1" "${*:2}" "$output"
  return 1
}

fails() { if "$@" >/dev/null 2>&1; then echo "Wanted a failure from $*" && return 1; fi; }

# eventually COMMAND...: it succeeds within two minutes.
eventually() {
  local deadline=$((SECONDS + 120))
  until "$@" >/dev/null 2>&1; do
    if ((SECONDS > deadline)); then "$@" && return || return 1; fi
    sleep 0.5
  done
}

# play BATTISI SERVER PIN: one game to its result by the rules, and one against the Guru.
play() {
  local client=(timeout 120 "$1" play "$2" --pin "$3" --new)
  says 'wins as Blue: the capture target' "${client[@]}" --self --rules capture_target=1 <<<$'c4-c5\nc6xc4'
  says 'wins as Blue: .*resign' "${client[@]}" --level master --side red --think-ms 100 <<<$'a4-a5\nresign'
}

# play_on LOG BATTISI: plays on the daemon that wrote the log, which has the PIN 0427.
play_on() { play "$2" "$(sed -n 's/^listening on //p' "$1")" 0427; }

# shellcheck disable=SC2034 # for the scripts that source this
on_loopback=(--listen 127.0.0.1 --port 0 --no-mdns --tables 0 --pin 0427)
