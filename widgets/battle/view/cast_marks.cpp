#include "widgets/battle/view/cast_marks.h"

#include "widgets/art/conversions.h"
#include "widgets/board/tints.h"

#include <set>

namespace sandtable {

std::vector<Tile> tilesCovered(const World& world, const Cast& cast)
{
    const Arsenal& arsenal = world.arsenal();
    std::set<Tile> tiles;
    const auto add = [&](const Area& area) {
        for (const Cell cell : cellsOf(world.grid(), area))
            tiles.insert(world.grid().tileAt(cell));
    };
    add(areaOf(world, cast));
    for (const Effect& effect : arsenal.effectsIn(arsenal[cast.ability].atAim))
        if (effect.kind == EffectKind::Terrain)
            add({AreaShape::Circle, cast.aim, cast.aim, effect.spec.radius});
    return {tiles.begin(), tiles.end()};
}

Cast castOf(const World& world, const Impending& impending)
{
    return {impending.unit, impending.ability, world.cellOf(impending.unit),
            impending.target ? world.cellOf(*impending.target) : impending.aim};
}

void drawCast(const World& world, const Cast& cast, const QColor& color, MarksItem& marks)
{
    // A line or a cone lies within the lit range, against which a wash alone is hard to see.
    const bool isFramed = world.arsenal()[cast.ability].spec.shape != AreaShape::Circle;
    for (const Tile tile : tilesCovered(world, cast)) {
        marks.addFill(tile, tint::washOf(color));
        if (isFramed)
            marks.addFrame(tile, color);
    }
    if (!world.arsenal()[cast.ability].atAim.isEmpty())
        marks.addFrame(world.grid().tileAt(cast.aim), color);
    for (const UnitId subject : subjectsOf(world, cast))
        marks.addCrosshair(regionOf(world, subject), color);
}

void drawImpending(const World& world, MarksItem& under, MarksItem& over)
{
    for (const Impending& impending : world.state().impending) {
        const Cast cast = castOf(world, impending);
        for (const Tile tile : tilesCovered(world, cast)) {
            under.addFill(tile, tint::washOf(ink::impending));
            under.addFrame(tile, ink::impending, Qt::DashLine);
        }
        const Tile aim = world.grid().tileAt(cast.aim);
        over.addFigure(world.isFree(cast.aim) ? aim : aim + Tile{0, aim.y > 0 ? -1 : 1},
                       toQt(world.arsenal()[cast.ability].spec.name).left(16), ink::impending);
    }
}

} // namespace sandtable
