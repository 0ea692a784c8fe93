#include "core/players/survey.h"

#include "core/players/might.h"
#include "core/players/vantage.h"
#include "core/rules/actions/abilities.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/reachability.h"

namespace sandtable {
namespace {

// In points. A move must gain this much, so that a unit holds a good tile.
constexpr double restlessness = 0.05;
constexpr double advancePerStep = 1;
constexpr double retreatPerStep = 2;
constexpr double idlePerStep = 0.3;
constexpr double rangePerTile = 0.3;
constexpr double insideShortestRange = 4;
constexpr double fleePerStep = 6;
constexpr double mistakeOfPlace = 4;
// The share of an opponent's blow that counts against a tile. One that has another target will strike somebody anyway,
// nobody can hide for long from one that outranges it, and to back away from one that is already at hand
// only puts the fight off, unless the unit can shoot as it goes.
constexpr double ofAFreeThreat = 0.6;
constexpr double ofABusyThreat = 0.2;
constexpr double ofAnOutranger = 0.4;
constexpr double ofOneAtHand = 0.3;
// Added for the opponent that its plan has it shun.
constexpr double ofAShunnedThreat = 1.2;
// Once blows are falling, a unit that fights hand to hand leaves its allies outnumbered by hanging back.
constexpr double onceJoined = 0.3;
constexpr int handToHand = 2;
constexpr double ofAHiddenShot = 0.3;
// Where position counts: the least share of a blow that choosing the wrong tile in its range counts for, since to step
// behind cover is no retreat; and the share of its own next blow that a better tile to strike from counts for.
constexpr double ofABlowInTheOpen = 0.5;
constexpr double ofItsNextBlow = 0.5;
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
// As shares of a unit's health at stake: where fear for its life begins, with allies by it and without, and how much
// more makes it whole. An opponent that has others to strike counts in part.
constexpr double perilFrom = 0.7;
constexpr double perilAloneFrom = 0.25;
constexpr double fearsFullyAfter = 0.5;
constexpr double ofBusyExposure = 0.5;
// Of what its fall would cost: for one that is down to this share of its health and has a far fitter ally, for one
// that must be protected, and for each tile that a shooter strays from its allies.
constexpr double spentBelow = 0.25;
constexpr double ofItsLife = 0.5;
constexpr double ofAVitalLife = 1;
constexpr double ofAStraysLife = 0.4;
// The steps that one which fights hand to hand may be ahead of its allies.
constexpr int meleeLead = 3;
// For a plan that has it spread out or keep close: the tiles from an ally beyond which more count for nothing.
constexpr int wellApart = 4;
// In points.
constexpr double apartPerTile = 1.5;
constexpr double ofBeingSeen = 40;
constexpr double ofAnOpeningMove = 30;
constexpr double fancyOfPlace = 0.3;
// An opponent that cannot be walked to still draws the unit, but less than any that can.
constexpr int beyondAnyRoute = 30'000;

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

// Whether a count of steps would misjudge where opponents can strike, or how hard.
bool needsMenaces(const World& world)
{
    return world.scenario().isPositional() || !world.scenario().hasPlainMoves() || !world.grid().isFlatAndSquare()
        || !world.rules().board.needsSight;
}

// Before the unit's next.
double turnsOf(const World& world, UnitId opponent, UnitId unit)
{
    if (world.isStunned(opponent) || !world.isHostile(opponent) || world.spec(opponent).ai.profile == AiProfile::Idle)
        return 0;
    const double ready = world.rules().readyTimer;
    if (world.scenario().hasRounds() || world.speedOf(unit) == 0)
        return 1;
    const double timer = world.unit(opponent).timer + ready * world.speedOf(opponent) / world.speedOf(unit);
    return std::min(2.0, std::floor(timer / ready));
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
    m_spots.assign(1, {world.cellOf(judge.unit)});
    m_pulls.clear();
    m_pulled.clear();
    m_isInALapse = isInALapse(world, judge.unit);
    m_openingMove = mayMove ? openingMoveOf(world, judge.unit, *judge.role) : std::nullopt;
    if (!mayMove)
        return;
    const Reach& reach = battle.reach(judge.unit);
    for (const Cell cell : reach.destinations())
        m_spots.emplace_back().cell = cell;
    if (const int stride = judge.role->stride;
        stride > 0 && stride < world.movementOf(judge.unit) && judge.caution > 0) {
        const Cell here = m_spots.front().cell;
        const WalkDistances::Table fromHere = walk.towards(world, judge.unit, here);
        // A table leaves out what the far cell costs to enter, but for 1.
        std::erase_if(m_spots, [&](const Spot& spot) {
            return spot.cell != here && spot.cell != m_openingMove
                && fromHere.to(spot.cell) + world.gridFor(judge.unit).moveCost(spot.cell) - 1 > stride;
        });
    }
    m_mood = moodOf(world, judge.unit);
    m_lull = roundsOfLull(world, world.sideOf(judge.unit));
    m_wanderlust = std::clamp(m_lull - deadlock, 0.0, 6.0);
    m_discipline = std::max(judge.caution, std::clamp(longPatience - m_lull, 0.0, 1.0));
    m_range = strikingRange(world, judge.unit);
    m_isNeededInFront = world.state().lastHarmTurn > 0 && m_range <= handToHand;
    m_isProtected = world.scenario().plot().unfolds() && isToBeProtected(world, judge.unit);
    m_hasVanguard = hasVanguard(world, judge.unit, m_isProtected, m_range);
    m_flees = judge.weights[Behavior::Flee] > 0 && wantsToFlee(world, judge.unit, *judge.role)
        && (judge.role == &plainRole || judge.caution > 0);

    const std::optional<UnitId> nearest = addThreats(judge, walk, reach);
    if (world.grid().hasOwnTerrain())
        reach.sumHarm(world.gridFor(judge.unit), m_harmOnTheWay);
    if (world.scenario().hasMechanics() && judge.weights[Behavior::TakeCover] > 0)
        weighGrounds(judge);
    if (nearest)
        addOutlook(judge, *nearest);
    addPulls(judge, walk, nearest);
    m_life = m_perExposure = m_perStepAhead = m_perStepAstray = m_perTileApart = 0;
    if (nearest && judge.weights[Behavior::AvoidDanger] > 0 && m_discipline > 0)
        findTheLine(judge, walk, *nearest);

    const int closest = world.spec(judge.unit).weapon.minRange;
    const auto slackOf = [&](const Spot& spot) { return std::clamp(spot.steps, closest, std::max(closest, m_range)); };
    const bool mayAct = turns::allowanceOf(world, judge.unit).action;
    for (std::size_t index = 0; index < m_spots.size(); ++index) {
        Spot& spot = m_spots[index];
        spot.score = partsOf(judge, index).total() - (index > 0 ? restlessness : 0);
        // With nothing to strike though it is in range, something is in the way, and it had better get nearer.
        if (mayAct && m_closesIn)
            spot.ifIdle = judge.weights[Behavior::Advance] * (idlePerStep + rangePerTile) * (closest - slackOf(spot));
    }
}

void Survey::noteTheWay(const Judge& judge, std::size_t spot, Passing passing)
{
    m_spots[spot].onTheWay = passing;
    m_spots[spot].score = partsOf(judge, spot).total() - restlessness;
}

// Gives the nearest opponent.
std::optional<UnitId> Survey::addThreats(const Judge& judge, Atlas& walk, const Reach& reach)
{
    const World& world = judge.world;
    if (judge.opponents.empty())
        return std::nullopt;
    // Whoever is farther than this beyond the nearest can be the nearest from no spot.
    const int stride = world.movementOf(judge.unit) * world.grid().spanOfAStep();
    std::vector<int>& steps = m_stepsToOpponents;
    steps.clear();
    for (const UnitId opponent : judge.opponents)
        steps.push_back(walk.stepsTo(world, judge.unit, opponent));
    const auto nearest = std::ranges::min_element(steps);
    const UnitId first = judge.opponents[static_cast<std::size_t>(nearest - steps.begin())];
    for (Spot& spot : world.scenario().isPositional() ? std::span(m_spots) : std::span<Spot>())
        spot.facing = likelyFacing(world, judge.unit, reach, spot.cell, first);
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const UnitId opponent = judge.opponents[index];
        if (steps[index] <= *nearest + 2 * stride
            || world.distance(judge.unit, opponent) <= stride + threatRange(world, opponent))
            addThreat(judge, opponent, walk.towards(world, judge.unit, opponent));
    }
    return first;
}

double Survey::shareOfThreat(const Judge& judge, UnitId opponent, WalkDistances::Table walk, bool isBusy) const
{
    const World& world = judge.world;
    const UnitSpec& spec = world.spec(opponent);
    const int range = threatRange(world, opponent);
    double share = judge.caution * (isBusy ? ofABusyThreat : ofAFreeThreat)
        * (range > threatRange(world, judge.unit) ? ofAnOutranger : 1);
    if (walk.to(m_spots.front().cell) <= range && m_range <= spec.weapon.maxRange)
        share *= ofOneAtHand;
    if (m_isProtected)
        return share * (1 + 2 * judge.weights[Behavior::PursueObjective]);
    return m_isNeededInFront ? share * onceJoined : share;
}

inline Survey::Heed Survey::heedFor(const Judge& judge, UnitId opponent, WalkDistances::Table walk) const
{
    const World& world = judge.world;
    const int range = threatRange(world, opponent);
    const bool isHeeded = judge.weights[Behavior::AvoidDanger] + judge.weights[Behavior::TakeCover] > 0
        && world.distance(judge.unit, opponent) <= world.movementOf(judge.unit) * world.grid().spanOfAStep() + range;
    const double turns = isHeeded ? turnsOf(world, opponent, judge.unit) : 0;
    if (turns <= 0 || m_discipline <= 0)
        return {};
    const bool isBusy = std::ranges::any_of(world.scenario().rivalsOf(world.sideOf(opponent)), [&](UnitId other) {
        return other != judge.unit && world.isStanding(other) && walk.to(world.cellOf(other)) <= range;
    });
    return {turns,
            turns * shareOfThreat(judge, opponent, walk, isBusy)
                + (judge.role->shuns == opponent ? turns * judge.caution * ofAShunnedThreat : 0),
            isBusy && !m_isProtected ? ofBusyExposure : 1};
}

void Survey::addThreat(const Judge& judge, UnitId opponent, WalkDistances::Table walk)
{
    const World& world = judge.world;
    const Grid& grid = world.grid();
    const int hits = world.spec(opponent).weapon.hits;
    const Cell at = world.cellOf(opponent);
    const int range = threatRange(world, opponent);
    const int longest = world.scenario().unit(opponent).longestRange;
    const bool shoots = longest > 1;
    const auto isExposed = [&](Cell cell, int steps, int distance) {
        return steps <= range || (shoots && distance <= longest && canSee(world, at, cell));
    };

    const auto noteNearness = [](Spot& spot, int steps, int distance) {
        spot.steps = std::min(spot.steps, steps == noRoute ? beyondAnyRoute + distance : steps);
        spot.distance = std::min(spot.distance, distance);
    };
    const Heed heed = heedFor(judge, opponent, walk);
    if (needsMenaces(world)) [[unlikely]] {
        for (Spot& spot : m_spots)
            noteNearness(spot, walk.to(spot.cell),
                         grid.distance(world.footprintOf(judge.unit, spot.cell), world.footprintOf(opponent)));
        if (heed.turns > 0)
            addMenace(judge, opponent, heed);
        return;
    }

    const double damage = heed.turns > 0 ? expectedDamage(forecastOnFloor(world, opponent, judge.unit), hits) : 0;
    const double inTheOpen = heed.turns > 0 ? heed.share * worthOfHarm(world, judge.unit, damage) : 0;
    const double exposure = heed.turns * damage * heed.ofExposure;
    for (Spot& spot : m_spots) {
        const int steps = walk.to(spot.cell);
        const int distance = grid.distance(spot.cell, at);
        noteNearness(spot, steps, distance);
        if (exposure <= 0 || !isExposed(spot.cell, steps, distance))
            continue;
        spot.danger += inTheOpen;
        spot.exposure += exposure;
        double taken = inTheOpen;
        if (grid.hasOwnTerrain() && grid.terrainAt(spot.cell).glyph != floorGlyph)
            taken = heed.share
                * worthOfHarm(world, judge.unit,
                              expectedDamage(forecast(world, opponent, at, judge.unit, spot.cell), hits));
        if (shoots && grid.findOnLine(at, spot.cell, [&](Cell cell) { return grid.blocksSight(cell); }))
            taken *= 1 - ofAHiddenShot;
        spot.shelter += inTheOpen - taken;
    }
}

// The worst tile in its reach stands for the open.
void Survey::addMenace(const Judge& judge, UnitId opponent, const Heed& heed)
{
    const World& world = judge.world;
    Menace menace(world, opponent, judge.unit, loreOf(world).reachOfOthers(world));
    m_menaces.clear();
    double worst = 0;
    double mildest = std::numeric_limits<double>::max();
    for (const Spot& spot : m_spots) {
        const double damage = m_menaces.emplace_back(menace.at(spot.cell, spot.facing));
        worst = std::max(worst, damage);
        mildest = damage > 0 ? std::min(mildest, damage) : mildest;
    }
    const auto harmOf = [&](double damage) { return worthOfHarm(world, judge.unit, damage); };
    const double ofTheWrongTile = std::max(0.0, heed.turns * judge.caution * ofABlowInTheOpen - heed.share);
    for (std::size_t index = 0; index < m_spots.size(); ++index) {
        const double damage = m_menaces[index];
        if (damage <= 0)
            continue;
        Spot& spot = m_spots[index];
        spot.danger += heed.share * harmOf(worst);
        spot.exposure += heed.turns * damage * heed.ofExposure;
        spot.shelter +=
            heed.share * (harmOf(worst) - harmOf(damage)) - ofTheWrongTile * (harmOf(damage) - harmOf(mildest));
    }
}

// The opponent will have moved and turned by then, so only what goes with the tile itself is counted on.
void Survey::addOutlook(const Judge& judge, UnitId opponent)
{
    const World& world = judge.world;
    if (!world.grid().hasRelief() || judge.weights[Behavior::TakeCover] <= 0)
        return;
    const Scene scene{.self = judge.unit,
                      .other = opponent,
                      .action = weaponAt(world, judge.unit, world.distance(judge.unit, opponent))};
    std::array<std::optional<double>, highestLevel + 1> byHeight;
    const auto worthAt = [&](const Spot& spot) {
        const int height = world.grid().heightOf(world.footprintOf(judge.unit, spot.cell));
        std::optional<double>& worth = byHeight[static_cast<std::size_t>(height)];
        if (!worth) {
            const Strike strike =
                strikeIn(world, scene, {m_spots.front().cell, world.cellOf(opponent), {}, {}, height});
            const Forecast& odds = world.calculator(scene.action).forecast(strike);
            worth = odds.fault ? 0 : expectedDamage(odds, hitsOf(strike)) * pointsPerDamage(world);
        }
        return *worth;
    };
    for (Spot& spot : m_spots)
        spot.ofGround += judge.caution * ofItsNextBlow * (worthAt(spot) - worthAt(m_spots.front()));
}

// Each kind of ground is tried once.
void Survey::weighGrounds(const Judge& judge)
{
    const Arsenal& arsenal = judge.world.arsenal();
    const auto actsInTime = [&](TraitId trait) {
        return std::ranges::any_of(arsenal[trait].triggers, [&](TriggerId trigger) {
            return arsenal[trigger].moment >= Moment::RoundStart && arsenal[trigger].moment <= Moment::TurnEnd;
        });
    };
    // Those with no such trigger all count as floor.
    const auto kindOf = [&](const Spot& spot) {
        const std::size_t terrain = judge.world.gridFor(judge.unit).terrainIndexAt(spot.cell);
        return std::ranges::any_of(arsenal.terrainTraits[terrain], actsInTime) ? terrain : 0;
    };
    std::map<std::size_t, double> worths;
    const auto worthAt = [&](const Spot& spot) {
        const auto [known, isNew] = worths.try_emplace(kindOf(spot));
        return isNew ? known->second = tryWaiting(judge, spot.cell) : known->second;
    };
    for (Spot& spot : m_spots)
        if (kindOf(spot) != kindOf(m_spots.front()))
            spot.ofGround = judge.caution * (worthAt(spot) - worthAt(m_spots.front()));
}

bool Survey::mustGoRound(const Judge& judge, WalkDistances::Table toGoal) const
{
    const World& world = judge.world;
    // Two that both go round may do so for ever, so in a deadlock each sometimes does not.
    const bool isStuck = judge.caution <= 0 && (m_wanderlust <= 0 || whimOf(m_mood, 999) < 0.75);
    return isStuck || (world.grid().hasOwnTerrain() && loreOf(world).ways.crossesHazard(world, judge.unit, toGoal));
}

void Survey::addPull(const Judge& judge, const Pull& pull, WalkDistances::Table toGoal, const Watch& watch)
{
    const auto pointsAt = [&](Cell cell) {
        return pull.zone != nullptr
                && wouldCover(judge.world, judge.unit, cell, [&](Cell under) { return pull.zone->contains(under); })
            ? pull.onArrival
            : -pull.perStep * std::max(0, toGoal.to(cell) - pull.slack);
    };
    const double here = pointsAt(m_spots.front().cell);
    const bool goesRound = here < 0 && pull.perStep >= 1 && (watch.hasSentries() || mustGoRound(judge, toGoal));
    const Way way = goesRound ? wayTo(judge.world, judge.unit, pull.goal, pull.zone, pull.slack, watch) : Way{};
    if (way.cells.size() > 1) {
        follow(judge, way, pull.perStep);
        m_closesIn = false;
        return;
    }
    // What there is no way to must not keep it from the fight.
    const bool isInVain = goesRound && way.cells.empty() && !pull.isPost;
    for (const Spot& spot : m_spots)
        m_pulled.push_back(isInVain ? 0 : pointsAt(spot.cell) - here);
}

void Survey::addPulls(const Judge& judge, Atlas& walk, std::optional<UnitId> nearestOpponent)
{
    const World& world = judge.world;
    m_closesIn = !listPulls(judge, m_pulls);
    m_hasHarmlessWay = false;
    const Watch watch(world, judge.unit, *judge.role, walk);
    for (Spot& spot : watch.hasEyes() ? std::span(m_spots) : std::span<Spot>())
        spot.isWatched = watch.isPatrolled(spot.cell);
    for (const Pull& pull : m_pulls)
        addPull(judge, pull, walk.towards(world, judge.unit, pull.goal), watch);
    if (!m_closesIn || !nearestOpponent || judge.weights[Behavior::Advance] <= 0
        || (m_spots.front().steps < beyondAnyRoute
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
    for (const Spot& spot : m_spots) {
        const auto place = std::ranges::find(ahead, spot.cell);
        m_pulled.push_back(perStep * (place != ahead.end() ? static_cast<double>(place - ahead.begin()) : -1));
    }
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
        for (Spot& spot : m_hasVanguard || spacing != 0 ? std::span(m_spots) : std::span<Spot>())
            spot.toAlly = std::min(spot.toAlly, world.grid().distance(spot.cell, world.cellOf(ally)));
    }
    const double life = worthOfHarm(world, judge.unit, world.healthLeft(judge.unit));
    m_perTileApart = judge.caution * spacing * apartPerTile;
    m_perExposure = judge.caution * ofAllExposure[static_cast<std::size_t>((*judge.role)[Habit::Reach])] * life
        / world.healthLeft(judge.unit);
    const bool isSpent = hasFitterAlly && world.healthLeft(judge.unit) <= spentBelow * world.healthOf(judge.unit);
    m_life = life * (hasFitterAlly || m_hasVanguard ? m_discipline : judge.caution)
        * (m_isProtected ? ofAVitalLife : (isSpent ? ofItsLife : 0));
    constexpr int tooFarToWaitFor = 12;
    if (foremost - m_spots.front().steps <= tooFarToWaitFor)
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

// Beyond `danger`, which counts on opponents having others to strike.
inline double Survey::riskAt(const Judge& judge, const Spot& spot) const
{
    if (spot.exposure <= 0)
        return 0;
    const double share = spot.exposure / judge.world.healthLeft(judge.unit);
    const auto fearFrom = [&](double least) { return std::clamp((share - least) / fearsFullyAfter, 0.0, 1.0); };
    const int ahead = spot.steps < m_line ? 1 + m_line - spot.steps : 0;
    const int astray = std::clamp(spot.toAlly - 2, 0, 2);
    return m_life * fearFrom(perilFrom) + m_perExposure * spot.exposure
        + m_perStepAhead * ahead * (m_isProtected ? fearFrom(0) : 1)
        + m_perStepAstray * astray * fearFrom(perilAloneFrom);
}

inline void Survey::addGround(const Judge& judge, const Spot& spot, Parts& parts) const
{
    const World& world = judge.world;
    // Even a careless unit does not walk to its death.
    const double onGround = m_harmOnTheWay[indexOf(spot.cell)];
    const double harm = spot.onTheWay && onGround < world.healthLeft(judge.unit) ? 0 : onGround;
    if (harm > 0)
        parts[Behavior::AvoidDanger] -= harm >= world.healthLeft(judge.unit) ? 1000
                                                                             : judge.weights[Behavior::AvoidDanger]
                * (m_hasHarmlessWay ? 1 : judge.caution) * worthOfHarm(world, judge.unit, harm);
    parts[Behavior::TakeCover] += judge.weights[Behavior::TakeCover] * judge.caution
        * std::clamp(world.gridFor(judge.unit).terrainAt(spot.cell).cover / 50, -0.6, 0.6);
}

Parts Survey::partsOf(const Judge& judge, std::size_t index) const
{
    const World& world = judge.world;
    const Spot& spot = m_spots[index];
    const Spot& here = m_spots.front();
    Parts parts;
    if (spot.steps != noRoute) {
        const int gained = m_closesIn ? std::max(here.steps, m_range) - std::max(spot.steps, m_range) : 0;
        parts[Behavior::Advance] =
            judge.weights[Behavior::Advance] * (gained < 0 ? retreatPerStep : advancePerStep) * gained;
        if (m_wanderlust > 0 && m_closesIn)
            parts[Behavior::Advance] +=
                judge.weights[Behavior::Advance] * m_wanderlust * whimOf(m_mood, 1000 + indexOf(spot.cell));
        if (judge.role != &plainRole && index > 0)
            parts[Behavior::Advance] -= std::min(1.0, judge.weights[Behavior::Advance]) * fancyOfPlace
                * whimOf(m_mood, 2000 + indexOf(spot.cell));
        parts[Behavior::KeepRange] = judge.weights[Behavior::KeepRange]
            * (rangePerTile * (std::min(spot.distance, m_range) - std::min(here.distance, m_range))
               - (spot.distance < world.spec(judge.unit).weapon.minRange ? insideShortestRange : 0));
        if (m_flees) {
            constexpr int farEnough = 12;
            parts[Behavior::Flee] = judge.weights[Behavior::Flee] * fleePerStep
                * (std::min(spot.steps, farEnough) - std::min(here.steps, farEnough));
        }
    }
    parts[Behavior::AvoidDanger] =
        judge.weights[Behavior::AvoidDanger] * (spot.onTheWay.value_or(Passing{}).worth - spot.danger)
        - riskAt(judge, spot) - (spot.isWatched ? ofBeingSeen : 0);
    parts[Behavior::AvoidDanger] +=
        m_perTileApart * (std::min(spot.toAlly, wellApart) - std::min(here.toAlly, wellApart));
    parts[Behavior::TakeCover] = judge.weights[Behavior::TakeCover] * (spot.shelter + spot.ofGround);
    if (world.grid().hasOwnTerrain() && m_spots.size() > 1)
        addGround(judge, spot, parts);
    for (std::size_t pull = 0; pull < m_pulls.size(); ++pull)
        parts[m_pulls[pull].behavior] += m_pulled[pull * m_spots.size() + index];
    if (spot.cell == m_openingMove)
        parts[Behavior::Guard] += ofAnOpeningMove;
    if (m_isInALapse && m_spots.size() > 1)
        parts[Behavior::Mistake] = mistakeOfPlace * whimOf(m_mood, 1000 + indexOf(spot.cell));
    return parts;
}

} // namespace sandtable
