#include "widgets/board/still_board.h"

#include "core/model/limits.h"
#include "widgets/board/board_geometry.h"

#include <QPainter>

namespace sandtable {

UnitLook lookAtStart(const BoardGeometry& geometry, const Encounter& encounter, const UnitSpec& unit, bool marksFacing)
{
    // A unit that is far off the map is drawn no further away than a map could be.
    const Tile at{std::clamp(unit.at.x, -1000, 1000), std::clamp(unit.at.y, -1000, 1000)};
    const bool isDown = isKnockedOut(unit, unit.wounds);
    const Tile heading = directionOf(unit.facing);
    const bool isMarked = marksFacing || resolve(encounter).rules.board.facing != FacingRule::ByStep;
    return {.at = geometry.cornerOf(at),
            .healthLeft = healthLeft(unit, unit.wounds),
            .health = unit.stats.health,
            .fallen = isDown ? 1.0 : 0.0,
            .facesLeft = heading.x < 0 || (heading.x == 0 && at.x * 2 >= encounter.map.width()),
            .turnedDown = unit.faceDown && !isDown ? 1.0 : 0.0,
            .size = geometry.isHex() ? 1 : std::clamp(unit.mobility.size, 1, limits::unitSize),
            .heading = isMarked ? heading : Tile{},
            .flies = unit.mobility.flies};
}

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
        UnitLook look = lookAtStart(boardGeometry(), encounter, units[index]);
        look.isSecret = look.turnedDown > 0 && hidesCards;
        unitItem(index).setLook(look);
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
