#include "core/players/survey.h"

#include "core/base/vectorised.h"
#include "core/players/might.h"
#include "core/rules/actions/abilities.h"
#include "core/rules/actions/strikes.h"

namespace sandtable {
namespace {

// In rounds of a lull: caution begins to fade, and is gone.
constexpr double patience = 1.5;
constexpr double fading = 1.5;
// One that has allies better placed to go first waits this long for them.
constexpr double longPatience = 5;
// After this many, bodies in a doorway may be keeping the sides apart, and it casts about for another line of fire.
constexpr double deadlock = 12;
// By the level of the habit: the rounds that are added to its patience, what it makes of all that it stands to lose,
// and the points for each step that it is ahead of its allies.
constexpr std::array addedPatience{0.0, 2.0, 6.0};
constexpr std::array ofAllExposure{0.0, 0.4, 1.0, 2.5};
constexpr std::array aheadPerStep{0.0, 2.0, 5.0, 12.0};
// Of what its fall would cost: for one that is down to this share of its health and has a far fitter ally, for one
// that must be protected, and for each tile that a shooter strays from its allies.
constexpr double spentBelow = 0.25;
constexpr double ofItsLife = 0.5;
constexpr double ofAVitalLife = 1;
constexpr double ofAStraysLife = 0.4;
// The steps that one which fights hand to hand may be ahead of its allies.
constexpr int meleeLead = 3;
// In points, for a plan that has it spread out or keep close.
constexpr double apartPerTile = 1.5;

SANDTABLE_VECTORISED void lowerTo(const int* offered, int* least, std::size_t padded)
{
#pragma omp simd
    for (std::size_t spot = 0; spot < padded / Spots::block * Spots::block; ++spot)
        least[spot] = lesserOf(least[spot], offered[spot]);
}

int strikingRange(const World& world, UnitId unit)
{
    int range = world.scenario().unit(unit).longestRange;
    for (const ActionId ability : world.scenario().unit(unit).abilities)
        if (const Action& own = world.scenario().arsenal()[ability];
            own.affects != Affects::Allies && !checkReady(world, unit, ability))
            range = std::max(range, own.spec.maxRange);
    return range;
}

// A boss that the party must defeat is not: it would only run from the fight that it was put there for.
bool isToBeProtected(const World& world, UnitId unit)
{
    return world.sideOf(unit) == world.scenario().party() && decidesTheBattle(world, unit);
}

bool fightsBeside(const World& world, UnitId unit, UnitId ally)
{
    return world.sideOf(ally) == world.sideOf(unit) && ally != unit && world.isFighter(ally) && world.isHostile(ally)
        && world.spec(ally).ai.profile != AiProfile::Idle;
}

// Since any of its opponents was hurt, so that a side which is picked off from afar does not stand and take it.
double roundsOfLull(const World& world, SideId side)
{
    const State& state = world.state();
    const int last = state.lastHarmedSide == side ? state.lastHarmTurnOfOthers : state.lastHarmTurn;
    const double since = last > 0 ? last : loreOf(world).might.turnsToMeet;
    if (state.turnsBegun <= since + 2 * patience)
        return 0;
    const auto standing =
        std::ranges::count_if(world.scenario().unitIds(), [&](UnitId unit) { return world.isFighter(unit); });
    return (state.turnsBegun - since) / static_cast<double>(standing);
}

bool hasVanguard(const World& world, UnitId unit, bool isProtected, int range)
{
    return (isProtected || range > 1) && std::ranges::any_of(world.scenario().unitIds(), [&](UnitId ally) {
               return fightsBeside(world, unit, ally)
                   && (isProtected
                       || (world.scenario().unit(ally).longestRange < range && !isToBeProtected(world, ally)));
           });
}

} // namespace

double cautionOf(const Judge& judge)
{
    const double added = addedPatience[static_cast<std::size_t>((*judge.role)[Habit::Patience])];
    return std::clamp(1 - (roundsOfLull(judge.world, judge.world.sideOf(judge.unit)) - patience - added) / fading, 0.0,
                      1.0);
}

void Survey::take(const Battle& battle, const Judge& judge, Atlas& walk, bool mayMove)
{
    const World& world = judge.world;
    m_scoredParts = 0;
    m_pulls.clear();
    m_pulled.clear();
    m_isInALapse = isInALapse(world, judge.unit);
    m_openingMove = mayMove ? openingMoveOf(world, judge.unit, *judge.role) : std::nullopt;
    if (!mayMove) {
        m_spots.begin(world.gridFor(judge.unit), world.cellOf(judge.unit), 0);
        return;
    }
    const Reach& reach = battle.reach(judge.unit);
    listSpots(judge, reach, walk);
    takeStock(judge);
    const std::optional<UnitId> nearest = addThreats(judge, walk, reach);
    if (world.scenario().hasMechanics() && judge.weights[Behavior::TakeCover] > 0)
        weighGrounds(judge);
    if (nearest)
        addOutlook(judge, *nearest);
    addPulls(judge, walk, nearest);
    m_life = m_perExposure = m_perStepAhead = m_perStepAstray = m_perTileApart = 0;
    if (nearest && judge.weights[Behavior::AvoidDanger] > 0 && m_discipline > 0)
        findTheLine(judge, walk, *nearest);
    score(judge);
}

inline void Survey::listSpots(const Judge& judge, const Reach& reach, Atlas& walk)
{
    const World& world = judge.world;
    const Grid& grid = world.gridFor(judge.unit);
    const Cell here = world.cellOf(judge.unit);
    const std::size_t count = reach.destinations().size();
    m_spots.begin(grid, here, count);
    const int stride = judge.role->stride;
    const bool isHeldBack = stride > 0 && stride < world.movementOf(judge.unit) && judge.caution > 0;
    const auto isBeyondStride = [&](Cell cell) {
        // A table leaves out what the far cell costs to enter, but for 1.
        return cell != m_openingMove
            && walk.towards(world, judge.unit, here).to(cell) + grid.moveCost(cell) - 1 > stride;
    };
    for (std::size_t place = 0; place < count; ++place)
        if (const Footstep& arrival = reach.arrivalAt(place); !isHeldBack || !isBeyondStride(arrival.cell))
            m_spots.add(grid, arrival.cell, arrival.harm);
}

inline void Survey::takeStock(const Judge& judge)
{
    const World& world = judge.world;
    const double lull = roundsOfLull(world, world.sideOf(judge.unit));
    m_wanderlust = std::clamp(lull - deadlock, 0.0, 6.0);
    m_discipline = std::max(judge.caution, std::clamp(longPatience - lull, 0.0, 1.0));
    m_range = strikingRange(world, judge.unit);
    m_isNeededInFront = world.state().lastHarmTurn > 0 && m_range <= handToHand;
    m_isProtected = world.scenario().plot().unfolds() && isToBeProtected(world, judge.unit);
    m_hasVanguard = hasVanguard(world, judge.unit, m_isProtected, m_range);
    m_flees = judge.weights[Behavior::Flee] > 0 && wantsToFlee(world, judge.unit, *judge.role)
        && (judge.role == &plainRole || judge.caution > 0);
}

// With allies to fight on, it need neither be first to the opponents nor fall for one more blow.
void Survey::findTheLine(const Judge& judge, Atlas& walk, UnitId nearestOpponent)
{
    const World& world = judge.world;
    const WalkDistances::Table toOpponent = walk.towards(world, judge.unit, nearestOpponent);
    const int spacing = (*judge.role)[Habit::Spacing];
    int foremost = noRoute;
    bool hasFitterAlly = false;
    for (const UnitId ally : world.scenario().unitIds()) {
        if (!fightsBeside(world, judge.unit, ally))
            continue;
        // One that shoots will come no nearer than its range.
        const int standsOff = std::max(0, world.scenario().unit(ally).longestRange - m_range);
        foremost = std::min(foremost, toOpponent.to(world.cellOf(ally)) - standsOff);
        hasFitterAlly = hasFitterAlly || world.healthLeft(ally) > 2 * world.healthLeft(judge.unit);
        if (m_hasVanguard || spacing != 0) {
            m_spots.measure(world.grid(), 1, {world.cellOf(ally)}, m_distances);
            lowerTo(m_distances.data(), m_spots.toAlly.data(), m_spots.padded());
        }
    }
    const double life = worthOfHarm(world, judge.unit, world.healthLeft(judge.unit));
    m_perTileApart = judge.caution * spacing * apartPerTile;
    m_perExposure = judge.caution * ofAllExposure[static_cast<std::size_t>((*judge.role)[Habit::Reach])] * life
        / world.healthLeft(judge.unit);
    const bool isSpent = hasFitterAlly && world.healthLeft(judge.unit) <= spentBelow * world.healthOf(judge.unit);
    m_life = life * (hasFitterAlly || m_hasVanguard ? m_discipline : judge.caution)
        * (m_isProtected ? ofAVitalLife : (isSpent ? ofItsLife : 0));
    constexpr int tooFarToWaitFor = 12;
    if (foremost - m_spots.steps.front() <= tooFarToWaitFor)
        drawTheLine(judge, foremost, life);
}

// `foremost` is in steps from the nearest opponent, and `life` in points.
void Survey::drawTheLine(const Judge& judge, int foremost, double life)
{
    const int company = (*judge.role)[Habit::Company] + 1;
    m_line = foremost - (m_isProtected ? -1 : (m_range <= handToHand ? meleeLead : 0));
    // One that shoots may always come within its own range.
    m_line = m_range > handToHand && !m_isProtected ? std::min(m_line, m_range) : m_line;
    m_perStepAhead = (m_hasVanguard ? m_discipline : judge.caution) * aheadPerStep[static_cast<std::size_t>(company)]
        * (m_isProtected ? 2 : 1);
    m_perStepAstray = m_hasVanguard && company > 0 ? m_discipline * ofAStraysLife * life : 0;
}

} // namespace sandtable
