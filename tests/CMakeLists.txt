find_package(Qt6 6.4 REQUIRED COMPONENTS Core Test)
find_package(rapidcheck REQUIRED)

# One program for each *_test.cpp below a folder. They share the precompiled header of the library they link.
function(add_tests_in folder support)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(source IN LISTS sources)
        get_filename_component(name ${source} NAME_WE)
        add_executable(${name} ${source})
        set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
        target_link_libraries(${name} PRIVATE ${support})
        target_precompile_headers(${name} REUSE_FROM ${support})
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
    endforeach()
endfunction()

# Tests only need to be right, and compile much faster unoptimised. The engine they call stays optimised.
function(configure_test_support target)
    target_compile_options(${target} PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0 -fPIC>)
    target_compile_definitions(${target} PUBLIC SANDTABLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endfunction()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(test_support STATIC ${sources})
configure_test_support(test_support)
target_link_libraries(test_support PUBLIC sandtable_story Qt6::Test rapidcheck)
target_compile_definitions(test_support PUBLIC SANDTABLE_CLI="$<TARGET_FILE:sandtable-cli>")
target_precompile_headers(test_support PRIVATE
    <QJsonArray> <QJsonDocument> <QJsonObject> <QTest> <pcg_random.hpp> <tl/expected.hpp> <span>)
add_dependencies(test_support sandtable-cli)

add_tests_in(core test_support)
add_tests_in(cli test_support)
add_tests_in(story test_support)
add_tests_in(compatibility test_support)
target_link_libraries(library_test PRIVATE Sandtable::core)
add_subdirectory(packaging)
add_tests_in(reference test_support)
add_subdirectory(benchmarks)

if(SANDTABLE_WINDOW)
    add_subdirectory(widgets)
endif()
