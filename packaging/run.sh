#!/usr/bin/env bash
# Installs what is missing, builds Sandtable and opens its window. Arguments go to the window.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages "${program_packages[@]}"
[ -f "$build/build.ninja" ] || configure -DSANDTABLE_WINDOW=ON
build_targets installable

# --screenshot, --help and --version need no display.
if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}${QT_QPA_PLATFORM:-}" ] || [ "$(uname)" != Linux ] ||
    [[ " $* " =~ \ --(screenshot|help|version) ]]; then
    exec "$build/bin/sandtable" "$@"
fi

encounter=$root/resources/samples/forest-ambush.json
seed=1
while [ $# -gt 0 ]; do
    case $1 in
    --seed) seed=${2:-} && shift ;;
    --seed=*) seed=${1#*=} ;;
    --step | --run | --size | --theme | --mode) shift ;;
    -*) ;;
    *) encounter=$1 ;;
    esac
    [ $# -eq 0 ] || shift
done
echo "There is no display, so here is one battle and its odds as text." >&2
"$build/bin/sandtable-cli" run "$encounter" --seed "$seed"
echo
"$build/bin/sandtable-cli" batch "$encounter" --seed "$seed" --runs 10000
