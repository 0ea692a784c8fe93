#include "tests/support/random_boards.h"

#include "core/files/encounters/encounter_file.h"
#include "tests/support/fight.h"

#include <QByteArray>
#include <rapidcheck.h>

namespace sandtable::test {
namespace {

std::string pickWord(const std::vector<std::string>& words)
{
    return words[static_cast<std::size_t>(pick(0, static_cast<int>(words.size()) - 1))];
}

std::int64_t pickWhole(int least, int most)
{
    return pick(least, most);
}

FieldValues pickUnitValues()
{
    const std::int64_t health = pickWhole(1, 12);
    const std::int64_t minRange = pick(0, 3) == 3 ? 2 : 1;
    return {{"name", pickWord({"Ada", "ada", "Bo", "cy"})},
            {"ai", std::string(pick(0, 9) == 9 ? "idle" : "classic")},
            {"wounds", pick(0, 4) == 4 ? health + pick(0, 2) : 0},
            {"actionTimer", 25 * pickWhole(0, 5)},
            {"stats.health", health},
            {"stats.speed", 5 * pickWhole(0, 6)},
            {"stats.movement", pickWhole(0, 4)},
            {"stats.physicalEvade", 20 * pickWhole(0, 2)},
            {"stats.courage", 6 * pickWhole(0, 1)},
            {"weapon.minRange", minRange},
            {"weapon.maxRange", minRange + pick(0, 3)},
            {"weapon.power", pickWhole(1, 5)},
            {"weapon.hits", pickWhole(1, 2)},
            {"weapon.damageType", pickWord({"physical", "magical"})}};
}

TileMap pickMap()
{
    const auto width = static_cast<std::size_t>(pick(3, 14));
    TileMap map{{static_cast<std::size_t>(pick(3, 8)), std::string(width, floorGlyph)}};
    const int wallsInTen = pick(0, 3);
    for (std::string& row : map.rows)
        for (char& glyph : row)
            if (pick(0, 9) >= 10 - wallsInTen)
                glyph = wallGlyph;
    return map;
}

} // namespace

bool alwaysHolds(const std::function<void()>& property)
{
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1 max_success=200");
    return rc::check([&] { property(); });
}

void require(bool held, const char* rule)
{
    if (!held)
        RC_FAIL(std::string("broken: ") + rule);
}

int pick(int least, int most)
{
    // Left to itself, rapidcheck would keep the early cases near the low end.
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

ScenarioPtr pickScenario()
{
    Encounter encounter;
    encounter.map = pickMap();
    encounter.settings.values = {{"rules.readyTies", pickWord({"name", "highestTimer"})},
                                 {"rules.sight", pickWord({"oneWay", "mutual"})},
                                 {"rules.criticalChance", 25.0 * pick(0, 1)},
                                 {"rules.turnLimit", std::int64_t{40}}};

    std::vector<Tile> free;
    for (int y = 0; y < encounter.map.height(); ++y)
        for (int x = 0; x < encounter.map.width(); ++x)
            free.push_back({x, y});
    const std::vector<std::string> sides{"party", "foes", "party", "foes", "wolves"};
    for (int left = pick(2, 9); left > 0; --left) {
        const std::size_t index = encounter.units.size();
        const auto place = free.begin() + pick(0, static_cast<int>(free.size()) - 1);
        UnitEntry unit{"u" + std::to_string(index), {}, {pickUnitValues(), {}}};
        unit.settings.values["side"] = index < 2 ? sides[index] : pickWord(sides);
        unit.settings.values["at"] = *place;
        encounter.map.glyphAt(*place) = floorGlyph;
        encounter.units.push_back(std::move(unit));
        free.erase(place);
    }
    RC_LOG() << writeEncounter(encounter);
    return compiled(std::move(encounter));
}

ScenarioPtr pickGuardedScenario(ClockKind clock)
{
    const ScenarioPtr plain = pickScenario();
    const std::vector<Cell> open = plain->grid().openCells();
    const auto pickTile = [&] {
        return plain->grid().tileAt(open[static_cast<std::size_t>(pick(0, static_cast<int>(open.size()) - 1))]);
    };
    Encounter encounter = plain->source();
    FieldValues& rules = encounter.settings.values;
    rules["rules.clock"] = std::string(clock == ClockKind::RealTime ? "realTime" : "turns");
    rules["rules.timeLimitSeconds"] = std::int64_t{6};
    for (const char* key : {"rules.searchSeconds", "rules.watchSeconds", "rules.calmSeconds"})
        rules[key] = pickWhole(0, 3);
    for (int doors = pick(0, 4); doors > 0; --doors)
        encounter.map.glyphAt(pickTile()) = doorGlyph;
    if (pick(0, 2) == 2) {
        encounter.map.glyphAt(pickTile()) = exitGlyph;
        rules["rules.objective"] = std::string("reachExit");
    }
    for (UnitEntry& unit : encounter.units) {
        FieldValues& values = unit.settings.values;
        values["hostile"] = pick(0, 3) < 3;
        values["hostileOnSight"] = pick(0, 1) == 1;
        values["staysInRoom"] = pick(0, 3) == 3;
        values["windUpMs"] = 200 * pickWhole(0, 3);
        values["cooldownMs"] = 300 * pickWhole(0, 3);
        values["tilesPerSecond"] = 2.5 * pick(0, 12);
        if (pick(0, 3) == 3)
            values["patrol"] = std::vector{pickTile(), pickTile()};
    }
    RC_LOG() << writeEncounter(encounter);
    return compiled(std::move(encounter));
}

Command pickCommand(const Battle& battle)
{
    const Grid& grid = battle.world().grid();
    const auto anyone = static_cast<UnitId>(pick(0, static_cast<int>(battle.state().units.size()) - 1));
    const UnitId actor = pick(0, 4) == 4 ? anyone : battle.activeUnit().value_or(anyone);
    const auto near = [&](UnitId unit) {
        const Tile at = battle.world().tileOf(unit);
        return Tile{at.x + pick(-2, 2), at.y + pick(-2, 2)};
    };
    const int amount = pick(-1, 12);
    std::vector<Command> commands{NextTurn{},
                                  Move{actor, near(actor)},
                                  TakeBack{actor},
                                  Attack{actor, anyone},
                                  EndTurn{actor},
                                  Delay{actor},
                                  Damage{anyone, amount},
                                  Heal{anyone, amount},
                                  SetHealth{anyone, amount},
                                  Revive{anyone, amount},
                                  KnockOut{anyone},
                                  Place{anyone, {pick(-1, grid.width()), pick(-1, grid.height())}},
                                  SetTimer{anyone, 15 * amount},
                                  ForceRoll{amount % 2 == 0},
                                  Steer{actor, near(actor)}};
    if (!battle.scenario().watchers().empty())
        commands.insert(commands.end(), {MakeHostile{anyone}, MakeCalm{anyone}});
    return commands[static_cast<std::size_t>(pick(0, static_cast<int>(commands.size()) - 1))];
}

} // namespace sandtable::test
