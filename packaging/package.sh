#!/usr/bin/env bash
# Installs what is missing, builds Sandtable and makes a .deb in build/. Arguments go to cpack.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages "${program_packages[@]}" dpkg-dev file
[ -f "$build/build.ninja" ] || configure -DSANDTABLE_WINDOW=ON
build_targets installable
cpack --config "$build/CPackConfig.cmake" -B "$build" "$@"
