# Sourced by the other scripts: installs what is missing and configures build/.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
cores=$(getconf _NPROCESSORS_ONLN)
# shellcheck disable=SC2034 # Read by the scripts that source this one.
version=$(sed -n 's/^project(Sandtable VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")

program_packages=(g++ cmake ninja-build ccache ca-certificates qt6-base-dev qt6-svg-dev qt6-multimedia-dev
    qt6-declarative-dev qt6-qpa-plugins libgl-dev libqcustomplot-dev fonts-dejavu-core nlohmann-json3-dev libcli11-dev
    libfmt-dev libexpected-dev libpcg-cpp-dev libmuparser-dev libcsv-dev libpugixml-dev zlib1g-dev libzstd-dev
    libicu-dev libzip-dev libxxhash-dev robin-map-dev qt6-image-formats-plugins)
# shellcheck disable=SC2034 # Read by the scripts that source this one.
test_packages=(librapidcheck-dev libtcod-dev parallel python3-jsonschema)
# npm fetches the pixel font, inkjs, Babel and Chart.js. Debian's package conflicts with other builds of Node.js, so
# any npm will do.
command -v npm >/dev/null || program_packages+=(npm)

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get, so nothing is installed. Needed, by their Debian names: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Arguments go to CMake.
configure() {
    cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING "$@" >&2
}

build_targets() {
    cmake --build "$build" --parallel "$cores" --target "$@" >&2
}
