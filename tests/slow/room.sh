#!/usr/bin/env bash
# tests/slow/room.sh asan|tsan: the busy room, on a daemon built with ASan and UBSan or with TSan.
# It lasts 15 minutes and has a new seed, unless BATTISI_ROOM_SECONDS or BATTISI_ROOM_SEED is set.
set -euo pipefail
cd "$(dirname "$0")/../.."
. deploy/common.sh

case $* in
  asan) install_missing programs tests sanitizers ;;
  tsan) install_missing programs tests ;;
  *) echo "expected asan or tsan" >&2 && exit 2 ;;
esac
build "$1" battisid battisi
export BATTISI_BIN=$PWD/build/$1/bin
# Without the sanitizer, since a report's symbolizer preloads it too and has no runtime for it.
g++ -std=c++20 -O2 -shared -fPIC tests/system/faulty_io.cpp -o "$BATTISI_BIN/libfaulty_io.so"

export BATTISI_ROOM_SECONDS=${BATTISI_ROOM_SECONDS:-900}
export BATTISI_ROOM_SEED=${BATTISI_ROOM_SEED:-$RANDOM}
# The first report ends the daemon, and so the room. A failed assertion gets a stack too.
export TSAN_OPTIONS="handle_abort=1:halt_on_error=1:suppressions=$PWD/tests/tsan.supp"
export UBSAN_OPTIONS=print_stacktrace=1
export ASAN_OPTIONS=handle_abort=1:external_symbolizer_path=/usr/bin/addr2line
# Or ASan's allocator asks the preloaded clock for the time, which allocates, and both hang.
ASAN_OPTIONS+=:allocator_release_to_os_interval_ms=-1
cd tests/system
# Older sanitizer runtimes cannot start under the widest address randomisation.
setarch -R /usr/bin/python3 -B -m unittest -k the_daemon_lives test_busy_room
