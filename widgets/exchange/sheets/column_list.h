#pragma once

#include "core/exchange/sheets/columns.h"

#include <QTableWidget>

namespace sandtable {

/// A sheet's columns, each with a choice of what to do with it.
class ColumnList : public QTableWidget {
    Q_OBJECT

public:
    ColumnList();

    void setSheet(const Sheet& sheet, const Encounter& encounter);
    void showUses(const ColumnUses& uses);

signals:
    /// A field with no key stands for a new stat, named after the column.
    void chosen(std::size_t column, const sandtable::ColumnUse& use);

private:
    struct Option {
        ColumnUse use;
        QString text;
    };

    std::vector<Option> m_options;
};

/// A use in a few words.
QString captionOf(const ColumnUse& use);

} // namespace sandtable
