#include "widgets/battle/panels/resource_list.h"

#include "core/wording/ability_text.h"
#include "widgets/battle/view/gauges.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QPainter>

namespace sandtable {
namespace {

constexpr int resourceRows = 3;
constexpr int mostResourcesListed = 2 * resourceRows;
constexpr int gaugeRoom = 9;

} // namespace

ResourceList::ResourceList()
{
    setObjectName("resourcesLeft");
    setAccessibleName(tr("Left to spend"));
}

void ResourceList::display(const World& world, UnitId unit)
{
    const QStringList lines = toQtList(resourceLines(world, unit));
    m_lines = lines.mid(0, mostResourcesListed);
    m_gauges = gaugesOf(world, unit);
    setAccessibleDescription(lines.join(", "));
    setToolTip(plainTooltip(lines.join('\n')));
    setFixedWidth(static_cast<int>(m_lines.size() + resourceRows - 1) / resourceRows * columnWidth());
    setVisible(!lines.isEmpty());
    update();
}

int ResourceList::columnWidth() const
{
    constexpr int widest = 110;
    int width = 0;
    for (const QString& line : m_lines)
        width = std::max(width, fontMetrics().horizontalAdvance(line));
    return std::min(width, widest) + 2 * gaugeRoom;
}

void ResourceList::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(themeColors().text);
    const int lineHeight = fontMetrics().height();
    const int width = columnWidth();
    const int top = (height() - std::min(static_cast<int>(m_lines.size()), resourceRows) * lineHeight) / 2;
    for (int index = 0; index < m_lines.size(); ++index) {
        const QRect cell(index / resourceRows * width + 4, top + index % resourceRows * lineHeight, width - 4,
                         lineHeight);
        drawGauge(painter, QRectF(cell.x(), cell.y() + 1, 5, lineHeight - 2),
                  m_gauges[static_cast<std::size_t>(index)]);
        painter.drawText(cell.adjusted(gaugeRoom, 0, 0, 0), Qt::AlignVCenter,
                         fontMetrics().elidedText(m_lines[index], Qt::ElideMiddle, cell.width() - gaugeRoom));
    }
}

} // namespace sandtable
