#!/usr/bin/env bash
# Installs what is missing, builds everything and runs every test. Arguments go to ctest.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages "${program_packages[@]}" "${test_packages[@]}"
configure -DSANDTABLE_TESTS=ON ${SANDTABLE_WERROR:+-DSANDTABLE_WERROR=ON}
build_targets all
ctest --test-dir "$build" --output-on-failure --parallel "$cores" "$@"
