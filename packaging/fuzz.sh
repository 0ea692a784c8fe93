#!/usr/bin/env bash
# Usage: fuzz.sh [SECONDS [READER...]]
# Fuzzes each reader of users' files for that long (180 by default) under AddressSanitizer and UBSan.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

seconds=${1:-180}
readers=("${@:2}")
[ ${#readers[@]} -gt 0 ] || mapfile -t readers < <(ls "$root/tests/fuzz/inputs")

install_packages "${program_packages[@]}" clang-19 libclang-rt-19-dev llvm-19
build=$root/build-fuzz
configure -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DSANDTABLE_WINDOW=OFF -DSANDTABLE_FUZZ=ON \
    -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all \
        -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=vptr,function"
build_targets "${readers[@]/#/fuzz_}"

status=0
for reader in "${readers[@]}"; do
    mkdir -p "$build/corpus/$reader" "$build/found"
    folders=("$build/corpus/$reader" "$root/tests/fuzz/inputs/$reader")
    [ "$reader" != encounter ] || folders+=("$root/resources/samples")
    if "$build/bin/fuzz_$reader" -max_total_time="$seconds" -timeout=20 -max_len=16384 \
        -dict="$root/tests/fuzz/words.dict" -artifact_prefix="$build/found/$reader-" "${folders[@]}" \
        >"$build/$reader.log" 2>&1; then
        echo "$reader: $(tail -n 1 "$build/$reader.log")"
    else
        echo "$reader: a fault, described in $build/$reader.log. Once mended, keep its input in tests/fuzz/inputs."
        status=1
    fi
done
exit $status
