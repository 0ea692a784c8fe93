add_test(NAME presets_test COMMAND ${SANDTABLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/presets_test.py)
set_tests_properties(presets_test PROPERTIES ENVIRONMENT SANDTABLE_CLI=$<TARGET_FILE:sandtable-cli>)
