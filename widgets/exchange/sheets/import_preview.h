#pragma once

#include "core/exchange/sheets/type_import.h"

#include <QAbstractTableModel>

namespace sandtable {

/// A sheet's rows, with what an import would make of each row and cell.
class ImportPreview : public QAbstractTableModel {
    Q_OBJECT

public:
    /// Works the import out again.
    void rehearse(const Sheet& sheet, const ColumnUses& uses, const Encounter& into, ImportOptions options);
    const TypeImport& result() const { return m_import; }
    /// Of the cell that a diagnostic is about; invalid if it is about no one cell.
    QModelIndex indexOf(const Diagnostic& diagnostic) const;

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const ImportedType* typeIn(std::size_t row) const;
    QVariant outcomeData(std::size_t row, int role) const;
    QVariant cellData(std::size_t row, std::size_t column, int role) const;
    QString changeText(const ImportedType& type, std::size_t column) const;

    Sheet m_sheet;
    ColumnUses m_uses;
    TypeImport m_import;
    /// The sheet's columns as shown, after the outcome: the name, then those that are used, then the notes.
    std::vector<std::size_t> m_columns;
    std::map<std::pair<std::size_t, std::size_t>, const Diagnostic*> m_flags;
};

} // namespace sandtable
