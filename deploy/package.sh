#!/usr/bin/env bash
# deploy/package.sh [amd64|arm64|armhf]: installs what is missing, and builds the battisi,
# battisi-box, libbattisi-dev and python3-battisi packages into build/packages/. Built on Debian 12,
# all but libbattisi-dev also install on 13.
set -euo pipefail
cd "$(dirname "$0")/.."
. deploy/common.sh

arch=${1:-$(dpkg --print-architecture)}
if [ $# -gt 1 ] || ! [[ $arch =~ ^(amd64|arm64|armhf)$ ]]; then
  echo "usage: deploy/package.sh [amd64|arm64|armhf]" >&2
  exit 2
fi
folder=build/package-$arch
install_missing programs packaging

# debian/rules reads these.
export BATTISI_SOURCE=$PWD BATTISI_SYSROOT='' BATTISI_EMULATOR=''
if [ "$arch" != "$(dpkg --print-architecture)" ]; then
  install_missing cross "cross-$arch"
  BATTISI_SYSROOT=$(roots_folder)/sysroot-$arch
  BATTISI_EMULATOR=$(emulator_for "$arch")
  deploy/sysroot.sh "$arch" "$BATTISI_SYSROOT"
fi

rm -rf "$folder/debian"
mkdir -p "$folder" build/packages
cp -r deploy/debian "$folder"
version=$(sed -nE 's/^project\(battisi VERSION ([0-9.]+).*/\1/p' CMakeLists.txt)
cat >"$folder/debian/changelog" <<END
battisi ($version) stable; urgency=medium

  * Version $version.

 -- $(sed -n 's/^Maintainer: //p' deploy/debian/control)  $(git log -1 --format=%cD 2>/dev/null || date -R)
END

jobs=$(build_jobs)
(cd "$folder" && DEB_BUILD_OPTIONS="parallel=$jobs noautodbgsym nocheck" DEB_RULES_REQUIRES_ROOT=no \
  dpkg-architecture --host-arch "$arch" --command debian/rules binary >&2)
ls build/packages/*_"${version}_$arch.deb" build/packages/*_"${version}_all.deb"
