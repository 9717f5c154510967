#!/usr/bin/env bash
# deploy/sysroot.sh ARCH FOLDER: unpacks the libraries that a cross build needs, unless they are
# there. Installing them with multiarch instead would tie the host's own libc to their version.
set -euo pipefail
arch=$1 folder=$(realpath -m "$2")
cd "$(dirname "$0")/.."
. deploy/common.sh

wanted="libc6-dev libstdc++6"
for choice in $(packages_for programs tests | grep -e '-dev$'); do
  wanted+=" $(first_available "$choice")"
done
[ "$(cat "$folder/packages" 2>/dev/null)" != "$wanted" ] || exit 0

echo "Unpacking the libraries for $arch" >&2
rm -rf "$folder"
mkdir -p "$folder"
# The cross compiler brings its own libstdc++ headers, so the release must be the host's.
# shellcheck source=/dev/null disable=SC2016 # mmdebstrap gives the hook its $1
mmdebstrap --quiet --variant=extract --architectures="$arch" --include="$wanted" \
  --skip=essential/unlink --extract-hook='mv "$1/var/cache/apt/archives" "$1/debs"' \
  "$(. /etc/os-release && echo "$VERSION_CODENAME")" - | tar -x -C "$folder" --exclude=./dev

# An absolute link would lead to the host's files.
find "$folder" -type l -lname '/*' -printf '%p %l\n' | while read -r link target; do
  ln -sfnr "$folder$target" "$link"
done
[ -e "$folder/lib" ] || ln -s usr/lib "$folder/lib"

# From these, dpkg-shlibdeps learns which version of which package has each symbol.
mkdir "$folder/DEBIAN"
for deb in "$folder"/debs/*.deb; do
  for list in symbols shlibs; do
    dpkg-deb --info "$deb" "$list" >>"$folder/DEBIAN/$list" 2>/dev/null || true
  done
done
rm -r "$folder/debs"
echo "$wanted" >"$folder/packages"
