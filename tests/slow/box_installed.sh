#!/usr/bin/env bash
# Inside a root that is not booted: battisi-box installs, its parts are valid there, and it goes.
# shellcheck source=tests/slow/steps.sh
. /check/steps.sh

step "The box's package installs, and leaves its settings to fill in"
apt-get update -qq
add /check/battisi.deb /check/box.deb
says '^name is empty' bash -c '! battisi box settings /boot/firmware/battisi.txt'
for unit in battisi-box.service battisi-box-wifi.service battisi-box-act.socket; do
  says '^enabled$' systemctl is-enabled $unit
done

step "This release's systemd, dnsmasq and nftables take its files"
systemd-analyze verify --man=no --recursive-errors=no battisi.service NetworkManager.service \
  battisi-box{,-wifi,-restore,-stick@sda1,-act@1}.service
dnsmasq --test --conf-file=/etc/NetworkManager/dnsmasq-shared.d/battisi-box.conf
unshare --net nft --check --file /usr/share/battisi-box/firewall.nft

step "A purge takes the settings, which have passwords"
dpkg --purge battisi-box >/dev/null
fails test -e /boot/firmware/battisi.txt
