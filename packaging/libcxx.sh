#!/usr/bin/env bash
# Compiles the core with clang and libc++, with warnings as errors. Debian's libraries are built for libstdc++, so
# nothing is linked.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages "${program_packages[@]}" clang-19 libc++-19-dev libc++abi-19-dev
build=$root/build-libcxx
configure -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DSANDTABLE_WINDOW=OFF -DSANDTABLE_WERROR=ON \
    -DCMAKE_CXX_FLAGS=-stdlib=libc++
build_targets sandtable_core
echo "The core compiles with clang and libc++."
