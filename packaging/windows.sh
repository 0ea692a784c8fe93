#!/usr/bin/env bash
# Usage: windows.sh [STEP...]
# Cross-builds Sandtable for Windows, makes its installer in build-windows/, and tests both under Wine.
# The steps are libraries, programs, installer, check and tests; with none, all are taken.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

work=$root/build-windows
prefix=$work/prefix
sources=$work/sources
programs=$work/sandtable
stage=$work/stage
installer=$work/sandtable-$version-windows-x64.exe
# The compiler's own DLLs, and zlib.
toolchain_folders=(/usr/lib/gcc/x86_64-w64-mingw32/12-posix /usr/x86_64-w64-mingw32/lib)

# shellcheck source=packaging/licences.sh
source "$root/packaging/licences.sh"
# shellcheck source=packaging/windows/libraries.sh
source "$root/packaging/windows/libraries.sh"
# shellcheck source=packaging/windows/installer.sh
source "$root/packaging/windows/installer.sh"
# shellcheck source=packaging/windows/check.sh
source "$root/packaging/windows/check.sh"

export LC_ALL=C.UTF-8 WINEPREFIX=$work/wine WINEDEBUG=${WINEDEBUG:--all}
# Wine would otherwise ask to download .NET and a browser, and add entries to this machine's menus.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="

# Runs a command under which Wine finds the DLLs where they were built. The installed programs must do without.
with_built_dlls() {
    local folders=("$programs/bin" "$prefix/bin" "${toolchain_folders[@]}")
    WINEPATH=$(IFS=';' && echo "${folders[*]}") "$@"
}

build_programs() {
    # The build runs several programs at once, and two that both set Wine up would collide.
    [ -d "$WINEPREFIX" ] || on_a_screen wineboot --init
    cmake -S "$root" -B "$programs" "${cross_options[@]}" -DCMAKE_CROSSCOMPILING_EMULATOR=wine \
        -DSANDTABLE_WINDOW=ON -DSANDTABLE_TESTS=ON -DSANDTABLE_WERROR=ON
    build=$programs with_built_dlls build_targets "$@"
}

# The tests of the command line need a Unix shell, so check_installer tries that program instead.
run_tests() {
    build_programs core_tests
    # Qt Test would send its report to a debugger, since it has no console. Wine passes QT_X on only as WINEQT_X.
    WINEQT_FORCE_STDERR_LOGGING=1 with_built_dlls ctest --test-dir "$programs" --output-on-failure --parallel "$cores" \
        --label-regex '^(compatibility|core|lab|reference|story)$'
}

install_packages "${program_packages[@]}" g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev perl python3 \
    icu-devtools qt6-declarative-dev-tools librsvg2-bin icoutils woff-tools nsis wine wine64 xvfb xauth

[ $# -gt 0 ] || set -- libraries programs installer check tests
for step in "$@"; do
    case $step in
    libraries) build_libraries ;;
    programs) build_programs installable ;;
    installer) make_installer ;;
    check) check_installer ;;
    tests) run_tests ;;
    *) echo "There is no step called $step. The steps are libraries, programs, installer, check and tests." >&2 && exit 2 ;;
    esac
done
