#!/usr/bin/env bash
# sudo deploy/image.sh [--ssh PUBLIC_KEY_FILE]: makes build/battisi.img.xz, a card for Raspberry Pi
# Imager, from Debian 13's packages and ours. With --ssh, that key can log in as root.
set -euo pipefail
umask 022
if [ $# != 0 ] && ! { [ $# = 2 ] && [ "$1" = --ssh ] && grep -qE '^(ssh|ecdsa|sk)-' "$2"; }; then
  echo "usage: sudo deploy/image.sh [--ssh PUBLIC_KEY_FILE]" >&2
  exit 2
fi
key=${2:+$(realpath "$2")}
[ "$(id -u)" = 0 ] || { echo "Making an image needs root." >&2 && exit 2; }
cd "$(dirname "$0")/.."
. deploy/common.sh

boot_mib=256
spare_mib=128 # Until it has grown.
work=$(roots_folder)/image
root=$work/root

# In a mount namespace, so that nothing stays mounted.
in_root() {
  # shellcheck disable=SC2016 # for the inner shell
  unshare --mount bash -ec 'mount --rbind /dev "$1/dev"; mount -t proc proc "$1/proc"; chroot "$@"' - \
    "$root" env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$@" >&2
}

# The packages' own scripts are arm64's. Where systemd does not run, nothing has seen to that.
emulate_arm64() {
  local rules=/proc/sys/fs/binfmt_misc
  arch-test arm64 >/dev/null && return
  mountpoint -q $rules || mount -t binfmt_misc binfmt_misc $rules
  /usr/lib/systemd/systemd-binfmt /usr/lib/binfmt.d/qemu-aarch64.conf
}

# Debian's part takes most of the time, so it is kept for a week.
unpack_debian() {
  local wanted tarball
  wanted="$(packages_for card)${key:+ openssh-server}"
  tarball=$work/debian-$({ echo "$wanted" && grep -r '' deploy/image/before | sort; } | cksum | cut -d' ' -f1).tar
  find "$work" -maxdepth 1 -name 'debian-*.tar' -mtime +6 -delete
  if [ ! -e "$tarball" ]; then
    mmdebstrap --variant=minbase --architectures=arm64 --components=main,non-free-firmware \
      --format=tar --include="${wanted//$'\n'/ }" --setup-hook='sync-in deploy/image/before /' \
      --dpkgopt=force-confold \
      --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
      trixie "$tarball.part" >&2
    mv "$tarball.part" "$tarball"
  fi
  rm -rf --one-file-system "$root"
  mkdir "$root"
  tar -xf "$tarball" -C "$root" --xattrs --numeric-owner
}

install_ours() {
  local debs
  debs=$(deploy/package.sh arm64 | grep -E '/battisi(-box)?_')
  # shellcheck disable=SC2086 # one path a line
  cp $debs "$root/tmp"
  in_root sh -c 'dpkg --install /tmp/*.deb && rm /tmp/*.deb'
}

configure() {
  cp -r --remove-destination deploy/image/after/. "$root"
  ln -sf /run/NetworkManager/resolv.conf "$root/etc/resolv.conf"
  echo update_initramfs=yes >"$root/etc/initramfs-tools/update-initramfs.conf"
  systemctl --root="$root" --quiet enable battisi-grow.service
  # Each would write to the card of an idle box.
  systemctl --root="$root" --quiet mask {apt-daily,apt-daily-upgrade,dpkg-db-backup,e2scrub_all,fstrim}.timer
  # Every card makes its own at the first boot. With no file, systemd would also enable every unit.
  : >"$root/etc/machine-id"
  rm -f "$root"/var/lib/{dbus/machine-id,systemd/random-seed} "$root"/etc/ssh/ssh_host_*
  [ -z "$key" ] || install -D -m 600 "$key" "$root/root/.ssh/authorized_keys"
}

write_card() {
  local card=$1 root_mib
  rm -f "$card" "$work/boot.img"
  mkfs.vfat -C -F 32 -s 1 -n BATTISI -i BA771510 "$work/boot.img" $((boot_mib * 1024)) >/dev/null
  mcopy -s -i "$work/boot.img" "$root"/boot/firmware/* ::
  rm -r "${root:?}"/boot/firmware/*
  root_mib=$(($(du -sm "$root" | cut -f1) * 11 / 10 + spare_mib))
  truncate -s $((4 + boot_mib + root_mib))M "$card"
  printf '4M,%sM,c,*\n%sM,,83\n' $boot_mib $((4 + boot_mib)) | sfdisk --quiet "$card"
  dd if="$work/boot.img" of="$card" bs=1M seek=4 conv=notrunc,sparse status=none
  mke2fs -q -t ext4 -b 4096 -L battisi-root -d "$root" -E offset=$(((4 + boot_mib) << 20)) "$card" "${root_mib}M"
}

install_missing image cross
mkdir -p "$work"
emulate_arm64
unpack_debian
install_ours
configure
write_card "$work/battisi.img"
xz -1 --threads=0 --stdout "$work/battisi.img" >build/battisi.img.xz.part
mv build/battisi.img.xz.part build/battisi.img.xz
echo build/battisi.img.xz
