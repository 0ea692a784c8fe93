#!/usr/bin/env bash
# Installs what is missing, builds Sandtable, and makes an archive in build/ that carries Qt and its other libraries.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
# shellcheck source=packaging/licences.sh
source "$root/packaging/licences.sh"

install_packages "${program_packages[@]}" patchelf xz-utils
[ -f "$build/build.ninja" ] || configure -DSANDTABLE_WINDOW=ON
build_targets installable

name=sandtable-$version-linux-$(uname -m)
stage=$build/portable/$name
rm -rf "$stage"
cmake --install "$build" --prefix "$stage" --strip >/dev/null
begin_licences "$stage/licences"

# Usage: carry FOLDER FILE...
carry() {
    mkdir -p "$stage/$1"
    cp --dereference "${@:2}" "$stage/$1"
    add_licences_of_files "$stage/licences" "${@:2}"
}

plugins=$(qtpaths6 --plugin-dir)
carry plugins/platforms "$plugins"/platforms/libq{xcb,offscreen}.so
carry plugins/platforminputcontexts "$plugins"/platforminputcontexts/libcomposeplatforminputcontextplugin.so
carry plugins/imageformats "$plugins"/imageformats/libq{gif,jpeg,svg,tga,webp}.so
carry plugins/iconengines "$plugins"/iconengines/libqsvgicon.so
carry share/fonts /usr/share/fonts/truetype/dejavu/DejaVuSans{,-Bold,Mono}.ttf

# Every system has the C and C++ libraries, and its own must be used.
mapfile -t libraries < <(ldd "$stage"/bin/* "$stage"/plugins/*/*.so | awk '$2 == "=>" { print $3 }' | sort -u |
    grep -vE '/lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+)\.so')
carry lib "${libraries[@]}"

# With these rather than LD_LIBRARY_PATH, an agent or a browser that Sandtable starts keeps the system's libraries.
# shellcheck disable=SC2016 # The loader expands $ORIGIN.
{
    patchelf --set-rpath '$ORIGIN/../lib' "$stage"/bin/*
    patchelf --set-rpath '$ORIGIN/../../lib' "$stage"/plugins/*/*.so
    find "$stage/lib" -maxdepth 1 -type f -name '*.so*' -exec patchelf --set-rpath '$ORIGIN' {} +
}
cp "$root/packaging/portable/qt.conf" "$stage/bin"
cp "$root/packaging/portable/fonts.conf" "$stage/share/fonts"
install "$root/packaging/portable/sandtable.sh" "$stage/sandtable"
ln -s bin/sandtable-cli "$stage/sandtable-cli"

XZ_OPT='-3 -T0' tar --create --xz --file "$build/$name.tar.xz" --owner=0 --group=0 --mode=u=rwX,go=rX \
    --directory "$build/portable" "$name"
echo "Made $build/$name.tar.xz"
