find_package(CLI11 REQUIRED)

add_executable(sandtable-cli)
add_folders(sandtable-cli .)
target_link_libraries(sandtable-cli PRIVATE sandtable_story CLI11::CLI11)
if(WIN32)
    describe_for_windows(sandtable-cli "Sandtable's command line")
    # Both bring in windows.h, whose macros would take names from the other files.
    set_source_files_properties(process_groups.cpp windows_console.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_options(sandtable-cli PRIVATE $<$<BOOL:${MINGW}>:-municode>)
endif()
