foreach(suite hex_war_test rulebooks_test)
    add_test(NAME ${suite} COMMAND ${SANDTABLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${suite}.py)
    set_tests_properties(${suite} PROPERTIES ENVIRONMENT SANDTABLE_CLI=$<TARGET_FILE:sandtable-cli>)
endforeach()
