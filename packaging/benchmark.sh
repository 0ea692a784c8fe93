#!/usr/bin/env bash
# Installs what is missing, then builds and runs the benchmarks.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages "${program_packages[@]}" "${test_packages[@]}" time
configure -DSANDTABLE_TESTS=ON
build_targets speed_benchmark ai_benchmark players_benchmark design_benchmark scale_benchmark window_benchmark \
    project_benchmark
"$build/tests/bin/speed_benchmark"
echo
"$build/tests/bin/ai_benchmark"
echo
"$build/tests/bin/players_benchmark"
"$build/tests/bin/design_benchmark"
echo
"$build/tests/bin/scale_benchmark"
echo
QT_QPA_PLATFORM=${QT_QPA_PLATFORM:-offscreen} "$build/tests/bin/window_benchmark"
echo
QT_QPA_PLATFORM=${QT_QPA_PLATFORM:-offscreen} "$build/tests/bin/project_benchmark"
