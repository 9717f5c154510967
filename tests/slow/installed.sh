#!/usr/bin/env bash
# Inside a bare root: the package brings all that it needs. Then adds what booted.sh needs.
# shellcheck source=tests/slow/steps.sh
. /check/steps.sh

step "It installs, and plays as its own user"
apt-get update -qq
add /check/battisi.deb
says '^avahi-daemon$' dpkg-deb --field /check/battisi.deb Recommends
fails says 'boost|spdlog|fmt|toml' dpkg-deb --field /check/battisi.deb Depends
setpriv --reuid=battisi --regid=battisi --clear-groups \
  battisid --config /etc/battisi/battisi.toml --data-dir /tmp/data "${on_loopback[@]}" >/tmp/out &
eventually grep -q '^listening on' /tmp/out
says '^battisi$' stat -c %U /tmp/data/battisi.db
play_on /tmp/out battisi

step "A Python bot plays there"
add /check/python.deb
says ' as red against Guru \(easy\): ' \
  timeout 120 python3 /usr/share/doc/python3-battisi/examples/five_lines.py \
  "$(sed -n 's/^listening on //p' /tmp/out)" --pin 0427 --level easy
kill $!
wait $!

add avahi-daemon bash-completion dbus iproute2 man-db systemd-sysv

step "The man pages have every option and command"
# names_in COMMAND...: the options and commands in its --help.
names_in() { "$@" --help | sed -nE 's/^  ((--)?[a-z][a-z-]*).*/\1/p'; }
export MANWIDTH=200
for name in $(names_in battisid); do says " $name" man battisid; done
for name in $(names_in battisi); do says " $name" man battisi; done
says '^ +--beads N' man battisi

step "Bash completes"
offered() {
  bash -c '. /usr/share/bash-completion/bash_completion
    COMP_LINE=$1 COMP_POINT=${#1}
    read -ra COMP_WORDS <<<"$1"
    [[ $1 != *" " ]] || COMP_WORDS+=("")
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    . "/usr/share/bash-completion/completions/${COMP_WORDS[0]}"
    _battisi 2>/dev/null
    echo "${COMPREPLY[*]}"' - "$1"
}
says '^play players perft$' offered 'battisi p'
says '^build$' offered 'battisi tables '
says '^--beads$' offered 'battisi tables build --be'
says '^text json$' offered 'battisid --log-format '
says '^/etc/battisi/battisi.toml$' offered 'battisid --config /etc/battisi/b'

if grep -qx VERSION_CODENAME=bookworm /etc/os-release; then
  step "The example bot builds against libbattisi-dev"
  add /check/library.deb cmake g++ ninja-build pkgconf
  cmake -S /check/examples -B /tmp/bot -G Ninja >/dev/null
  cmake --build /tmp/bot >/dev/null
  says '^usage: bot' bash -c '! /tmp/bot/bot'
fi
