fetch_npm_package(pixel_font @fontsource/tiny5@5.3.0
    390de7ba454e8196cf00493a7da1b7d034ea37d61e11c66259de88b89486b0a8 SANDTABLE_PIXEL_FONT_ARCHIVE)

# A library of its own, which cannot see Qt Widgets.
add_library(sandtable_models STATIC)
add_folders(sandtable_models art models)
target_link_libraries(sandtable_models PUBLIC sandtable_story Qt6::Gui)

add_library(sandtable_widgets STATIC)
add_folders(sandtable_widgets look common board forms exchange editor lab battle campaign project help)
target_link_libraries(sandtable_widgets PUBLIC sandtable_models Qt6::Widgets
    PRIVATE QCustomPlotQt6::QCustomPlotQt6 $<IF:$<PLATFORM_ID:Windows>,winmm,Qt6::Multimedia>)
target_precompile_headers(sandtable_widgets PRIVATE
    <QAction> <QApplication> <QBoxLayout> <QGraphicsItem> <QGraphicsView> <QLabel> <QMouseEvent> <QPainter> <QTimer>
    <QComboBox> <QDialog> <QLineEdit> <QMenu> <QTableView> <QToolButton> <QUndoStack> <QVariantAnimation>
    <pcg_random.hpp> <span> <stop_token> <tl/expected.hpp>)
set_target_properties(sandtable_models sandtable_widgets PROPERTIES AUTOMOC ON)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${resources}/*)
set(font ${pixel_font}/files/tiny5-latin-400-normal.woff)
if(WIN32)
    file(GLOB icons ${resources}/icons/*.svg)
    list(REMOVE_ITEM files ${icons})
    add_drawn_icons(sandtable_widgets ${icons})
    unpack_font(font ${font})
    # It brings in windows.h, whose macros would take names from the other files.
    set_source_files_properties(battle/effects/voice.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
qt_add_resources(sandtable_widgets resources PREFIX / BASE ${resources} FILES ${files})
# The manual, with the README for the order of its pages and the examples that they link to.
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png
    ${PROJECT_SOURCE_DIR}/examples/agent/agent.py ${PROJECT_SOURCE_DIR}/examples/game/game.cpp)
qt_add_resources(sandtable_widgets manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
    FILES ${manual} ${PROJECT_SOURCE_DIR}/README.md)
set_source_files_properties(${font} PROPERTIES QT_RESOURCE_ALIAS pixel)
qt_add_resources(sandtable_widgets fonts PREFIX /fonts FILES ${font})
