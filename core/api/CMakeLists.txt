# The engine as games link it. Being shared, it keeps the engine's own headers and dependencies to itself.
add_library(sandtable_api SHARED battle.cpp encounter.cpp encounter_data.h include/sandtable/sandtable.h)
add_library(Sandtable::core ALIAS sandtable_api)
target_include_directories(sandtable_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(sandtable_api INTERFACE cxx_std_17)
find_package(nlohmann_json 3.11 REQUIRED)
target_link_libraries(sandtable_api PRIVATE sandtable_core nlohmann_json::nlohmann_json)

# The promise is to source code: a struct may grow, so each minor release has a file name of its own.
set_target_properties(sandtable_api PROPERTIES
    EXPORT_NAME core
    UNITY_BUILD ${SANDTABLE_UNITY}
    OUTPUT_NAME sandtable-core
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    WINDOWS_EXPORT_ALL_SYMBOLS ON)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" OR MINGW)
    target_link_options(sandtable_api PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    set_target_properties(sandtable_api PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
