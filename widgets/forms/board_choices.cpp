#include "widgets/forms/board_choices.h"

#include "core/base/lists.h"
#include "core/editing/facing_edits.h"
#include "core/wording/position_text.h"
#include "widgets/board/board_geometry.h"
#include "widgets/common/controls.h"
#include "widgets/forms/designer_words.h"

#include <QPainter>

namespace sandtable {
namespace {

QIcon gridIcon(GridKind kind)
{
    constexpr int side = 48;
    const BoardGeometry geometry{Lattice(kind)};
    const Region shown{{0, 0}, {1, 1}};
    const QRectF bounds = geometry.rectOf(shown);
    const qreal scale = side / std::max(bounds.width(), bounds.height());
    QPixmap picture(side, side);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(side / 2.0, side / 2.0);
    painter.scale(scale, scale);
    painter.translate(-bounds.center());
    painter.setPen(Qt::NoPen);
    // A middle grey shows in both themes.
    painter.setBrush(QColor(0x8a, 0x90, 0xa6));
    for (const Tile tile : filledTiles(shown))
        painter.drawPolygon(geometry.outlineOf(tile, 1, 1.5));
    painter.end();
    return picture;
}

} // namespace

std::vector<FieldOption> gridOptions()
{
    std::vector<FieldOption> options;
    for (const std::string& name : enumeratorNames<GridKind>())
        options.push_back({choiceInWords("map.grid", name), name, gridIcon(static_cast<GridKind>(options.size()))});
    return options;
}

std::vector<FieldOption> facingOptions(const Encounter& encounter)
{
    return collected(facingsIn(encounter),
                     [](Facing facing) { return FieldOption{toQt(headingName(directionOf(facing))), nameOf(facing)}; });
}

QStringList movementTypesIn(const Encounter& encounter)
{
    QStringList types;
    const Legend legend = legendOf(encounter);
    for (const Terrain& terrain : legend.usersOwn())
        for (const auto& [type, cost] : terrain.costs)
            types << toQt(type);
    for (const Owner& owner : allOwners(encounter))
        if (const FieldValues& values = settingsOf(encounter, owner).values; values.contains("movementType"))
            types << toQt(toText(values.at("movementType")));
    types.removeDuplicates();
    types.sort();
    return types;
}

} // namespace sandtable
