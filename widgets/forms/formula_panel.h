#pragma once

#include "widgets/forms/form_target.h"

#include <QScrollArea>

class QComboBox;
class QLabel;
class QSpinBox;

namespace sandtable {

class FieldRow;

/// The formulas at full width, each over its result for a chosen pair of units.
class FormulaPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit FormulaPanel(Workspace& workspace);
    ~FormulaPanel() override;

private:
    QLayout* makePairRow();
    void listUnits();
    void refresh();

    Workspace& m_workspace;
    std::unique_ptr<FormTarget> m_target;
    QLabel* m_notice;
    QComboBox* m_attacker;
    QComboBox* m_defender;
    QSpinBox* m_distance;
    QLabel* m_knockOut;
    /// In the order of the FormulaKind enumerators.
    std::vector<FieldRow*> m_rows;
    std::vector<QLabel*> m_previews;
};

} // namespace sandtable
