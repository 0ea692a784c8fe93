#pragma once

#include "widgets/common/arithmetic.h"
#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"
#include "widgets/forms/form_target.h"

#include <QScrollArea>
#include <QSpinBox>

class QComboBox;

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
    QLabel* m_notice = makeLabel({}, "shared");
    QComboBox* m_attacker = new ChoiceBox("previewAttacker", tr("Attacker to preview"));
    QComboBox* m_defender = new ChoiceBox("previewTarget", tr("Target to preview"));
    QSpinBox* m_distance = new Summing<QSpinBox>;
    QLabel* m_knockOut = makeLabel({}, "headline", "previewKnockOut");
    /// In the order of the FormulaKind enumerators.
    std::vector<FieldRow*> m_rows;
    std::vector<QLabel*> m_previews;
};

} // namespace sandtable
