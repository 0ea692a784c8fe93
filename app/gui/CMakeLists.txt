# A library, so that tests drive the very window that users get.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(sandtable_window STATIC ${sources})
set_target_properties(sandtable_window PROPERTIES AUTOMOC ON)
target_link_libraries(sandtable_window PUBLIC sandtable_widgets)
target_precompile_headers(sandtable_window PRIVATE
    <QAction> <QApplication> <QLabel> <QMainWindow> <QMenu> <QToolBar> <pcg_random.hpp> <span> <stop_token>)

add_executable(sandtable WIN32 main.cpp)
target_link_libraries(sandtable PRIVATE sandtable_window)
