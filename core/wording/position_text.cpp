#include "core/wording/position_text.h"

#include "core/base/strings.h"
#include "core/rules/movement/movement.h"

#include <fmt/format.h>

namespace sandtable {

std::string_view edgeName(EdgeKind kind)
{
    constexpr auto names = std::to_array<std::string_view>({"thin wall", "low wall", "window", "door"});
    return names[indexOf(kind)];
}

std::string headingName(Tile heading)
{
    const std::string upright = heading.y < 0 ? "up" : "down";
    const std::string across = heading.x < 0 ? "left" : "right";
    if (heading.x != 0 && heading.y != 0)
        return upright + " and " + across;
    return heading.x != 0 ? across : upright;
}

std::string riseText(int levels)
{
    if (levels == 0)
        return "on the same level";
    return counted(std::abs(levels), "level") + (levels > 0 ? " higher" : " lower");
}

std::string describe(const Grid& grid, const Shield& shield)
{
    const std::string beyond = toText(grid.tileAt(shield.beyond));
    std::string source = fmt::format("{} {}", excerpt(grid.terrainAt(shield.beyond).name), beyond);
    if (shield.source == Shield::Source::Edge)
        source = fmt::format("the {} between {} and {}", edgeName(grid.edgeBetween(shield.cell, shield.beyond).value()),
                             toText(grid.tileAt(shield.cell)), beyond);
    else if (shield.source == Shield::Source::Height)
        source = "the higher ground at " + beyond;
    return fmt::format("{} cover from {}", nameOf(shield.cover), source);
}

std::string whyOutOfReach(const World& world, UnitId unit, Cell cell)
{
    const Grid& grid = world.gridFor(unit);
    const std::string& name = world.scenario().label(unit);
    const Mobility& mobility = world.spec(unit).mobility;
    const BoardRules& rules = world.rules().board;
    const int movement = movementLeft(world, unit);
    std::vector<std::string> hindrances{grid.hasRelief() || mobility.size > 1 ? "obstacles" : "walls",
                                        rules.alliesBlock ? "standing units" : "standing opponents"};
    if (rules.bodies == BodyRule::Solid)
        hindrances.emplace_back("bodies");
    std::string text = movement < world.movementOf(unit)
        ? fmt::format("{} has {} left", name, counted(movement, "step"))
        : fmt::format("{} moves {}", name, counted(movement, "step"));
    text +=
        fmt::format(", around {} and {}", fmt::join(hindrances.begin(), hindrances.end() - 1, ", "), hindrances.back());
    if (const int rise = grid.heightAt(cell) - grid.heightAt(world.cellOf(unit));
        !mobility.flies && (rise > mobility.climb || -rise > mobility.jump))
        text += fmt::format("; that tile is {}, and one step {}", riseText(rise),
                            rise > 0 ? fmt::format("climbs {}", mobility.climb)
                                     : fmt::format("jumps down {}", mobility.jump));
    if (rules.zonesOfControl && !mobility.ignoresZones)
        text += "; a step into a zone of control ends the move";
    return text;
}

} // namespace sandtable
