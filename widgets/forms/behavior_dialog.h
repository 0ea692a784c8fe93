#pragma once

#include "core/model/ai_spec.h"

#include <QDialog>

class QCheckBox;
class QDoubleSpinBox;
class QPushButton;
class QSpinBox;

namespace sandtable {

/// Edits an AI as a list: which behaviours it has, with their priorities and weights.
class BehaviorDialog : public QDialog {
    Q_OBJECT

public:
    BehaviorDialog(const AiSpec& start, QWidget* parent);

    AiSpec ai() const;

private:
    struct Row {
        Behavior behavior;
        QCheckBox* isUsed;
        QSpinBox* priority;
        QDoubleSpinBox* weight;
    };

    void load(const AiSpec& ai);
    void refresh();

    std::vector<Row> m_rows;
    QPushButton* m_accept = nullptr;
};

} // namespace sandtable
