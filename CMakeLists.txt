cmake_minimum_required(VERSION 3.21)
project(Sandtable VERSION 0.1.0 LANGUAGES CXX)

option(SANDTABLE_WINDOW "Build the window" ON)
option(SANDTABLE_TESTS "Build the tests and benchmarks" OFF)
option(SANDTABLE_FUZZ "Build the libFuzzer targets in place of the tests; see packaging/fuzz.sh" OFF)
option(SANDTABLE_WERROR "Treat compiler warnings as errors" OFF)
option(SANDTABLE_UNITY "Compile each folder as one file" ON)

include(cmake/CompilerSettings.cmake)
include(cmake/EmbedText.cmake)
include(cmake/Folders.cmake)
include(cmake/NpmPackage.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)

add_subdirectory(core)
add_subdirectory(core/api)
add_subdirectory(core/story)
add_subdirectory(app/cli)
optimise_lightly(sandtable-cli)

if(SANDTABLE_WINDOW)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Multimedia PrintSupport Svg Widgets)
    find_package(QCustomPlotQt6 REQUIRED)
    add_subdirectory(widgets)
    add_subdirectory(app/gui)
    optimise_lightly(sandtable_models sandtable_widgets sandtable_window sandtable)
endif()

include(cmake/Install.cmake)
include(cmake/DebianPackage.cmake)

if(SANDTABLE_FUZZ)
    add_subdirectory(tests/fuzz)
elseif(SANDTABLE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
