# Also built here, so that it meets the same warnings and lint as the other code.
add_library(example_game OBJECT ${PROJECT_SOURCE_DIR}/examples/game/game.cpp)
target_link_libraries(example_game PRIVATE Sandtable::core)

# The first Python on the path may be one that cannot see Debian's packages.
find_program(SANDTABLE_PYTHON NAMES python3 python HINTS /usr/bin REQUIRED DOC "A Python 3 that has jsonschema")

add_test(NAME schema_test COMMAND ${SANDTABLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/schema_test.py)
set_tests_properties(schema_test PROPERTIES ENVIRONMENT SANDTABLE_CLI=$<TARGET_FILE:sandtable-cli>)

add_test(NAME layers_test COMMAND ${SANDTABLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)
set_tests_properties(layers_test PROPERTIES ENVIRONMENT CMAKE_COMMAND=${CMAKE_COMMAND})

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # It reads the help as Debian's CLI11 lays it out, and runs alone since manual_test may be rewriting its page.
    add_test(NAME manual_options_test COMMAND ${SANDTABLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/options_test.py)
    set_tests_properties(manual_options_test PROPERTIES
        ENVIRONMENT SANDTABLE_CLI=$<TARGET_FILE:sandtable-cli> RUN_SERIAL ON)

    add_test(NAME install_test COMMAND ${SANDTABLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/install_test.py)
    set_property(TEST install_test PROPERTY ENVIRONMENT
        CMAKE_COMMAND=${CMAKE_COMMAND}
        CMAKE_GENERATOR=${CMAKE_GENERATOR}
        CXX=${CMAKE_CXX_COMPILER}
        SANDTABLE_BUILD=${PROJECT_BINARY_DIR}
        SANDTABLE_CONFIG=$<CONFIG>
        SANDTABLE_WINDOW=$<BOOL:${SANDTABLE_WINDOW}>)
endif()
