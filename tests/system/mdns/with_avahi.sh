# shellcheck shell=bash
# A scenario for rig.sh: runs its arguments on host A, with D-Bus and Avahi up.
start_dbus
start_avahi
AVAHI_PID=${avahi_pid:?} "$@"
