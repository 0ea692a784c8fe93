find_package(CLI11 REQUIRED)

add_executable(sandtable-cli)
add_folders(sandtable-cli .)
target_link_libraries(sandtable-cli PRIVATE sandtable_story CLI11::CLI11)
