find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(sandtable-cli ${sources})
target_link_libraries(sandtable-cli PRIVATE sandtable_story CLI11::CLI11)
