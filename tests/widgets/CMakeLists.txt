file(GLOB sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(window_test_support STATIC ${sources})
configure_test_support(window_test_support)
target_link_libraries(window_test_support PUBLIC sandtable_window Qt6::Test)
target_compile_definitions(window_test_support PUBLIC SANDTABLE_WINDOW="$<TARGET_FILE:sandtable>")
target_precompile_headers(window_test_support PRIVATE
    <QAction> <QGraphicsView> <QLabel> <QListView> <QMainWindow> <QTest> <pcg_random.hpp> <span> <stop_token>)
add_dependencies(window_test_support sandtable)

add_tests_in(. window_test_support)

# The scale factor is fixed when a program starts.
foreach(factor 1.5 2)
    add_test(NAME display_test_at_${factor} COMMAND display_test)
    set_tests_properties(display_test_at_${factor} PROPERTIES
        ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QT_SCALE_FACTOR=${factor}")
endforeach()
