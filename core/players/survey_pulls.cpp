// The part of Survey that finds what draws the unit to some tiles: their ground, and its goals.
#include "core/players/might.h"
#include "core/players/survey.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/reachability.h"

namespace sandtable {

// The opponent will have moved and turned by then, so only what goes with the tile itself is counted on.
void Survey::addOutlook(const Judge& judge, UnitId opponent)
{
    const World& world = judge.world;
    if (!world.grid().hasRelief() || judge.weights[Behavior::TakeCover] <= 0)
        return;
    // The share of its own next blow that a better tile to strike from counts for.
    constexpr double ofItsNextBlow = 0.5;
    const Scene scene{.self = judge.unit,
                      .other = opponent,
                      .action = weaponAt(world, judge.unit, world.distance(judge.unit, opponent))};
    std::array<std::optional<double>, highestLevel + 1> byHeight;
    const auto worthAt = [&](std::size_t spot) {
        const int height = world.grid().heightOf(world.footprintOf(judge.unit, m_spots.cell[spot]));
        std::optional<double>& worth = byHeight[static_cast<std::size_t>(height)];
        if (!worth) {
            const Quote quote = quoteOf(world, scene, {m_spots.cell.front(), world.cellOf(opponent), {}, {}, height});
            worth = quote.odds->fault ? 0 : expectedDamage(*quote.odds, quote.hits) * pointsPerDamage(world);
        }
        return *worth;
    };
    for (std::size_t spot = 0; spot < m_spots.count; ++spot)
        m_spots.ofGround[spot] += judge.caution * ofItsNextBlow * (worthAt(spot) - worthAt(0));
}

// Each kind of ground is tried once.
void Survey::weighGrounds(const Judge& judge)
{
    const Arsenal& arsenal = judge.world.arsenal();
    constexpr std::uint32_t inTime = Concerns::bitOf(Moment::RoundStart) | Concerns::bitOf(Moment::RoundEnd)
        | Concerns::bitOf(Moment::TurnStart) | Concerns::bitOf(Moment::TurnEnd);
    // Those with no such trigger all count as floor.
    const auto kindOf = [&](std::size_t spot) -> std::size_t {
        const auto terrain = static_cast<std::size_t>(m_spots.terrain[spot]);
        const Concerns& concerns = arsenal.terrainConcerns[terrain];
        return ((concerns.own | concerns.ofOthers) & inTime) != 0 ? terrain : 0;
    };
    std::map<std::size_t, double> worths;
    const auto worthAt = [&](std::size_t spot) {
        const auto [known, isNew] = worths.try_emplace(kindOf(spot));
        return isNew ? known->second = tryWaiting(judge, m_spots.cell[spot]) : known->second;
    };
    for (std::size_t spot = 0; spot < m_spots.count; ++spot)
        if (kindOf(spot) != kindOf(0))
            m_spots.ofGround[spot] = judge.caution * (worthAt(spot) - worthAt(0));
}

bool Survey::mustGoRound(const Judge& judge, WalkDistances::Table toGoal) const
{
    const World& world = judge.world;
    // Two that both go round may do so for ever, so in a deadlock each sometimes does not.
    const bool isStuck = judge.caution <= 0 && (m_wanderlust <= 0 || whimOf(world, judge.unit, 999) < 0.75);
    return isStuck || (world.grid().hasOwnTerrain() && loreOf(world).ways.crossesHazard(world, judge.unit, toGoal));
}

void Survey::addPull(const Judge& judge, const Pull& pull, WalkDistances::Table toGoal, const Watch& watch)
{
    const bool isLarge = judge.world.sizeOf(judge.unit) > 1;
    const auto isIn = [&](Cell under) { return pull.zone->contains(under); };
    const auto pointsAt = [&](Cell cell) {
        return pull.zone != nullptr && (isLarge ? wouldCover(judge.world, judge.unit, cell, isIn) : isIn(cell))
            ? pull.onArrival
            : -pull.perStep * std::max(0, toGoal.to(cell) - pull.slack);
    };
    const double here = pointsAt(m_spots.cell.front());
    const bool goesRound = here < 0 && pull.perStep >= 1 && (watch.hasSentries() || mustGoRound(judge, toGoal));
    const Way way = goesRound ? wayTo(judge.world, judge.unit, pull.goal, pull.zone, pull.slack, watch) : Way{};
    if (way.cells.size() > 1) {
        follow(judge, way, pull.perStep);
        m_closesIn = false;
        return;
    }
    // What there is no way to must not keep it from the fight.
    const bool isInVain = goesRound && way.cells.empty() && !pull.isPost;
    const std::span<double> pulled = nextPulled();
    if (!isInVain)
        std::ranges::transform(m_spots.cells(), pulled.begin(), [&](Cell cell) { return pointsAt(cell) - here; });
}

std::span<double> Survey::nextPulled()
{
    m_pulled.resize(m_pulled.size() + m_spots.padded());
    return std::span(m_pulled).last(m_spots.padded());
}

void Survey::addPulls(const Judge& judge, Atlas& walk, std::optional<UnitId> nearestOpponent)
{
    const World& world = judge.world;
    m_closesIn = !listPulls(judge, m_pulls);
    m_hasHarmlessWay = false;
    const Watch watch(world, judge.unit, *judge.role, walk);
    // In points.
    constexpr double ofBeingSeen = 40;
    for (std::size_t spot = 0; watch.hasEyes() && spot < m_spots.count; ++spot)
        m_spots.ofBeingSeen[spot] = watch.isPatrolled(m_spots.cell[spot]) ? ofBeingSeen : 0;
    for (const Pull& pull : m_pulls)
        addPull(judge, pull, walk.towards(world, judge.unit, pull.goal), watch);
    if (!m_closesIn || !nearestOpponent || judge.weights[Behavior::Advance] <= 0
        || (m_spots.steps.front() < beyondAnyRoute
            && !mustGoRound(judge, walk.towards(world, judge.unit, *nearestOpponent))))
        return;
    if (const Way way = wayToStrike(world, judge.unit, judge.opponents); way.cells.size() > 1) {
        m_pulls.push_back({Behavior::Advance, way.cells.back()});
        follow(judge, way, judge.weights[Behavior::Advance] * retreatPerStep);
        m_closesIn = false;
    }
}

void Survey::follow(const Judge& judge, const Way& way, double perStep)
{
    m_hasHarmlessWay = !way.doesHarm;
    // A later part of the way may be in reach by a short cut, which crosses what the way goes round.
    const auto ahead = std::span(way.cells).first(
        std::min(way.cells.size(), 1 + static_cast<std::size_t>(judge.world.movementOf(judge.unit))));
    std::ranges::transform(m_spots.cells(), nextPulled().begin(), [&](Cell cell) {
        const auto place = std::ranges::find(ahead, cell);
        return perStep * (place != ahead.end() ? static_cast<double>(place - ahead.begin()) : -1);
    });
}

} // namespace sandtable
