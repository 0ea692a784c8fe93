#include "widgets/battle/view/heat_item.h"

#include "core/lab/findings/batch_findings.h"

namespace sandtable {

HeatItem::HeatItem()
{
    setScale(tilePixels);
    setZValue(zOf(Layer::Lines) - 0.1);
    setShapeMode(BoundingRectShape);
}

void HeatItem::follow(const Lab& lab)
{
    const std::optional<Heat> kind = lab.shownHeat();
    setVisible(kind.has_value());
    if (!kind)
        return;
    const StudyResult& batch = *lab.result(StudyKind::Batch);
    const Grid& grid = batch.scenario->grid();
    const std::vector<double> levels = heatLevels(batch.tally.value().details.value(), *kind);
    QImage image(grid.width(), grid.height(), QImage::Format_ARGB32);
    image.fill(QColor(10, 8, 24, 130));
    // From a dim violet, through red, to a bright yellow.
    for (const Cell cell : grid.openCells())
        if (const double level = levels[indexOf(cell)]; level > 0)
            image.setPixelColor(grid.tileAt(cell).x, grid.tileAt(cell).y,
                                QColor::fromHsv(static_cast<int>(270 + 145 * level) % 360, 215,
                                                static_cast<int>(90 + 165 * std::sqrt(level)), 205));
    setPixmap(QPixmap::fromImage(image));
}

} // namespace sandtable
