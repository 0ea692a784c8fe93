#include "widgets/forms/measure_box.h"

#include "core/model/brief.h"
#include "widgets/art/conversions.h"

namespace sandtable {

MeasureBox::MeasureBox(const QString& name)
    : ChoiceBox(name, tr("Measure"))
{
    for (const RecordKind& kind : criterionShape().kinds) {
        addItem(toQt(kind.label).toLower());
        setItemData(count() - 1, toQt(kind.help), Qt::ToolTipRole);
    }
    setSizeAdjustPolicy(AdjustToContents);
    const auto explain = [this] { setToolTip(currentData(Qt::ToolTipRole).toString()); };
    connect(this, &QComboBox::currentIndexChanged, this, explain);
    explain();
}

} // namespace sandtable
