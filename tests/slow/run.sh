#!/usr/bin/env bash
# tests/slow/run.sh [CHECK...]: the checks that are too slow for .ci/run. It needs root,
# on Debian 12 for amd64. With no CHECK, all of them run.
#
#   package-12, package-13  The amd64 package in a clean root, first bare and then booted.
#   source-12, source-13    deploy/run.sh in a clean root that holds a clone of HEAD. On 12, also
#                           tests/run.sh.
#   source-small            deploy/run.sh in a clone of HEAD, as on a machine with 1 GB of memory.
#   arm64, armhf            The packages, and the tests under qemu-user.
#   box                     deploy/image.sh, and its card's first evenings under QEMU.
#   room-asan, room-tsan    The busy room under a sanitizer: see room.sh.
set -euo pipefail
cd "$(dirname "$0")/../.."
. deploy/common.sh

all=(package-12 package-13 source-12 source-13 source-small arm64 armhf box room-asan room-tsan)
declare -A suite=([12]=bookworm [13]=trixie)
roots=$(roots_folder)

# make_root RELEASE FOLDER
make_root() {
  local tarball=$roots/${suite[$1]}-base.tar
  if [ ! -s "$tarball" ]; then
    mmdebstrap --quiet --variant=minbase --format=tar "${suite[$1]}" "$tarball.part"
    mv "$tarball.part" "$tarball"
  fi
  rm -rf --one-file-system "$2"
  mkdir "$2"
  tar -xf "$tarball" -C "$2"
  cp /etc/resolv.conf /etc/hosts "$2/etc"
  echo force-unsafe-io >"$2/etc/dpkg/dpkg.cfg.d/fast"
  # A package must not start its service on the host's network.
  printf '#!/bin/sh\nexit 101\n' | install -m 755 /dev/stdin "$2/usr/sbin/policy-rc.d"
}

# enter ROOT COMMAND...: its mounts and processes are private, and end with it.
enter() {
  local variables=(HOME=/root PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive)
  if [ -f "${NODE_EXTRA_CA_CERTS:-}" ]; then # Behind a proxy, npm needs its certificate.
    cp "$NODE_EXTRA_CA_CERTS" "$1/etc/proxy.pem"
    variables+=(NODE_EXTRA_CA_CERTS=/etc/proxy.pem)
  fi
  # shellcheck disable=SC2016 # for the inner shell
  unshare --mount --pid --fork --kill-child bash -ec '
    mount --bind "$1" "$1"
    mount --rbind /dev "$1/dev"
    mount -t proc proc "$1/proc"
    mount -t sysfs -o ro sysfs "$1/sys"
    chroot "$1" "${@:2}"; exit' - "$1" env -i "${variables[@]}" "${@:2}"
}

# boot ROOT COMMAND: runs the command once systemd is up, on a network of its own.
boot() {
  local unit=()
  [ -d /run/systemd/system ] || unit=(--keep-unit)
  mv "$1/usr/sbin/policy-rc.d" "$1/check"
  echo chai >"$1/etc/hostname"
  cat >"$1/etc/systemd/system/check.service" <<END
[Unit]
After=multi-user.target
SuccessAction=exit
FailureAction=exit
[Service]
Type=oneshot
ExecStart=$2
StandardOutput=file:/check/log
END
  local status=0
  SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1 timeout 1200 systemd-nspawn --quiet --register=no "${unit[@]}" \
    --directory="$1" --private-network --console=passive --link-journal=no \
    --boot systemd.wants=check.service || status=$?
  mv "$1/check/policy-rc.d" "$1/usr/sbin"
  cat "$1/check/log"
  [ "$status" = 0 ] && grep -qx 'All steps passed.' "$1/check/log"
}

# build_packages ARCH: leaves their paths in `debs`.
build_packages() {
  debs=$(deploy/package.sh "$1")
  # shellcheck disable=SC2086 # one path a line
  lintian --allow-root --fail-on error $debs
}

