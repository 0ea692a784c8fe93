# A library, so that tests drive the very window that users get.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(sandtable_window STATIC ${sources})
set_target_properties(sandtable_window PROPERTIES AUTOMOC ON UNITY_BUILD ${SANDTABLE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(sandtable_window PUBLIC sandtable_widgets)

add_executable(sandtable WIN32 main.cpp)
target_link_libraries(sandtable PRIVATE sandtable_window)
if(WIN32)
    describe_for_windows(sandtable Sandtable)
endif()
