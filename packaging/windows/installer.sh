# Sourced by packaging/windows.sh: gathers what is installed into $stage, and packs it.
# shellcheck shell=bash disable=SC2154 # The folders are named by the script that sources this one.

qt_plugins=(platforms/qwindows.dll imageformats/q{gif,jpeg,tga,webp}.dll)

# Copies each DLL that the file needs, and those that they need. Any that is in none of our folders is Windows' own.
stage_dlls_of() {
    local name folder
    for name in $(x86_64-w64-mingw32-objdump --private-headers "$1" | sed -n 's/^\tDLL Name: //p'); do
        for folder in "$prefix/bin" "${toolchain_folders[@]}"; do
            [ -f "$folder/$name" ] || continue
            [ ! -f "$stage/$name" ] || continue
            cp "$folder/$name" "$stage"
            [ "$folder" = "$prefix/bin" ] || add_licences_of_files "$stage/licences" "$folder/$name"
            stage_dlls_of "$folder/$name"
        done
    done
}

stage_files() {
    local installed=$work/installed file name
    rm -rf "$stage" "$installed"
    cmake --install "$programs" --prefix "$installed" >/dev/null
    begin_licences "$stage/licences"
    cp --recursive "$installed"/bin/*.exe "$installed"/share/sandtable/* "$stage"
    mv "$installed/share/doc/sandtable" "$stage/manual"
    (cd "$prefix/plugins" && cp --parents "${qt_plugins[@]}" "$stage")
    for file in "$stage"/*.exe "${qt_plugins[@]/#/$stage/}"; do
        stage_dlls_of "$file"
    done
    find "$stage" \( -name '*.exe' -o -name '*.dll' \) -exec x86_64-w64-mingw32-strip {} +
    # So that Qt looks for its plugins here, and not where it was built.
    printf '[Paths]\nPlugins=.\n' >"$stage/qt.conf"
    for name in "${shipped_packages[@]}"; do
        add_licence "$stage/licences" "$name" "$(dpkg-parsechangelog -l "$sources/$name/debian/changelog" -S Version)" \
            "$sources/$name/debian/copyright"
    done
}

make_installer() {
    stage_files
    # shellcheck disable=SC2016 # It is the installer's variable.
    find "$stage" -mindepth 1 -depth \( -type d -printf RMDir -o -printf Delete \) -printf ' "$INSTDIR/%P"\n' |
        tr / "\\\\" >"$work/removals.nsh"
    makensis -V2 -WX -DVERSION="$version" -DSTAGE="$stage" -DREMOVALS="$work/removals.nsh" \
        -DICON="$programs/windows/sandtable.ico" -DOUT="$installer" "$root/packaging/windows/installer.nsi"
    echo "Made $installer"
}
