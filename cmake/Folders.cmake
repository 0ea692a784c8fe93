# Adds the code in and below each folder to a target, as one translation unit a folder: most of the cost of a small
# file is in its headers, and this pays it once. So two files of a folder cannot use one name for two private things.
function(add_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${SANDTABLE_UNITY} UNITY_BUILD_MODE GROUP)
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
        target_sources(${target} PRIVATE ${sources})
    endforeach()
endfunction()

file(GLOB_RECURSE layered CONFIGURE_DEPENDS core/*.cpp core/*.h widgets/*.cpp widgets/*.h)
add_custom_command(OUTPUT layers.checked
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_LIST_DIR}/CheckLayers.cmake
    COMMAND ${CMAKE_COMMAND} -E touch layers.checked
    DEPENDS ${layered} layers.txt ${CMAKE_CURRENT_LIST_DIR}/CheckLayers.cmake VERBATIM)
add_custom_target(check_layers DEPENDS layers.checked)
