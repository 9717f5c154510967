# shellcheck shell=bash disable=SC2034 # the scripts use these
# What the box's scripts share. They run as root. Users' text stays in files, and is never a word
# of a command.
set -euo pipefail
shopt -s nullglob
umask 027

card=/boot/firmware
run=/run/battisi-box  # The server can read it, but for the sticks.
kept=/var/lib/battisi-box

# explain <TEXT: puts it beside the settings; no text removes it. The card is written only if that
# changes something, and is otherwise left read-only if it was.
explain() {
  local file=$card/battisi-problem.txt text
  text=$(sed '1s/^/\xEF\xBB\xBF/; s/$/\r/')
  [ "$text" != "$(cat "$file" 2>/dev/null)" ] || return 0
  local was_read_only=
  [ -w "$card" ] || { was_read_only=yes && mount -o remount,rw "$card"; }
  if [ -n "$text" ]; then printf '%s\n' "$text" >"$file"; else rm "$file"; fi
  sync --file-system "$card"
  [ -z "$was_read_only" ] || mount -o remount,ro "$card"
}

# keep NAME <TEXT: after a power cut the file has the old text or the new.
keep() {
  cat >"$kept/$1.new"
  sync "$kept/$1.new"
  mv "$kept/$1.new" "$kept/$1"
  sync "$kept"
}

chosen_stick() { cat "$kept/stick" 2>/dev/null || true; }

# The server reads the box's folder again, and makes a backup if one is due.
tell_server() { systemctl --no-block try-reload-or-restart battisi.service 2>/dev/null || true; }

# choose_stick [ID]: backups go there, or with no ID to no stick.
choose_stick() {
  local before id
  before=$(chosen_stick)
  if [ -n "${1:-}" ]; then
    echo "$1" | keep stick
    touch "$run/has_stick"
  else
    rm -f "$kept/stick" "$run/has_stick"
    sync "$kept"
  fi
  for id in $before ${1:-}; do /usr/libexec/battisi-box/stick remount "$id" >&2 || true; done
  tell_server
}

# use_stick ID: fails, and keeps the earlier choice, if that one cannot be written to.
use_stick() {
  local before
  before=$(chosen_stick)
  [ "$before" != "$1" ] || [ ! -e "$run/sticks/$1/chosen" ] || return 0
  choose_stick "$1"
  [ -e "$run/sticks/$1/chosen" ] || { choose_stick "$before" && false; }
}

# club_in FOLDER: the name of the backup to restore. It is the newest of its server, and if there
# are several servers, the largest of those: dates mean little here.
club_in() {
  [ -d "$1" ] && [ ! -L "$1" ] || return 0
  find "$1" -maxdepth 1 -type f -regextype egrep \
    -regex '.*/battisi-[0-9]{6,12}-[0-9]{4}-[0-9]{2}-[0-9]{2}-[0-9a-f]{1,32}\.db' -printf '%f %s\n' |
    sort -t- -k2,2nr | awk '{ split($1, part, "-") } !seen[part[6]]++' | sort -k2,2nr |
    sed 's/ .*//; 1!d' || true
}
