file(GLOB sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(window_test_support STATIC ${sources})
configure_test_support(window_test_support)
target_link_libraries(window_test_support PUBLIC sandtable_window Qt6::Test)
target_compile_definitions(window_test_support PUBLIC SANDTABLE_WINDOW="$<TARGET_FILE:sandtable>")
target_precompile_headers(window_test_support PRIVATE
    <QAction> <QGraphicsView> <QLabel> <QListView> <QMainWindow> <QTest> <pcg_random.hpp> <span> <stop_token>)
add_dependencies(window_test_support sandtable)

add_tests_in(. window_test_support)
