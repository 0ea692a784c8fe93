#include "widgets/board/still_board.h"

#include "widgets/board/board_geometry.h"

#include <QPainter>

namespace sandtable {

void StillBoard::display(const Encounter& encounter, const QString& folder, bool hidesCards)
{
    std::vector<UnitSpec> units;
    for (const UnitEntry& unit : encounter.units)
        if (UnitSpec spec = resolve(encounter, unit); encounter.map.contains(spec.at))
            units.push_back(std::move(spec));
    m_sprites.setFolder(folder);
    setMap(encounter, folder);
    setUnits(m_sprites.artOf(units));
    for (std::size_t index = 0; index < units.size(); ++index) {
        const UnitSpec& unit = units[index];
        const bool isDown = isKnockedOut(unit, unit.wounds);
        unitItem(index).setLook({.at = boardGeometry().cornerOf(unit.at),
                                 .healthLeft = healthLeft(unit, unit.wounds),
                                 .health = unit.stats.health,
                                 .fallen = isDown ? 1.0 : 0.0,
                                 .facesLeft = unit.at.x * 2 >= encounter.map.width(),
                                 .turnedDown = unit.faceDown && !isDown ? 1.0 : 0.0,
                                 .isSecret = unit.faceDown && !isDown && hidesCards});
    }
}

QImage wholePictureOf(const BoardView& board)
{
    constexpr int largestSide = 4096;
    constexpr int largestZoom = 4;
    const QRectF source = board.terrain().boundingRect();
    if (source.isEmpty())
        return {};
    const int zoom =
        std::clamp(largestSide / static_cast<int>(std::max(source.width(), source.height())), 1, largestZoom);
    QImage picture(source.size().toSize() * zoom, QImage::Format_RGB32);
    picture.fill(Qt::black);
    QPainter painter(&picture);
    painter.setRenderHints(board.renderHints());
    board.scene()->render(&painter, picture.rect(), source);
    painter.end();
    return picture;
}

} // namespace sandtable
