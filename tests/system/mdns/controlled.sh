# shellcheck shell=bash
# A scenario for rig.sh: runs its arguments on host A. Each line that they print is run here, where
# the rig's functions are, and is answered with its exit status.
coproc child { "$@"; }
pid=$!
exec {asks}<&"${child[0]}" {answers}>&"${child[1]}"
while read -r command <&"$asks"; do
  status=0
  eval "$command" >&2 || status=$?
  echo "$status" >&"$answers"
done
wait "$pid"
