#include "core/players/might.h"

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

std::vector<UnitId> sampledRivals(const Scenario& scenario, UnitId unit)
{
    std::vector<UnitId> targets;
    for (const UnitId rival : scenario.rivalsOf(scenario.unit(unit).side))
        if (!scenario.unit(rival).spec.faceDown && !scenario.unit(rival).spec.isProp && targets.size() < mostSampled)
            targets.push_back(rival);
    return targets;
}

// Of the best of the actions, in a turn.
double meanAmount(const World& world, Sparring* sparring, UnitId unit, std::span<const ActionId> actions)
{
    const Terrain* floor = world.arsenal().lexicon.legend.find(floorGlyph);
    const UnitSpec& spec = world.spec(unit);
    std::vector<UnitId> targets = sampledRivals(world.scenario(), unit);
    if (sparring != nullptr) {
        double sum = 0;
        for (const UnitId target : targets)
            sum += sparring->bestHarm(unit, target, actions);
        return sum / std::max(1.0, static_cast<double>(targets.size()));
    }
    if (targets.empty())
        targets.push_back(unit);
    double best = 0;
    for (const ActionId action : actions) {
        double sum = 0;
        for (const UnitId target : targets) {
            const Forecast& odds = world.calculator(action).forecast(
                {{&spec, 0, floor}, {&world.spec(target), 0, floor}, spec.weapon.maxRange});
            sum += odds.hitChance.probability() * odds.damage;
        }
        best = std::max(
            best, sum / static_cast<double>(targets.size()) * (world.arsenal()[action].weapon ? spec.weapon.hits : 1));
    }
    return best;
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

Might mightIn(const World& world, Sparring* sparring)
{
    const Scenario& scenario = world.scenario();
    Might might;
    std::vector<UnitId> seen;
    double blows = 0;
    double rates = 0;
    for (const UnitId id : scenario.unitIds()) {
        const ScenarioUnit& unit = scenario.unit(id);
        if (unit.spec.isProp) {
            might.ofUnit.push_back(0);
            continue;
        }
        const double armed = meanAmount(world, sparring, id, unit.weapons);
        if (!unit.spec.faceDown && !unit.summonedBy) {
            seen.push_back(id);
            blows += armed;
            rates += rateOf(scenario, unit.spec);
        }
        might.ofUnit.push_back(
            std::max(armed, meanAmount(world, sparring, id, std::span(unit.abilities).first(unit.ownAbilityCount)))
            * rateOf(scenario, unit.spec));
    }
    const auto count = static_cast<double>(std::max<std::size_t>(1, seen.size()));
    for (double& own : might.ofUnit)
        own = rates > 0 ? own * count / rates : 0;
    might.pointsPerDamage = 10 / std::max(1.0, blows / count);
    might.turnsToMeet = roundsToMeet(scenario, seen) * count;
    return might;
}

} // namespace

Lore::Lore(const World& world)
    : sandbox(world.scenario().hasMechanics() ? std::make_unique<Sandbox>(world) : nullptr)
    , sparring(world.scenario().hasMechanics() ? std::make_unique<Sparring>(world) : nullptr)
    , might(mightIn(world, sparring.get()))
{
}

} // namespace sandtable
