#pragma once

#include "widgets/look/theme.h"

#include <QTableWidget>

// Tables of text that is only read.
namespace sandtable {

void setUpTable(QTableWidget& table, const char* name, const QString& accessibleName, const QStringList& headings);
/// With all of its text in its tooltip.
QTableWidgetItem* setCell(QTableWidget& table, int row, int column, const QString& text,
                          QColor ThemeColors::* color = &ThemeColors::text);

} // namespace sandtable
