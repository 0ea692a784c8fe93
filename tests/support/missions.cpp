#include "tests/support/missions.h"

#include "core/editing/field_edits.h"
#include "core/rules/actions/strikes.h"
#include "tests/support/skirmishes.h"

#include <set>
#include <stdexcept>

namespace sandtable::test {
namespace {

void setField(Encounter& encounter, const std::string& assignment)
{
    if (const Result<void> applied = applyOverride(encounter, assignment); !applied)
        throw std::runtime_error(toText(applied.error()));
}

// A line from top to bottom, with up to two gaps.
void drawBarrier(Encounter& encounter, Dice& dice)
{
    TileMap& map = encounter.map;
    const char glyph = "##~~Lm"[dice.below(6)];
    const int x = 3 + dice.below(map.width() - 6);
    for (int y = 0; y < map.height(); ++y)
        map.glyphAt({x, y}) = glyph;
    for (int gaps = glyph == wallGlyph ? 1 + dice.below(2) : dice.below(3); gaps > 0; --gaps)
        map.glyphAt({x, dice.below(map.height())}) = glyph == wallGlyph ? doorGlyph : floorGlyph;
}

void giveObjective(Encounter& encounter, Dice& dice)
{
    TileMap& map = encounter.map;
    const int kind = dice.below(10);
    const Tile spot{kind == 0 ? map.width() / 2 : map.width() - 1, kind == 0 ? map.height() / 2 : 0};
    if (kind < 3)
        map.glyphAt(spot) = kind == 2 ? exitGlyph : floorGlyph;
    if (kind < 5 && kind != 2)
        encounter.catalogs[indexOf(Catalog::Objectives)]["goal"] = {};
    if (kind < 2) {
        encounter.catalogs[indexOf(Catalog::Zones)]["goal"] = {};
        setField(encounter, "zones.goal.tiles=" + toText(spot));
        setField(encounter, kind == 0 ? "objectives.goal.kind=hold" : "objectives.goal.kind=reach");
        setField(encounter, "objectives.goal.zone=goal");
    } else if (kind == 2) {
        setField(encounter, "rules.objective=reachExit");
    } else if (kind < 5) {
        setField(encounter, kind == 3 ? "objectives.goal.kind=protect" : "objectives.goal.kind=defeat");
        setField(encounter,
                 "objectives.goal.unit=" + (kind == 3 ? encounter.units.front() : encounter.units.back()).id);
    }
}

// By the rules' own reach, a move at a time, with everybody else where they are.
bool couldComeToBlows(World world, UnitId unit)
{
    const std::span<const UnitId> rivals = world.scenario().rivalsOf(world.sideOf(unit));
    Reach reach(world.grid());
    std::set<Cell> seen{world.cellOf(unit)};
    for (std::vector<Cell> open{world.cellOf(unit)}; !open.empty();) {
        const Cell here = open.back();
        open.pop_back();
        world.place(unit, here);
        if (std::ranges::any_of(rivals, [&](UnitId rival) { return !checkTarget(world, unit, here, rival); }))
            return true;
        reach.search(world, unit);
        for (const Cell next : reach.destinations())
            if (reach.arrivalAt(next).harm == 0 && seen.insert(next).second)
                open.push_back(next);
    }
    return false;
}

} // namespace

Encounter generatedMission(std::uint64_t seed)
{
    Dice dice({seed, 1}, 0);
    Encounter encounter = generatedSkirmish(seed);
    encounter.catalogs[indexOf(Catalog::Terrain)] = {{"water", {}}, {"lava", {}}, {"mud", {}}};
    for (const char* field : {"terrain.water.glyph=~", "terrain.water.blocksMovement=true", "terrain.lava.glyph=L",
                              "terrain.mud.glyph=m", "terrain.mud.moveCost=3"})
        setField(encounter, field);
    setField(encounter, "terrain.lava.damage=" + std::to_string(4 + dice.below(40)));
    for (int barriers = dice.below(3); barriers > 0; --barriers)
        drawBarrier(encounter, dice);
    constexpr std::array structures{"rules.turnOrder=timer", "rules.turnOrder=sides", "rules.turnOrder=initiative",
                                    "rules.clock=realTime"};
    setField(encounter, structures[static_cast<std::size_t>(dice.below(4))]);
    setField(encounter, dice.below(4) == 0 ? "rules.counterAttacks=true" : "rules.counterAttacks=false");
    giveObjective(encounter, dice);
    for (UnitEntry& unit : encounter.units)
        unit.settings.values["ai"] = std::string("tactician");
    return encounter;
}

bool stalledNeedlessly(const Battle& ended)
{
    const EndReason reason = ended.state().outcome.value().reason;
    return (reason == EndReason::TurnLimit || reason == EndReason::TimeLimit)
        && std::ranges::any_of(ended.scenario().unitIds(), [&](UnitId unit) {
               return ended.world().isFighter(unit) && couldComeToBlows(ended.world(), unit);
           });
}

} // namespace sandtable::test
