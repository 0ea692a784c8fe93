# Sourced by packaging/windows.sh: cross-builds the libraries, from Debian's sources, into $prefix.
# shellcheck shell=bash disable=SC2154 # The folders are named by the script that sources this one.

# In the order of building.
shipped_packages=(qt6-base qt6-declarative qt6-imageformats qcustomplot icu libcsv fmtlib muparser pugixml libzstd libzip)
source_packages=("${shipped_packages[@]}" rapidcheck)
header_packages=(nlohmann-json3-dev libcli11-dev libexpected-dev libpcg-cpp-dev libxxhash-dev robin-map-dev)

cross_options=(-G Ninja --log-level=WARNING -Wno-dev -DCMAKE_TOOLCHAIN_FILE="$root/packaging/windows/mingw.cmake"
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_STAGING_PREFIX="$prefix" -DCMAKE_INSTALL_PREFIX="$prefix"
    -DQT_HOST_PATH=/usr -DQT_HOST_PATH_CMAKE_DIR=/usr/lib/x86_64-linux-gnu/cmake --no-warn-unused-cli)

# Qt is optimised as lightly as the window is, which saves a third of the longest build.
qt_options=(-DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG"
    "-DCMAKE_C_FLAGS_RELEASE=-O1 -DNDEBUG" -DQT_BUILD_EXAMPLES=OFF -DQT_BUILD_TESTS=OFF)

# Unpacks a Debian source package, with Debian's patches. Its lists are kept apart from the machine's own.
fetch_source() {
    [ ! -d "$sources/$1" ] || return 0
    local apt=$work/apt
    local options=(-qq -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt/cache" -o APT::Sandbox::User="$(id -un)")
    if [ ! -f "$apt/updated" ]; then
        mkdir -p "$apt/lists/partial" "$apt/cache" "$sources/archives"
        # shellcheck disable=SC2016 # These are apt's variables.
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' \
            'Identifier: Packages' | sort -u >"$apt/sources.list"
        if [ ! -s "$apt/sources.list" ]; then
            echo "apt knows of no Debian archive. Run apt-get update as root, and try again." >&2
            return 1
        fi
        apt-get "${options[@]}" update
        touch "$apt/updated"
    fi
    (cd "$sources/archives" && apt-get "${options[@]}" source --download-only "$1")
    dpkg-source -q --no-copy -x "$sources/archives/$1"_*.dsc "$sources/$1"
}

# Usage: configure_library NAME SOURCE_FOLDER [CMAKE_OPTION...]
configure_library() {
    cmake -S "$2" -B "$work/libraries/$1" "${cross_options[@]}" -DBUILD_SHARED_LIBS=ON "${@:3}"
}

# Usage: install_library NAME SOURCE_FOLDER [CMAKE_OPTION...]
install_library() {
    configure_library "$@"
    cmake --build "$work/libraries/$1" --parallel "$cores" --target install
}

# tabletevent needs a header that Debian leaves out as not free.
library_qt6-base() {
    local unused=(tabletevent sql dbus network xml concurrent vulkan pkg_config icu zstd glib direct2d1_1 freetype
        style_windowsvista wizard mdiarea lcdnumber dial columnview fontdialog fontcombobox textodfwriter
        printpreviewwidget printpreviewdialog androiddeployqt tuiotouch)
    unused=("${unused[@]/%/=OFF}")
    install_library qt6-base "$sources/qt6-base" "${qt_options[@]}" -DINPUT_opengl=no "${unused[@]/#/-DFEATURE_}"
}

# Only the JavaScript engine, which runs Ink.
library_qt6-declarative() {
    local unused=(debug profiler preview animation worker_script xml_http_request xmllistmodel)
    unused=("${unused[@]/%/=OFF}")
    configure_library qt6-declarative "$sources/qt6-declarative" "${qt_options[@]}" "${unused[@]/#/-DFEATURE_qml_}"
    cmake --build "$work/libraries/qt6-declarative" --parallel "$cores" --target src/{qmlintegration,qml}/install
    # Only an install of everything would copy this.
    cp "$work/libraries/qt6-declarative/lib/cmake/Qt6Qml/Qt6QmlDependencies.cmake" "$prefix/lib/cmake/Qt6Qml"
}

# Only WebP, in which virtual tabletops save their maps.
library_qt6-imageformats() {
    install_library qt6-imageformats "$sources/qt6-imageformats" "${qt_options[@]}" -DFEATURE_tiff=OFF
}

library_qcustomplot() {
    install_library qcustomplot "$sources/qcustomplot" -DUSE_QT_VERSION=6 "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG"
}

library_icu() {
    install_library icu "$root/packaging/windows/icu" -DSOURCE="$sources/icu/source" -DCMAKE_CXX_FLAGS_RELEASE=-O1
}

library_libcsv() {
    install_library libcsv "$root/packaging/windows/libcsv" -DSOURCE="$sources/libcsv"
}

library_fmtlib() {
    install_library fmtlib "$sources/fmtlib" -DFMT_TEST=OFF -DFMT_DOC=OFF
}

library_muparser() {
    install_library muparser "$sources/muparser" -DENABLE_SAMPLES=OFF -DENABLE_OPENMP=OFF
}

library_pugixml() {
    install_library pugixml "$sources/pugixml"
}

library_libzstd() {
    install_library libzstd "$sources/libzstd/build/cmake" -DZSTD_BUILD_{PROGRAMS,STATIC}=OFF -DZSTD_LEGACY_SUPPORT=OFF \
        -DCMAKE_C_FLAGS_RELEASE=-O1
}

library_libzip() {
    install_library libzip "$sources/libzip" -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
        -DENABLE_{WINDOWS_CRYPTO,BZIP2,LZMA}=OFF
}

library_rapidcheck() {
    install_library rapidcheck "$sources/rapidcheck" -DBUILD_SHARED_LIBS=OFF -DCMAKE_CXX_FLAGS_RELEASE=-O0
}

# These are the same on every platform, so Debian's own files do. /usr/include cannot be searched: it has Linux's libc.
copy_header_libraries() {
    dpkg-query --listfiles "${header_packages[@]}" | sed -nE 's,^/usr/((include|share/cmake)/.*\..*),\1,p' |
        (cd /usr && xargs cp --parents --preserve=timestamps --target-directory="$prefix")
}

# A library is built once. Delete its file in $work/built to build it again.
build_libraries() {
    local name
    mkdir -p "$work/built"
    for name in "${source_packages[@]}"; do
        [ ! -f "$work/built/$name" ] || continue
        fetch_source "$name"
        "library_$name"
        touch "$work/built/$name"
    done
    copy_header_libraries
}
