# Not tests, since timings depend on the machine: packaging/benchmark.sh runs them.
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

add_executable(yardstick yardstick.cpp)
target_link_libraries(yardstick PRIVATE nlohmann_json::nlohmann_json)

add_executable(speed_benchmark speed_benchmark.cpp)
target_link_libraries(speed_benchmark PRIVATE sandtable_core fmt::fmt Qt6::Core)
target_compile_definitions(speed_benchmark PRIVATE
    SANDTABLE_BATTLES="${PROJECT_SOURCE_DIR}/tests/reference/data/battles"
    SANDTABLE_SAMPLES="${PROJECT_SOURCE_DIR}/resources/samples"
    SANDTABLE_YARDSTICK="$<TARGET_FILE:yardstick>")
add_dependencies(speed_benchmark yardstick)

add_executable(ai_benchmark ai_benchmark.cpp ../support/skirmishes.cpp)
target_link_libraries(ai_benchmark PRIVATE sandtable_core fmt::fmt)
target_compile_definitions(ai_benchmark PRIVATE
    SANDTABLE_BATTLES="${PROJECT_SOURCE_DIR}/tests/reference/data/battles"
    SANDTABLE_SAMPLES="${PROJECT_SOURCE_DIR}/resources/samples")

add_executable(players_benchmark players_benchmark.cpp ../support/missions.cpp ../support/skirmishes.cpp)
target_link_libraries(players_benchmark PRIVATE sandtable_core fmt::fmt)
target_compile_definitions(players_benchmark PRIVATE SANDTABLE_SAMPLES="${PROJECT_SOURCE_DIR}/resources/samples")

add_executable(design_benchmark design_benchmark.cpp ../support/skirmishes.cpp)
target_link_libraries(design_benchmark PRIVATE sandtable_core fmt::fmt)
target_compile_definitions(design_benchmark PRIVATE SANDTABLE_SAMPLES="${PROJECT_SOURCE_DIR}/resources/samples")

add_executable(duel_benchmark duel_benchmark.cpp)
target_link_libraries(duel_benchmark PRIVATE sandtable_core fmt::fmt)

find_library(TCOD_LIBRARY tcod REQUIRED)
add_executable(scale_benchmark scale_benchmark.cpp)
target_link_libraries(scale_benchmark PRIVATE sandtable_core fmt::fmt Qt6::Core ${TCOD_LIBRARY})
target_compile_definitions(scale_benchmark PRIVATE
    SANDTABLE_BATTLES="${PROJECT_SOURCE_DIR}/tests/reference/data/battles"
    SANDTABLE_CLI="$<TARGET_FILE:sandtable-cli>")
add_dependencies(scale_benchmark sandtable-cli)

set_target_properties(yardstick speed_benchmark ai_benchmark players_benchmark design_benchmark duel_benchmark
    scale_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

if(SANDTABLE_WINDOW)
    add_executable(window_benchmark window_benchmark.cpp)
    target_link_libraries(window_benchmark PRIVATE sandtable_window fmt::fmt)
    target_compile_definitions(window_benchmark PRIVATE
        SANDTABLE_BATTLES="${PROJECT_SOURCE_DIR}/tests/reference/data/battles"
        SANDTABLE_SAMPLES="${PROJECT_SOURCE_DIR}/resources/samples")
    add_executable(project_benchmark project_benchmark.cpp)
    target_link_libraries(project_benchmark PRIVATE sandtable_window fmt::fmt)
    set_target_properties(window_benchmark project_benchmark PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endif()
