#pragma once

#include "core/model/records.h"

#include <QDialog>

class QCheckBox;
class QPushButton;

namespace sandtable {

/// Edits a list of records: which of these kinds it has, and the members of each.
class RecordsDialog : public QDialog {
    Q_OBJECT

public:
    RecordsDialog(const FieldInfo& field, const std::vector<RecordKind>& kinds, const Value& start, QWidget* parent);

    Value value() const;

private:
    struct Row {
        Record usual;
        QCheckBox* isUsed;
        /// By member.
        std::vector<QWidget*> inputs = {};
    };

    void load(const Value& value);
    void refresh();

    const FieldInfo& m_field;
    std::vector<Row> m_rows;
    QPushButton* m_accept = nullptr;
};

} // namespace sandtable
