#!/usr/bin/env bash
# Installs what is missing, then builds and runs the benchmarks.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages "${program_packages[@]}" "${test_packages[@]}" time
configure -DSANDTABLE_TESTS=ON
build_targets speed_benchmark ai_benchmark players_benchmark design_benchmark scale_benchmark window_benchmark \
    project_benchmark duel_benchmark

# Release 0.1, to be timed beside this one. It comes from the history, so a shallow clone must be deepened first.
release=$build/release-0.1
if [ ! -d "$release" ]; then
    git -C "$root" archive --prefix=release-0.1/ adf0aa5 | tar -x -C "$build"
fi
cmake -S "$release" -B "$release/build" -G Ninja --log-level=WARNING -DSANDTABLE_WINDOW=OFF >&2
cmake --build "$release/build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target sandtable-cli >&2

python3 -B "$root/tests/benchmarks/rules_benchmark.py" "$build" "$release"
echo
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
