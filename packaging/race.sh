#!/usr/bin/env bash
# Runs every study that shares its work between threads under ThreadSanitizer.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages "${program_packages[@]}" clang-19 libclang-rt-19-dev llvm-19
build=$root/build-race
configure -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DSANDTABLE_WINDOW=OFF \
    -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -fsanitize=thread"
build_targets sandtable-cli

# Qt hands work to the stories' thread under locks of its own, which the sanitizer cannot see.
echo race:QtPrivate::QFunctorSlotObject >"$build/hidden-locks.txt"

study() {
    echo "$*"
    # Status 1 is a study's own answer, such as a target out of reach.
    TSAN_OPTIONS="halt_on_error=1 ignore_noninstrumented_modules=1 suppressions='$build/hidden-locks.txt'" \
        "$build/bin/sandtable-cli" "$@" --threads 4 >/dev/null || [ $? -eq 1 ]
}

cd "$root/resources/samples"
health=units.orc.stats.health
for sample in *.json; do
    study batch "$sample" --runs 16
done
study batch duel.json --precision 2%
study batch duel.json --runs 4 --player expert
study difficulty duel.json --runs 100
study plan ogre-bridge.json --runs 100
study review duel.json
study compare duel.json duel.json --set-b $health=18 --runs 100 --player practised
study sweep duel.json --vary $health=10:30:10 --runs 100
study sensitivity duel.json --runs 50
study tune duel.json --vary $health=5:60 --target 0.5 --runs 200
study design duel.json --move foes --count goblin=0:2 --target 0.4 --runs 200
study post-mortem burning-shrine.json --runs 50
study what-if duel.json --unit orc --tiles 8 --runs 50
study report duel.json --runs 100 -o "$build/report.html"
study variants "$root/examples/guide/Fenwatch/the-causeway.json" --runs 50
study check "$root/examples/guide/Fenwatch" --runs 50
study impact ../campaigns/the-ash-road/1-wolf-wood.json --set rulebook.rules.turnLimit=60 --runs 16 --player tactician
study campaign ../campaigns/the-ash-road --runs 16 --player tactician
echo "ThreadSanitizer found no race."
