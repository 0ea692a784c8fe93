#include "core/scenario/might.h"

#include "core/scenario/scenario.h"

#include <map>

namespace sandtable {
namespace {

// Dice can make a forecast slow, and a few opponents tell as much as all.
constexpr std::size_t mostSampled = 6;

double rateOf(const Scenario& scenario, const UnitSpec& unit)
{
    if (scenario.isRealTime())
        return 1.0 / std::max(50, unit.pace.windUpMs + unit.pace.swingMs + unit.pace.cooldownMs);
    return scenario.hasRounds() ? 1 : unit.stats.speed;
}

double meanAmount(const Scenario& scenario, StrikeCalculator& calculator, UnitId unit)
{
    const Terrain* floor = scenario.grid().legend().find(floorGlyph);
    const UnitSpec& spec = scenario.unit(unit).spec;
    std::vector<const UnitSpec*> targets;
    for (const UnitId rival : scenario.rivalsOf(scenario.unit(unit).side))
        if (!scenario.unit(rival).spec.faceDown && targets.size() < mostSampled)
            targets.push_back(&scenario.unit(rival).spec);
    if (targets.empty())
        targets.push_back(&spec);
    double sum = 0;
    for (const UnitSpec* target : targets) {
        const Forecast& odds = calculator.forecast({{&spec, 0, floor}, {target, 0, floor}, spec.weapon.maxRange});
        sum += odds.hitChance.probability() * odds.damage;
    }
    return sum / static_cast<double>(targets.size());
}

double roundsToMeet(const Scenario& scenario, std::span<const UnitId> seen)
{
    std::optional<double> least;
    for (const UnitId one : seen) {
        for (const UnitId other : seen) {
            const ScenarioUnit& first = scenario.unit(one);
            const ScenarioUnit& second = scenario.unit(other);
            const Grid& grid = scenario.grid();
            const double rounds = grid.distance(grid.cellAt(first.spec.at), grid.cellAt(second.spec.at))
                / std::max(1.0, 0.0 + first.spec.stats.movement + second.spec.stats.movement);
            if (first.side != second.side)
                least = std::min(least.value_or(rounds), rounds);
        }
    }
    return least.value_or(0);
}

} // namespace

Might::Might(const Scenario& scenario)
{
    const Legend& legend = scenario.grid().legend();
    StrikeCalculator weapons = StrikeCalculator::compile(scenario.rules(), legend).value();
    std::map<AbilityId, StrikeCalculator> abilities;
    std::vector<UnitId> seen;
    double blows = 0;
    double rates = 0;
    for (const UnitId id : scenario.unitIds()) {
        const ScenarioUnit& unit = scenario.unit(id);
        double best = meanAmount(scenario, weapons, id) * unit.spec.weapon.hits;
        if (!unit.spec.faceDown) {
            seen.push_back(id);
            blows += best;
            rates += rateOf(scenario, unit.spec);
        }
        for (const AbilityId ability : unit.abilities) {
            if (!abilities.contains(ability))
                abilities.emplace(ability,
                                  calculatorFor(scenario.arsenal()[ability].spec, scenario.rules(), legend).value());
            best = std::max(best, meanAmount(scenario, abilities.at(ability), id));
        }
        ofUnit.push_back(best * rateOf(scenario, unit.spec));
    }
    const auto count = static_cast<double>(std::max<std::size_t>(1, seen.size()));
    for (double& might : ofUnit)
        might = rates > 0 ? might * count / rates : 0;
    blow = std::max(1.0, blows / count);
    turnsToMeet = roundsToMeet(scenario, seen) * count;
}

} // namespace sandtable
