#include "tests/support/board_mixer.h"

#include "core/grid/shapes.h"
#include "core/model/board.h"
#include "core/model/field_path.h"
#include "core/scenario/validation.h"

#include <stdexcept>

namespace sandtable::test {
namespace {

struct BoardMixer {
    Dice& dice;
    Encounter& encounter;

    bool oneIn(int count) { return dice.below(count) == 0; }

    void set(const std::string& key, std::initializer_list<std::string> options)
    {
        const Result<void> done =
            applyOverride(encounter, key + '=' + options.begin()[dice.below(static_cast<int>(options.size()))]);
        if (!done)
            throw std::invalid_argument(toText(done.error()));
    }

    void setIfValid(const std::string& key, std::initializer_list<std::string> options)
    {
        const Encounter before = encounter;
        set(key, options);
        if (!validate(encounter).empty())
            encounter = before;
    }

    void mixRelief(bool hasHeights, bool hasEdges)
    {
        TileMap& map = encounter.map;
        const Lattice lattice = latticeOf(encounter);
        for (const Tile tile : filledTiles({{}, {map.width() - 1, map.height() - 1}})) {
            if (hasHeights && oneIn(2))
                map.setLevel(tile, oneIn(3) ? dice.below(6) : 1);
            const Tile side =
                lattice.sides()[static_cast<std::size_t>(dice.below(static_cast<int>(lattice.sides().size())))];
            if (const Tile other = lattice.moved(tile, side); hasEdges && oneIn(3) && map.contains(other))
                map.edges[Edge::between(tile, other)] = static_cast<EdgeKind>(dice.below(4));
        }
        map.dropFlatHeights();
    }

    void mixAnyClock()
    {
        set("rules.needsSight", {"true", "true", "true", "false"});
        set("rules.sightBlockers", {"everyone", "opponents", "nobody"});
        set("rules.bodies", {"passable", "ignored"});
        for (const char* flag : {"rules.solidDiagonals", "rules.coverFromWalls", "rules.leanOut"})
            set(flag, {"false", "true"});
        set("rules.vaultCost", {"0", "1", "99"});
        set("terrain.water.costs", {"", "swimmer = 1"});
        set("terrain.water.shields", {"none", "half", "full"});
        set("terrain.smoke.tall", {"0", "1"});
        if (oneIn(2))
            set("rules.formulas.hitChance",
                {"70 - target.cover + 10 * attacker.above + 20 * attacker.behind + 10 * attacker.atSide",
                 "60 - 15 * target.coverLevel + 20 * target.flanked + 5 * target.size"});
    }

    void mixTurns()
    {
        set("map.grid",
            {"square", "square", "square", "square", "hexOddColumns", "hexEvenColumns", "hexOddRows", "hexEvenRows"});
        set("rules.zonesOfControl", {"false", "true"});
        set("rules.alliesBlock", {"false", "false", "true"});
        set("rules.bodies", {"passable", "solid", "ignored"});
        set("rules.facing", {"byStep", "byAction", "chosen"});
        set("rules.climbCost", {"0", "1"});
        set("rules.meleeHeight", {"1", "2"});
        setIfValid("rules.splitMoves", {"false", "true"});
    }

    void mixUnit(const std::string& unit, bool isInTurns)
    {
        if (oneIn(3))
            set(unit + "movementType", {"swimmer"});
        if (oneIn(4))
            set(unit + "terrainCosts", {"wood = 1", "wood = 99; spikes = 2", "floor = 2"});
        set(unit + "flies", {"false", "false", "false", "false", "true"});
        set(unit + "weapon.needsSight", {"true", "true", "true", "false"});
        set(unit + "climb", {"0", "1", "1", "3"});
        set(unit + "jump", {"0", "0", "2"});
        set(unit + "holdsZone", {"true", "true", "false"});
        set(unit + "ignoresZones", {"false", "false", "true"});
        if (!encounter.map.heights.empty() && oneIn(4))
            set(unit + "weapon.effects", {"push(amount = 1)", "pull(amount = 2)"});
        if (isInTurns && oneIn(2))
            setIfValid(unit + "size", {"2", "2", "3"});
    }
};

} // namespace

void mixBoard(Dice& dice, Encounter& encounter)
{
    BoardMixer mixer{dice, encounter};
    const bool isInTurns = resolve(encounter).rules.clock == ClockKind::Turns;
    mixer.mixAnyClock();
    if (isInTurns)
        mixer.mixTurns();
    const bool hasHeights = isInTurns && mixer.oneIn(2);
    mixer.mixRelief(hasHeights, mixer.oneIn(2));
    // A copy, since each change replaces the encounter.
    for (const auto units = encounter.units; const auto& unit : units)
        mixer.mixUnit("units." + unit.id + '.', isInTurns);
}

} // namespace sandtable::test
