set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT MSVC AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # ccache passes over files with precompiled headers unless it is told that this is safe. Its depend mode
    # spares a first build from preprocessing each file twice.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
        CCACHE_DEPEND=1 ${CCACHE})
endif()

if(MSVC)
    add_compile_options(/W4 /utf-8 /permissive- /fp:strict $<$<BOOL:${SANDTABLE_WERROR}>:/WX>)
else()
    string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
    # A fused multiply-add rounds differently, and a battle must be the same on every processor.
    add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off $<$<BOOL:${SANDTABLE_WERROR}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        add_compile_options(-fno-semantic-interposition)
    endif()
endif()

# Before version 20, libc++ keeps std::stop_token behind this flag.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(_LIBCPP_VERSION version USES_LIBCXX)
if(USES_LIBCXX)
    add_compile_options(-fexperimental-library)
    add_link_options(-fexperimental-library)
endif()

# For code whose time is spent in Qt or in the core. It compiles a quarter faster.
function(optimise_lightly)
    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE "$<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>")
    endforeach()
endfunction()

add_compile_definitions(SANDTABLE_VERSION="${PROJECT_VERSION}")

# The moc of Qt 6.4 cannot parse libstdc++'s <concepts>, so it is told that it has already read that header.
set(CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
