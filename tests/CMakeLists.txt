find_package(Qt6 6.4 REQUIRED COMPONENTS Core Test)
find_package(rapidcheck REQUIRED)

# One program for the suites in these folders. CTest runs each *_test.cpp in a process of its own.
function(add_test_program program)
    add_executable(${program} ${program}.cpp)
    add_folders(${program} ${ARGN})
    set_target_properties(${program} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(${program} PRIVATE test_support)
    get_target_property(sources ${program} SOURCES)
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM suite)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME label)
        add_test(NAME ${suite} COMMAND ${program} ${suite})
        # Qt's guard against hangs, in milliseconds. A sound suite on a busy machine can pass its own five minutes.
        set_tests_properties(${suite} PROPERTIES
            LABELS ${label} ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QTEST_FUNCTION_TIMEOUT=900000")
    endforeach()
endfunction()

add_library(test_support STATIC)
add_folders(test_support support)
target_link_libraries(test_support PUBLIC sandtable_story Qt6::Test rapidcheck)
# Tests only need to be right, and compile much faster unoptimised. The engine they call stays optimised.
target_compile_options(test_support PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0 -fPIC>)
target_compile_definitions(test_support PUBLIC
    SANDTABLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SANDTABLE_CLI="$<TARGET_FILE:sandtable-cli>")
add_dependencies(test_support sandtable-cli)

add_subdirectory(fuzz)
# These are driven by this machine's Python, or timed on it.
if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(benchmarks EXCLUDE_FROM_ALL)
    add_subdirectory(packaging)
    add_subdirectory(reference)
    add_subdirectory(presets)
    add_subdirectory(exchange)
endif()

add_test_program(core_tests cli compatibility core lab reference story)
target_link_libraries(core_tests PRIVATE Sandtable::core fuzz_readers)
if(MINGW)
    # A whole folder has more section names than an object file can hold.
    set_target_properties(core_tests PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 10)
endif()

if(SANDTABLE_WINDOW)
    add_test_program(window_tests balancing widgets)
    target_link_libraries(window_tests PRIVATE sandtable_window)
    target_compile_definitions(window_tests PRIVATE SANDTABLE_WINDOW="$<TARGET_FILE:sandtable>")
    add_dependencies(window_tests sandtable)

    # The scale factor is fixed when a program starts.
    foreach(factor 1.5 2)
        add_test(NAME display_test_at_${factor} COMMAND window_tests display_test)
        set_tests_properties(display_test_at_${factor} PROPERTIES
            ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QT_SCALE_FACTOR=${factor}")
    endforeach()
endif()
