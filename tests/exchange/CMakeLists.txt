file(GLOB suites CONFIGURE_DEPENDS *_test.py)
foreach(suite IN LISTS suites)
    cmake_path(GET suite STEM name)
    add_test(NAME ${name} COMMAND ${SANDTABLE_PYTHON} -B ${suite})
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "SANDTABLE_CLI=$<TARGET_FILE:sandtable-cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/reference")
endforeach()
