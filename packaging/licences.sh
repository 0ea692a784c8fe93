# Sourced by the scripts whose packages carry other projects' libraries.
# shellcheck shell=bash disable=SC2154 # setup.sh names the root.

# Usage: begin_licences FOLDER
begin_licences() {
    mkdir -p "$1"
    cp "$root/packaging/copyright" "$1/sandtable.txt"
    cp --recursive --dereference /usr/share/common-licenses "$1"
    # Debian's copyright files for these two name other licences than their authors do.
    cp /usr/share/icu/*/LICENSE "$1/icu-upstream.txt"
    sed '/^\*\//q' /usr/include/muParser.h >"$1/muparser-upstream.txt"
    cat >"$1/README.txt" <<'END'
Sandtable's own code is under the MIT License. The window, "sandtable", links
QCustomPlot, so that program as a whole is under the GNU General Public
License, version 3. There is no warranty. Sandtable's source code is published
beside this package, and whoever passes the package on must offer that too.

This software is based in part on the work of the Independent JPEG Group.

In the folder "licences", sandtable.txt has the notices of what is built into
the programs. Each other file has those of one library that comes with them,
and common-licenses has the full texts that these refer to.

The libraries are separate files, which you may replace. Each was built from
this source package of Debian's, which is kept at https://snapshot.debian.org:

END
}

# Usage: add_licence FOLDER SOURCE_PACKAGE VERSION COPYRIGHT_FILE
add_licence() {
    [ ! -f "$1/$2.txt" ] || return 0
    cp "$4" "$1/$2.txt"
    echo "  $2 $3" >>"$1/README.txt"
}

# Usage: add_licences_of_files FOLDER FILE...
# For files of installed Debian packages. It fails if one is of none, since its licence would be unknown.
add_licences_of_files() {
    local file owner package origin source version
    for file in "${@:2}"; do
        file=$(realpath "$file")
        # dpkg knows some of /usr/lib as /lib.
        owner=$(dpkg-query --search "$file" 2>/dev/null || dpkg-query --search "${file#/usr}")
        package=${owner%%: *}
        origin=$(dpkg-query --show -f '${source:Package} ${source:Version} ${Built-Using}' "$package")
        read -r source version <<<"$origin"
        add_licence "$1" "$source" "$version" "/usr/share/doc/${package%:*}/copyright"
    done
}
