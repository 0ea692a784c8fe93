#include "widgets/battle/view/heat_item.h"

#include "core/lab/findings/batch_findings.h"
#include "widgets/board/tints.h"

#include <QStyleOptionGraphicsItem>

namespace sandtable {

HeatItem::HeatItem()
{
    setFlag(ItemUsesExtendedStyleOption);
    setZValue(zOf(Layer::Lines) - 0.1);
}

void HeatItem::follow(const Lab& lab, std::optional<Heat> kind)
{
    setVisible(kind.has_value());
    if (!kind)
        return;
    const StudyResult& batch = *lab.result(StudyKind::Batch);
    const Grid& grid = batch.scenario->grid();
    const std::vector<double> levels = heatLevels(batch.tally.value().details.value(), *kind);
    prepareGeometryChange();
    m_colors = TileRaster(BoardGeometry(grid.lattice()), QRect(0, 0, grid.width(), grid.height()));
    forEachTileIn(regionOf(m_colors.extent()), m_colors.extent(),
                  [this](Tile tile) { m_colors.set(tile, qPremultiply(qRgba(10, 8, 24, 130))); });
    for (const Cell cell : grid.openCells())
        if (const double level = levels[indexOf(cell)]; level > 0)
            m_colors.set(grid.tileAt(cell), qPremultiply(tint::ofHeat(level).rgba()));
    update();
}

void HeatItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/)
{
    m_colors.paint(*painter, option->exposedRect);
}

} // namespace sandtable
