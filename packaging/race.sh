#!/usr/bin/env bash
# Runs the tests of threaded batches and studies under ThreadSanitizer.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

tests=(statistics_test studies_test real_time_odds_test)

install_packages "${program_packages[@]}" "${test_packages[@]}"
build=$root/build-race
configure -DCMAKE_BUILD_TYPE=None -DSANDTABLE_WINDOW=OFF -DSANDTABLE_TESTS=ON \
    -DCMAKE_CXX_FLAGS="-O1 -g1 -fsanitize=thread"
build_targets core_tests
for test in "${tests[@]}"; do
    # Qt Test's watchdog thread waits on locks inside Qt, which the sanitizer cannot see.
    TSAN_OPTIONS="halt_on_error=1 ignore_noninstrumented_modules=1" QTEST_FUNCTION_TIMEOUT=1800000 \
        "$build/tests/bin/core_tests" "$test" -silent
done
echo "ThreadSanitizer found no race."
