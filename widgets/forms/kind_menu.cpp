#include "widgets/forms/kind_menu.h"

#include "widgets/art/conversions.h"
#include "widgets/look/theme.h"

#include <QHeaderView>
#include <QMenu>
#include <QTreeWidget>
#include <QWidgetAction>

namespace sandtable {

// A menu's own entries have no second column but that of their shortcuts, which Qt 6.4 makes room for twice.
void offerKindsOf(const RecordShape& shape, QWidget* parent, QPoint at, std::function<void(const std::string&)> take)
{
    auto* list = new QTreeWidget;
    list->setObjectName("partKinds");
    list->setAccessibleName(toQt(shape.name.label));
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setMouseTracking(true);
    list->setAllColumnsShowFocus(true);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const RecordKind& kind : shape.kinds)
        (new QTreeWidgetItem(list, {toQt(kind.label), toQt(kind.help)}))->setForeground(1, themeColors().muted);
    list->ensurePolished();
    list->header()->setStretchLastSection(false);
    list->header()->resizeSections(QHeaderView::ResizeToContents);
    const int frame = 2 * list->frameWidth();
    list->setFixedSize(list->header()->length() + frame, list->sizeHintForRow(0) * list->topLevelItemCount() + frame);
    list->setCurrentItem(list->topLevelItem(0));

    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    auto* holder = new QWidgetAction(menu);
    holder->setDefaultWidget(list);
    menu->addAction(holder);
    const auto choose = [menu, &shape, take = std::move(take)](const QModelIndex& index) {
        // Where one click activates, both signals come.
        if (menu->isVisible() && menu->close())
            take(shape.kinds[static_cast<std::size_t>(index.row())].usual.name);
    };
    QObject::connect(list, &QTreeView::entered, list, &QTreeView::setCurrentIndex);
    QObject::connect(list, &QTreeView::clicked, list, choose);
    QObject::connect(list, &QTreeView::activated, list, choose);
    menu->popup(at);
    list->setFocus();
}

} // namespace sandtable