check_package() {
  local root=$roots/package-$1
  build_packages amd64
  make_root "$1" "$root"
  mkdir "$root/check"
  cp -r tests/slow/{installed,booted,box_installed,steps}.sh protocol/examples "$root/check"
  cp "$(grep /battisi_ <<<"$debs")" "$root/check/battisi.deb"
  cp "$(grep /battisi-box_ <<<"$debs")" "$root/check/box.deb"
  cp "$(grep /libbattisi-dev_ <<<"$debs")" "$root/check/library.deb"
  cp "$(grep /python3-battisi_ <<<"$debs")" "$root/check/python.deb"
  enter "$root" /check/installed.sh
  boot "$root" /check/booted.sh
  enter "$root" /check/box_installed.sh
}

check_source() {
  local root=$roots/source-$1
  make_root "$1" "$root"
  git clone -q . "$root/battisi"
  enter "$root" /battisi/tests/slow/from_source.sh
  [ "$1" != 12 ] || enter "$root" /battisi/tests/run.sh
}

# There each file is compiled alone, so this also finds an include that only a neighbour supplies.
check_small() {
  local clone=$roots/source-small
  rm -rf "$clone"
  git clone -q . "$clone"
  sed 's/^MemTotal:.*/MemTotal: 930000 kB/' /proc/meminfo >"$clone/meminfo"
  # shellcheck disable=SC2016 # for the inner shell
  CCACHE_DISABLE=1 unshare --mount bash -ec '
    mount --bind "$1/meminfo" /proc/meminfo
    ulimit -d 700000 # Not -v: esbuild reserves far more addresses than it uses.
    "$1/deploy/run.sh" --version' - "$clone"
}

check_emulated() {
  local folder=$PWD/build/package-$1 emulator program
  read -ra emulator <<<"$(emulator_for "$1")"
  build_packages "$1"
  cmake "$folder" -DBATTISI_TESTS=ON >/dev/null
  cmake --build "$folder" --parallel "$(build_jobs)" --target unit_tests
  "${emulator[@]}" "$folder/bin/unit_tests"
  "${emulator[@]}" "$folder/bin/battisi" bench # Fails unless the node count is amd64's.
  [ "$1" = arm64 ] || return 0
  for program in battisid battisi; do
    printf '#!/bin/sh\nexec %s "$@"\n' "${emulator[*]} $folder/bin/$program" |
      install -D /dev/stdin "$folder/emulated/$program"
  done
  (cd tests/system && BATTISI_BIN=$folder/emulated /usr/bin/python3 -B -m unittest test_conformance)
}

check_box() {
  local tools=$roots/phone-tools
  install_missing box-check
  deploy/image.sh
  build_packages arm64
  if [ ! -d "$tools" ]; then
    mmdebstrap --quiet --variant=extract --architectures=arm64 --include=busybox-static trixie "$tools"
  fi
  $(emulator_for arm64) build/package-arm64/bin/battisi tables build --cache-dir "$roots/tables"
  /usr/bin/python3 -B tests/slow/box/evenings.py build/battisi.img.xz "$tools/usr/bin/busybox" \
    "$roots/tables"
}

run_check() {
  case $1 in
    arm*) check_emulated "$1" ;;
    box) check_box ;;
    source-small) check_small ;;
    room-*) tests/slow/room.sh "${1#*-}" ;;
    *) "check_${1%-*}" "${1#*-}" ;;
  esac
}

[ $# -gt 0 ] || set -- "${all[@]}"
for check; do
  [[ " ${all[*]} " == *" $check "* ]] || { echo "expected checks among: ${all[*]}" >&2 && exit 2; }
done
[ "$(id -u)" = 0 ] || { echo "These checks need root." >&2 && exit 2; }
install_missing programs tests slow-checks
mkdir -p "$roots"

failed=0
for check; do
  printf '\n== %s, on %s (at %d s)\n' "$check" "$(git describe --always --dirty)" "$SECONDS"
  run_check "$check" & # Not as a condition, where bash would carry on after a failing command.
  if wait $!; then echo "== $check passed"; else echo "== $check FAILED" && failed=$((failed + 1)); fi
done
echo "$(($# - failed)) passed, $failed failed"
[ "$failed" = 0 ]
