#include "widgets/help/legend_window.h"

#include "widgets/help/legend.h"
#include "widgets/help/sketch.h"
#include "widgets/look/theme.h"

#include <QEvent>
#include <QTreeWidget>

namespace sandtable {

LegendWindow::LegendWindow(QWidget& owner, std::vector<MenuCommand> commands)
    : LookupWindow(owner, "legendWindow", tr("Legend"), 3)
    , m_commands(std::move(commands))
{
    list().setSelectionMode(QAbstractItemView::NoSelection);
    list().setWordWrap(true);
    list().setColumnWidth(0, sketchSize.width() + 16);
    list().setColumnWidth(1, 150);
    resizeWithinScreen(*this, {640, 680});
    fill();
}

void LegendWindow::fill()
{
    m_drawnOn = themeColors().base;
    list().clear();
    for (const LegendGroup& group : drawLegend(devicePixelRatio())) {
        QTreeWidgetItem* heading = addGroup(group.title);
        for (const LegendEntry& entry : group.entries) {
            const auto toggle = std::ranges::find_if(m_commands, [&](const MenuCommand& command) {
                return !command.keys.isEmpty() && !command.action.isNull() && !entry.toggle.isEmpty()
                    && command.action->objectName() == entry.toggle;
            });
            const QString hint =
                toggle == m_commands.end() ? QString() : ' ' + tr("%1 shows and hides it.").arg(toggle->keys);
            auto* row = new QTreeWidgetItem(heading, {QString(), entry.name, entry.meaning + hint});
            row->setData(0, Qt::DecorationRole, entry.picture);
            row->setFont(1, heading->font(0));
        }
    }
    narrow();
}

void LegendWindow::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && m_drawnOn.isValid() && m_drawnOn != themeColors().base)
        fill();
    LookupWindow::changeEvent(event);
}

} // namespace sandtable
