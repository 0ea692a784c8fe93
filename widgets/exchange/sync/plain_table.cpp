#include "widgets/exchange/sync/plain_table.h"

#include "widgets/common/controls.h"

#include <QHeaderView>

namespace sandtable {

void setUpTable(QTableWidget& table, const char* name, const QString& accessibleName, const QStringList& headings)
{
    table.setObjectName(name);
    table.setAccessibleName(accessibleName);
    table.setColumnCount(static_cast<int>(headings.size()));
    table.setHorizontalHeaderLabels(headings);
    table.setEditTriggers(QAbstractItemView::NoEditTriggers);
    table.setSelectionMode(QAbstractItemView::NoSelection);
    table.setTabKeyNavigation(false);
    table.setWordWrap(false);
    table.setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    table.horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table.horizontalHeader()->setStretchLastSection(true);
    table.verticalHeader()->hide();
    table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 14);
}

QTableWidgetItem* setCell(QTableWidget& table, int row, int column, const QString& text, QColor ThemeColors::* color)
{
    constexpr qsizetype longestTooltip = 1000;
    auto* item = new QTableWidgetItem(text);
    item->setForeground(themeColors().*color);
    if (!text.isEmpty())
        item->setToolTip(plainTooltip(text.left(longestTooltip)));
    table.setItem(row, column, item);
    return item;
}

} // namespace sandtable
