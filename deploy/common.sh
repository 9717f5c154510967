# shellcheck shell=bash
# Installing and building, for the scripts that do either. Source it from the project's root.

# The lines of deploy/packages.txt under the given [headings].
packages_for() {
  awk -v wanted=" $* " '/^\[/ { take = index(wanted, " " substr($0, 2, length($0) - 2) " "); next }
    take && /^[a-z]/ && !seen[$0]++' deploy/packages.txt
}

any_installed() {
  local name
  for name in ${1//|/ }; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null)" = installed ] && return
  done
  return 1
}

first_available() {
  local name
  for name in ${1//|/ }; do
    [[ $(LC_ALL=C apt-cache policy "$name") =~ Candidate:\ [0-9] ]] && break
  done
  echo "$name"
}

# install_missing HEADING...
install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed for you: see deploy/packages.txt." >&2
    return
  fi
  local choice missing=() names=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for choice in $(packages_for "$@"); do
    any_installed "$choice" || missing+=("$choice")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing what is missing: ${missing[*]}" >&2
  if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "That needs root, and sudo is not installed. Run this script once as root." >&2
      return 1
    fi
    as_root=(sudo "${as_root[@]}")
  fi
  "${as_root[@]}" apt-get update -qq >&2
  for choice in "${missing[@]}"; do names+=("$(first_available "$choice")"); done
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${names[@]}" >&2
}

# One compiler for each core, but no more than fit in the free memory at 1 GB each.
# CMAKE_BUILD_PARALLEL_LEVEL, if it is set, decides instead.
build_jobs() {
  if [ -n "${CMAKE_BUILD_PARALLEL_LEVEL:-}" ]; then echo "$CMAKE_BUILD_PARALLEL_LEVEL" && return; fi
  awk -v cores="$(nproc)" '/^MemAvailable/ { fit = int($2 / 1000000) }
    END { print (fit < 1 ? 1 : fit < cores ? fit : cores) }' /proc/meminfo
}

# build PRESET [-DOPTION=VALUE | TARGET]...
build() {
  local preset=$1 argument options=() targets=()
  for argument in "${@:2}"; do
    if [[ $argument == -D* ]]; then options+=("$argument"); else targets+=(--target "$argument"); fi
  done
  cmake --preset "$preset" --log-level=WARNING "${options[@]}" >/dev/null
  cmake --build --preset "$preset" --parallel "$(build_jobs)" "${targets[@]}" >&2
}

# Where sysroots and the slow checks' Debian roots are kept.
roots_folder() { realpath -m "${BATTISI_ROOTS:-build/roots}"; }

# emulator_for ARCH: the words to put before a cross-built program to run it.
emulator_for() {
  local -A cpu=([amd64]=x86_64 [arm64]=aarch64 [armhf]=arm)
  echo "qemu-${cpu[$1]}-static -L $(roots_folder)/sysroot-$1"
}
