fetch_npm_package(pixel_font @fontsource/tiny5@5.3.0
    390de7ba454e8196cf00493a7da1b7d034ea37d61e11c66259de88b89486b0a8 SANDTABLE_PIXEL_FONT_ARCHIVE)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(sandtable_widgets STATIC ${sources})
set_target_properties(sandtable_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(sandtable_widgets PUBLIC sandtable_story Qt6::Widgets PRIVATE Qt6::Charts Qt6::Multimedia Qt6::Svg)
target_precompile_headers(sandtable_widgets PRIVATE
    <QAction> <QApplication> <QBoxLayout> <QGraphicsItem> <QGraphicsView> <QLabel> <QMouseEvent> <QPainter> <QTimer>
    <QComboBox> <QDialog> <QLineEdit> <QMenu> <QTableView> <QToolButton> <QUndoStack> <QVariantAnimation>
    <pcg_random.hpp> <span> <stop_token> <tl/expected.hpp>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${resources}/*)
qt_add_resources(sandtable_widgets resources PREFIX / BASE ${resources} FILES ${files})
qt_add_resources(sandtable_widgets fonts PREFIX /fonts BASE ${pixel_font}/files
    FILES ${pixel_font}/files/tiny5-latin-400-normal.woff)
