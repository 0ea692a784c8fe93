# Unpacks one npm package into the build folder and sets `out` to that folder.
# For an offline build, the cache variable named by `archive_variable` can hold the path of a local .tgz.
function(fetch_npm_package out package sha256 archive_variable)
    set(${archive_variable} "" CACHE FILEPATH "A local copy of the npm package ${package}, for offline builds")
    string(MAKE_C_IDENTIFIER ${package} name)
    set(folder ${PROJECT_BINARY_DIR}/npm/${name})
    set(${out} ${folder}/package PARENT_SCOPE)
    if(EXISTS ${folder}/package/package.json)
        return()
    endif()

    file(MAKE_DIRECTORY ${folder})
    set(archive ${${archive_variable}})
    if(NOT archive)
        find_program(NPM NAMES npm.cmd npm REQUIRED)
        execute_process(COMMAND ${NPM} pack ${package} --ignore-scripts --loglevel=error
            WORKING_DIRECTORY ${folder} RESULT_VARIABLE failed OUTPUT_QUIET)
        if(failed)
            message(FATAL_ERROR "npm could not fetch ${package}. To build offline, set ${archive_variable} to its .tgz.")
        endif()
        file(GLOB archive ${folder}/*.tgz)
    endif()

    file(SHA256 ${archive} found)
    if(NOT found STREQUAL sha256)
        message(FATAL_ERROR "${archive} has the SHA-256 ${found}, not ${sha256}.")
    endif()
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder})
endfunction()
