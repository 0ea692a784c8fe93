#include "tests/support/skirmishes.h"

namespace sandtable::test {
namespace {

int between(Dice& dice, int least, int most)
{
    return least + dice.below(most - least + 1);
}

FieldValues fighter(Dice& dice, int role)
{
    const auto whole = [&](int least, int most) { return Value(std::int64_t{between(dice, least, most)}); };
    const bool shoots = role >= 2;
    return {{"stats.health", shoots ? whole(18, 26) : whole(26, 38)},
            {"stats.speed", whole(8, 12)},
            {"stats.movement", whole(3, 4)},
            {"stats.physicalEvade", whole(5, 30)},
            {"stats.courage", whole(0, 12)},
            {"weapon.power", shoots ? whole(7, 10) : whole(8, 12)},
            {"weapon.minRange", std::int64_t{role == 3 ? 2 : 1}},
            {"weapon.maxRange", shoots ? whole(3, 5) : Value(std::int64_t{1 + role})}};
}

} // namespace

Encounter generatedSkirmish(std::uint64_t seed)
{
    Dice dice({seed, 0}, 0);
    const int width = between(dice, 12, 22);
    const int height = between(dice, 8, 14);
    const int count = between(dice, 3, 6);
    Encounter encounter;
    encounter.map.rows.assign(static_cast<std::size_t>(height),
                              std::string(static_cast<std::size_t>(width), floorGlyph));
    // The middle row stays open, so that the sides can always meet.
    for (int walls = width * height * between(dice, 4, 16) / 100; walls > 0; --walls)
        if (const Tile tile{between(dice, 3, width - 4), dice.below(height)}; tile.y != height / 2)
            encounter.map.glyphAt(tile) = wallGlyph;
    for (const std::string_view side : {partySide, foesSide}) {
        for (int index = 0; index < count; ++index) {
            // The first fights hand to hand and the second shoots.
            UnitEntry unit{std::string(1, static_cast<char>('a' + dice.below(26)))
                               + std::to_string(encounter.units.size()),
                           {},
                           {}};
            unit.settings.values = fighter(dice, index < 2 ? 3 * index : dice.below(4));
            const int depth = dice.below(3);
            unit.settings.values["at"] =
                Tile{side == partySide ? depth : width - 1 - depth, (height - count) / 2 + index};
            unit.settings.values["side"] = std::string(side);
            encounter.units.push_back(unit);
        }
    }
    return encounter;
}

ScenarioPtr withAis(Encounter encounter, std::string_view party, std::string_view others)
{
    for (UnitEntry& unit : encounter.units)
        unit.settings.values["ai"] = std::string(resolve(encounter, unit).side == partySide ? party : others);
    return Scenario::compile(std::move(encounter)).value();
}

MatchRecord matchUp(std::span<const Encounter> encounters, std::string_view one, std::string_view other,
                    std::uint64_t runs)
{
    MatchRecord record;
    for (const Encounter& encounter : encounters) {
        for (const bool isParty : {true, false}) {
            const ScenarioPtr scenario = withAis(encounter, isParty ? one : other, isParty ? other : one);
            const Tally tally = runBatch(*scenario, {.runs = runs});
            const std::uint64_t partyWins = tally.wins[indexOf(scenario->party())];
            record.battles += tally.runs;
            record.draws += tally.draws;
            record.wins += isParty ? partyWins : tally.runs - tally.draws - partyWins;
        }
    }
    return record;
}

} // namespace sandtable::test
