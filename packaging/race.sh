#!/usr/bin/env bash
# Usage: race.sh [SUITE...]
# Runs the tests of threaded batches and studies under ThreadSanitizer. They start sandtable-cli, which has it too.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

[ $# -gt 0 ] || set -- {statistics,studies,real_time_odds,practice,brief,causes,design,variants,what_if,campaign}_test

install_packages "${program_packages[@]}" "${test_packages[@]}" clang-19 libclang-rt-19-dev llvm-19
build=$root/build-race
configure -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DSANDTABLE_WINDOW=OFF -DSANDTABLE_TESTS=ON \
    -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -fsanitize=thread"
build_targets core_tests
for suite in "$@"; do
    # Qt Test's watchdog thread waits on locks inside Qt, which the sanitizer cannot see.
    TSAN_OPTIONS="halt_on_error=1 ignore_noninstrumented_modules=1" QTEST_FUNCTION_TIMEOUT=1800000 \
        "$build/tests/bin/core_tests" "$suite" -silent
done
echo "ThreadSanitizer found no race."
