# The one part of the core that links Qt.
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Qml)
find_program(NODE NAMES node nodejs REQUIRED)

fetch_npm_package(inkjs inkjs@2.4.0
    100cf088ef2954927c2a107a42f2154e6b1c0dcea00faf7241b27542e5f88622 SANDTABLE_INKJS_ARCHIVE)
fetch_npm_package(babel @babel/standalone@7.28.4
    abe1d3dfe38b902afc7a4da8d6b9a0ea23e5a795e39d94bf09a23b0197c42a17 SANDTABLE_BABEL_ARCHIVE)

set(lowered ${CMAKE_CURRENT_BINARY_DIR}/ink-full.js)
add_custom_command(OUTPUT ${lowered}
    COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/lower.js ${babel}/babel.min.js ${inkjs}/dist/ink-full.js ${lowered}
    DEPENDS lower.js ${inkjs}/dist/ink-full.js VERBATIM)

add_library(sandtable_story STATIC ink.cpp ink.h script_thread.cpp script_thread.h)
set_target_properties(sandtable_story PROPERTIES UNITY_BUILD ${SANDTABLE_UNITY})
target_link_libraries(sandtable_story PUBLIC sandtable_core Qt6::Core PRIVATE Qt6::Qml)
qt_add_resources(sandtable_story bridge PREFIX /story FILES bridge.js luck.js quick_set.js scenes.js)
qt_add_resources(sandtable_story inkjs PREFIX /story BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${lowered})
