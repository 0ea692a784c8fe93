set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sandtable)
set(CPACK_PACKAGE_CONTACT "The Sandtable authors <maintainers@sandtable.invalid>" CACHE STRING
    "The package's maintainer, as NAME <ADDRESS>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "editor and simulator for combat encounters in grid games")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION [[
Lay out a battle, see its odds move as you change it, and watch why. Battles
run in turns or in real time, under rules that are data. Maps come from Tiled
and unit types from spreadsheets.

The package has the programs, samples, JSON Schemas for text editors, and the
engine as a C++ library for games to link.]])
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/debian/finish.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/debian/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

if(SANDTABLE_WINDOW)
    # What is loaded at run time, which dpkg-shlibdeps cannot see. The sound plugin comes with libqt6multimedia6, which
    # it does find.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS
        "qt6-qpa-plugins, libqt6svg6, fonts-dejavu-core, hicolor-icon-theme, shared-mime-info")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, qt6-image-formats-plugins")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "tiled")
endif()

include(CPack)
