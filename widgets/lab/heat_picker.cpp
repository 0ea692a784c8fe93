#include "widgets/lab/heat_picker.h"

#include "widgets/common/controls.h"
#include "widgets/common/inputs.h"

namespace sandtable {
namespace {

class HeatPicker final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(sandtable::HeatPicker)

public:
    explicit HeatPicker(Workspace& workspace)
        : m_workspace(workspace)
    {
        // After the first, in the order of the Heat enumerators.
        m_kind->addItems({tr("none"), tr("falls"), tr("hits"), tr("standing")});
        m_kind->setToolTip(
            tr("Colour the board by where units fall, are hit or stand. A click on a tile lists its battles."));
        m_side->setToolTip(tr("Whose falls, hits or places are counted"));
        for (QComboBox* box : {m_kind, m_side}) {
            box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
            connect(box, &QComboBox::currentIndexChanged, this, &HeatPicker::announce);
        }
        makeRow(this, {QMargins(), 5}, {makeLabel(tr("Heat map"), "muted"), m_kind, m_side});
        connect(&workspace.hand, &Hand::tookOver, this, [this] { m_kind->setCurrentIndex(0); });
        connect(&workspace.document, &Document::checked, this, &HeatPicker::listSides);
        listSides();
        m_side->hide();
    }

private:
    void listSides()
    {
        const ScenarioPtr& scenario = m_workspace.document.scenario();
        if (!scenario)
            return;
        const QVariant picked = m_side->currentData();
        {
            const QSignalBlocker quiet(m_side);
            m_side->clear();
            m_side->addItem(tr("every side"), QString());
            for (const SideId side : scenario->sideIds())
                m_side->addItem(toQt(scenario->sideName(side)).left(30), toQt(scenario->sideName(side)));
            m_side->setCurrentIndex(std::max(0, m_side->findData(picked)));
        }
        if (m_side->currentData() != picked)
            announce();
    }

    void announce()
    {
        const int index = m_kind->currentIndex();
        m_side->setVisible(index > 0);
        const HeatChoice choice{static_cast<Heat>(std::max(0, index - 1)),
                                m_side->currentData().toString().toStdString()};
        m_workspace.tint.showHeat(index > 0 ? std::optional(choice) : std::nullopt);
    }

    Workspace& m_workspace;
    ChoiceBox* m_kind = new ChoiceBox("heatMap", tr("Heat map"));
    ChoiceBox* m_side = new ChoiceBox("heatSide", tr("Side of the heat map"));
};

} // namespace

QWidget* makeHeatPicker(Workspace& workspace)
{
    return new HeatPicker(workspace);
}

} // namespace sandtable
