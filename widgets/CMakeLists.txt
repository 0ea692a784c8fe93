fetch_npm_package(pixel_font @fontsource/tiny5@5.3.0
    390de7ba454e8196cf00493a7da1b7d034ea37d61e11c66259de88b89486b0a8 SANDTABLE_PIXEL_FONT_ARCHIVE)

# A library of its own, which cannot see Qt Widgets.
add_library(sandtable_models STATIC)
add_folders(sandtable_models art models)
target_link_libraries(sandtable_models PUBLIC sandtable_story Qt6::Gui)

add_library(sandtable_widgets STATIC)
add_folders(sandtable_widgets look common board forms exchange editor lab battle campaign project help)
target_link_libraries(sandtable_widgets PUBLIC sandtable_models Qt6::Widgets PRIVATE Qt6::Charts Qt6::Multimedia Qt6::Svg)
target_precompile_headers(sandtable_widgets PRIVATE
    <QAction> <QApplication> <QBoxLayout> <QGraphicsItem> <QGraphicsView> <QLabel> <QMouseEvent> <QPainter> <QTimer>
    <QComboBox> <QDialog> <QLineEdit> <QMenu> <QTableView> <QToolButton> <QUndoStack> <QVariantAnimation>
    <pcg_random.hpp> <span> <stop_token> <tl/expected.hpp>)
set_target_properties(sandtable_models sandtable_widgets PROPERTIES AUTOMOC ON)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${resources}/*)
qt_add_resources(sandtable_widgets resources PREFIX / BASE ${resources} FILES ${files})
qt_add_resources(sandtable_widgets fonts PREFIX /fonts BASE ${pixel_font}/files
    FILES ${pixel_font}/files/tiny5-latin-400-normal.woff)
