# The one part of the core that links Qt.
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Qml)

# Later versions meet a fault with arrow functions in the JavaScript engine of Qt 6.4.
fetch_npm_package(inkjs inkjs@2.2.2
    0303be61385725372f71bed56c96d1a47a5cd8163e8c45d89f69e2899acd1f14 SANDTABLE_INKJS_ARCHIVE)

add_library(sandtable_story STATIC ink.cpp ink.h script_thread.cpp script_thread.h)
target_link_libraries(sandtable_story PUBLIC sandtable_core Qt6::Core PRIVATE Qt6::Qml)
qt_add_resources(sandtable_story bridge PREFIX /story FILES bridge.js quick_set.js)
qt_add_resources(sandtable_story inkjs PREFIX /story BASE ${inkjs}/dist FILES ${inkjs}/dist/ink-full.js)
