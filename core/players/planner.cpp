#include "core/players/planner.h"

#include "core/base/lists.h"
#include "core/players/might.h"
#include "core/rules/actions/abilities.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/actions/walking.h"

#include <algorithm>
#include <set>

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
// Once blows are falling, a unit that fights hand to hand leaves its allies outnumbered by hanging back.
constexpr double onceJoined = 0.3;
constexpr int handToHand = 2;
constexpr double ofAHiddenShot = 0.3;
// In rounds without a wound: caution begins to fade, and is gone.
constexpr double patience = 1.5;
constexpr double fading = 1.5;
// After this many, bodies in a doorway may be keeping the sides apart, and it casts about for another line of fire.
constexpr double deadlock = 12;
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

double roundsOfLull(const World& world)
{
    const State& state = world.state();
    const double since = state.lastHarmTurn > 0 ? state.lastHarmTurn : loreOf(world).might.turnsToMeet;
    if (state.turnsBegun <= since + 2 * patience)
        return 0;
    const auto standing =
        std::ranges::count_if(world.scenario().unitIds(), [&](UnitId unit) { return world.isFighter(unit); });
    return (state.turnsBegun - since) / static_cast<double>(standing);
}

double cautionIn(double lull)
{
    return std::clamp(1 - (lull - patience) / fading, 0.0, 1.0);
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

bool variesByPlace(const World& world, const Prospect& prospect)
{
    if (prospect.stand)
        return false;
    return prospect.deed.ability ? prospect.toItself != 0
                                 : !world.scenario().hasOddsTable() || world.rules().counterAttacks;
}

// A tie goes to the one that came first.
template <typename Scored>
void keepHigherScoring(Scored& best, const Scored& other)
{
    if (other.score > best.score)
        best = other;
}

} // namespace

std::optional<Decision> Planner::weigh(const Battle& battle, Judge judge, WalkDistances& walk, std::vector<Plan>* plans)
{
    const World& world = judge.world;
    const turns::Allowance left = turns::allowanceOf(world, judge.unit);
    m_isInALapse = isInALapse(world, judge.unit);
    if (world.scenario().hasMechanics())
        judge.caution = cautionIn(roundsOfLull(world));
    std::vector<Choice> all;
    const auto consider = [&](bool mayMove, bool mayAct) {
        survey(battle, judge, walk, mayMove);
        m_prospects.clear();
        if (mayAct)
            listDeeds(judge, mayMove);
        for (Prospect& prospect : m_isInALapse ? std::span(m_prospects) : std::span<Prospect>()) {
            prospect.parts[Behavior::Mistake] = 30 * whimOf(world, judge.unit, 1 + indexOf(prospect.deed.target));
            prospect.total += prospect.parts[Behavior::Mistake];
        }
        all.clear();
        return chooseWarily(battle, judge, plans != nullptr ? &all : nullptr);
    };
    // In a lapse it moves without a thought for what it will do there.
    Choice best = consider(left.move, left.action && !(m_isInALapse && left.move));
    if (m_isInALapse && best.spot == 0 && left.move && left.action)
        best = consider(false, true);
    if (plans != nullptr)
        list(judge, best, all, *plans);
    if (best.spot == 0 && best.prospect == nullptr)
        return std::nullopt;

    Decision decision{Behavior::Mistake,
                      best.spot > 0 && !best.actsFirst ? std::optional(m_spots[best.spot].cell) : std::nullopt,
                      {}};
    if (best.prospect != nullptr) {
        decision.behavior = best.prospect->behavior;
        if (best.prospect->deed.ability)
            decision.order = best.prospect->deed.orderFor(judge.unit, world.grid());
        else
            std::tie(decision.target, decision.weapon) =
                std::pair(best.prospect->deed.target, best.prospect->deed.weapon);
    } else if (!m_isInALapse) {
        const Parts there = planOf(judge, best).parts;
        const Parts here = planOf(judge, {}).parts;
        decision.behavior = std::ranges::max(Parts::behaviors(), {}, [&](Behavior part) {
            return std::pair(judge.weights[part] > 0, there[part] - here[part]);
        });
    }
    return decision;
}

void Planner::listDeeds(const Judge& judge, bool mayMove)
{
    const World& world = judge.world;
    if (world.scenario().hasMechanics())
        tryDeeds(judge, collected(m_spots, [](const Spot& spot) { return Stand{spot.cell, spot.score}; }), m_prospects);
    else
        listProspects(judge, mayMove ? world.movementOf(judge.unit) * world.grid().spanOfAStep() : 0, m_prospects);
}

// A move is tried only once it looks the best. Where several in a row turn out badly, the rest are taken to be alike.
Planner::Choice Planner::chooseWarily(const Battle& battle, const Judge& judge, std::vector<Choice>* all)
{
    constexpr int mostTries = 6;
    Passing sum{0, 0};
    for (int tries = 1; walksStepByStep(judge.world.arsenal()) && tries <= mostTries; ++tries) {
        const std::size_t spot = choose(judge, nullptr).spot;
        if (spot == 0 || m_spots[spot].onTheWay)
            break;
        const std::vector<Cell> path = battle.reach(judge.unit).pathTo(m_spots[spot].cell);
        const Passing passing = tryMove(judge, path);
        noteTheWay(judge, spot, passing);
        if (std::optional<Prospect> precaution =
                passing.worth < 0 && !m_isInALapse ? tryPrecautions(judge, path, passing) : std::nullopt) {
            precaution->thenTo = spot;
            m_prospects.push_back(*precaution);
        }
        sum = {sum.worth + passing.worth, sum.chance + passing.chance};
        for (std::size_t other = 1; tries == mostTries && other < m_spots.size(); ++other)
            if (!m_spots[other].onTheWay)
                noteTheWay(judge, other, {std::min(0.0, sum.worth / tries), sum.chance / tries});
    }
    return choose(judge, all);
}

void Planner::noteTheWay(const Judge& judge, std::size_t spot, Passing passing)
{
    m_spots[spot].onTheWay = passing;
    m_spots[spot].score = partsOf(judge, spot).total() - restlessness;
}

void Planner::survey(const Battle& battle, const Judge& judge, WalkDistances& walk, bool mayMove)
{
    const World& world = judge.world;
    m_spots.assign(1, {world.cellOf(judge.unit)});
    if (!mayMove) {
        m_pulls.clear();
        return;
    }
    const Reach& reach = battle.reach(judge.unit);
    for (const Cell cell : reach.destinations())
        m_spots.emplace_back().cell = cell;
    const double lull = roundsOfLull(world);
    m_caution = cautionIn(lull);
    m_wanderlust = std::clamp(lull - deadlock, 0.0, 6.0);
    m_range = strikingRange(world, judge.unit);
    m_isNeededInFront = world.state().lastHarmTurn > 0 && m_range <= handToHand;

    // Whoever is farther than this beyond the nearest can be the nearest from no spot.
    const int stride = world.movementOf(judge.unit) * world.grid().spanOfAStep();
    const WalkDistances::Table fromHere = walk.from(m_spots.front().cell);
    std::vector<int>& steps = m_stepsToOpponents;
    steps.clear();
    for (const UnitId opponent : judge.opponents)
        steps.push_back(fromHere.to(world.cellOf(opponent)));
    const int horizon = steps.empty() ? 0 : std::ranges::min(steps) + 2 * stride;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const UnitId opponent = judge.opponents[index];
        if (steps[index] <= horizon
            || world.grid().distance(m_spots.front().cell, world.cellOf(opponent))
                <= stride + threatRange(world, opponent))
            addThreat(judge, opponent, walk.from(world.cellOf(opponent)));
    }

    if (world.grid().hasOwnTerrain())
        reach.sumHarm(world.grid(), m_harmOnTheWay);

    if (world.scenario().hasMechanics() && judge.weights[Behavior::TakeCover] > 0)
        weighGrounds(judge);
    m_pulls.clear();
    m_pulled.clear();
    listPulls(judge, m_pulls);
    for (const Pull& pull : m_pulls) {
        const WalkDistances::Table toGoal = walk.from(pull.goal);
        const auto pointsAt = [&](Cell cell) {
            return pull.zone != nullptr && pull.zone->contains(cell)
                ? pull.onArrival
                : -pull.perStep * std::max(0, toGoal.to(cell) - pull.slack);
        };
        for (const Spot& spot : m_spots)
            m_pulled.push_back(pointsAt(spot.cell) - pointsAt(m_spots.front().cell));
    }

    const int closest = world.spec(judge.unit).weapon.minRange;
    const auto slackOf = [&](const Spot& spot) { return std::clamp(spot.steps, closest, m_range); };
    const bool mayAct = turns::allowanceOf(world, judge.unit).action;
    for (std::size_t index = 0; index < m_spots.size(); ++index) {
        Spot& spot = m_spots[index];
        spot.score = partsOf(judge, index).total() - (index > 0 ? restlessness : 0);
        // With nothing to strike though it is in range, something is in the way, and it had better get nearer.
        if (mayAct)
            spot.ifIdle = judge.weights[Behavior::Advance] * (idlePerStep + rangePerTile) * (closest - slackOf(spot));
    }
}

// Each kind of ground is tried once.
void Planner::weighGrounds(const Judge& judge)
{
    const Arsenal& arsenal = judge.world.arsenal();
    const auto actsInTime = [&](TraitId trait) {
        return std::ranges::any_of(arsenal[trait].triggers, [&](TriggerId trigger) {
            return arsenal[trigger].moment >= Moment::RoundStart && arsenal[trigger].moment <= Moment::TurnEnd;
        });
    };
    // Those with no such trigger all count as floor.
    const auto kindOf = [&](const Spot& spot) {
        const std::size_t terrain = judge.world.grid().terrainIndexAt(spot.cell);
        return std::ranges::any_of(arsenal.terrainTraits[terrain], actsInTime) ? terrain : 0;
    };
    std::map<std::size_t, double> worths;
    const auto worthAt = [&](const Spot& spot) {
        const auto [known, isNew] = worths.try_emplace(kindOf(spot));
        return isNew ? known->second = tryWaiting(judge, spot.cell) : known->second;
    };
    for (Spot& spot : m_spots)
        if (kindOf(spot) != kindOf(m_spots.front()))
            spot.ofGround = m_caution * (worthAt(spot) - worthAt(m_spots.front()));
}

double Planner::shareOfThreat(const Judge& judge, UnitId opponent, WalkDistances::Table walk) const
{
    const World& world = judge.world;
    const UnitSpec& spec = world.spec(opponent);
    const int range = threatRange(world, opponent);
    if (judge.weights[Behavior::AvoidDanger] + judge.weights[Behavior::TakeCover] <= 0
        || world.grid().distance(m_spots.front().cell, world.cellOf(opponent))
            > world.movementOf(judge.unit) * world.grid().spanOfAStep() + range)
        return 0;
    const bool isBusy = std::ranges::any_of(world.scenario().rivalsOf(world.sideOf(opponent)), [&](UnitId other) {
        return other != judge.unit && world.isStanding(other) && walk.to(world.cellOf(other)) <= range;
    });
    double share = m_caution * turnsOf(world, opponent, judge.unit) * (isBusy ? ofABusyThreat : ofAFreeThreat)
        * (range > threatRange(world, judge.unit) ? ofAnOutranger : 1);
    if (walk.to(m_spots.front().cell) <= range && m_range <= spec.weapon.maxRange)
        share *= ofOneAtHand;
    if (world.scenario().plot().unfolds() && isToBeProtected(world, judge.unit))
        return share * (1 + 2 * judge.weights[Behavior::PursueObjective]);
    return m_isNeededInFront ? share * onceJoined : share;
}

void Planner::addThreat(const Judge& judge, UnitId opponent, WalkDistances::Table walk)
{
    const World& world = judge.world;
    const Grid& grid = world.grid();
    const UnitSpec& spec = world.spec(opponent);
    const Cell at = world.cellOf(opponent);
    const int range = threatRange(world, opponent);
    const int longest = world.scenario().unit(opponent).longestRange;
    const bool shoots = longest > 1;
    const auto isExposed = [&](Cell cell, int steps, int distance) {
        return steps <= range || (shoots && distance <= longest && canSee(world, at, cell));
    };
    const auto pointsOf = [&](const Forecast& odds) {
        return worthOfHarm(world, judge.unit, expectedDamage(odds, spec.weapon.hits));
    };

    const double share = shareOfThreat(judge, opponent, walk);
    const double inTheOpen = share > 0 ? share * pointsOf(forecastOnFloor(world, opponent, judge.unit)) : 0;

    for (Spot& spot : m_spots) {
        const int steps = walk.to(spot.cell);
        const int distance = grid.distance(spot.cell, at);
        spot.steps = std::min(spot.steps, steps == noRoute ? beyondAnyRoute + distance : steps);
        spot.distance = std::min(spot.distance, distance);
        if (inTheOpen <= 0 || !isExposed(spot.cell, steps, distance))
            continue;
        spot.danger += inTheOpen;
        double taken = inTheOpen;
        if (grid.hasOwnTerrain() && grid.terrainAt(spot.cell).glyph != floorGlyph)
            taken = share * pointsOf(forecast(world, opponent, at, judge.unit, spot.cell));
        if (shoots && grid.findOnLine(at, spot.cell, [&](Cell cell) { return grid.blocksSight(cell); }))
            taken *= 1 - ofAHiddenShot;
        spot.shelter += inTheOpen - taken;
    }
}

[[gnu::always_inline]] inline Parts Planner::partsOf(const Judge& judge, std::size_t index) const
{
    const World& world = judge.world;
    const Spot& spot = m_spots[index];
    const Spot& here = m_spots.front();
    const Weapon& weapon = world.spec(judge.unit).weapon;
    Parts parts;
    if (spot.steps != noRoute) {
        const int gained = std::max(here.steps, m_range) - std::max(spot.steps, m_range);
        parts[Behavior::Advance] =
            judge.weights[Behavior::Advance] * (gained < 0 ? retreatPerStep : advancePerStep) * gained;
        if (m_wanderlust > 0)
            parts[Behavior::Advance] +=
                judge.weights[Behavior::Advance] * m_wanderlust * whimOf(world, judge.unit, 1000 + indexOf(spot.cell));
        parts[Behavior::KeepRange] = judge.weights[Behavior::KeepRange]
            * (rangePerTile * (std::min(spot.distance, m_range) - std::min(here.distance, m_range))
               - (spot.distance < weapon.minRange ? insideShortestRange : 0));
        if (judge.weights[Behavior::Flee] > 0 && wantsToFlee(world, judge.unit)) {
            constexpr int farEnough = 12;
            parts[Behavior::Flee] = judge.weights[Behavior::Flee] * fleePerStep
                * (std::min(spot.steps, farEnough) - std::min(here.steps, farEnough));
        }
    }
    parts[Behavior::AvoidDanger] =
        judge.weights[Behavior::AvoidDanger] * (spot.onTheWay.value_or(Passing{}).worth - spot.danger);
    parts[Behavior::TakeCover] = judge.weights[Behavior::TakeCover] * (spot.shelter + spot.ofGround);
    if (world.grid().hasOwnTerrain() && m_spots.size() > 1) {
        // Even a careless unit does not walk to its death.
        const double onGround = m_harmOnTheWay[indexOf(spot.cell)];
        const double harm = spot.onTheWay && onGround < world.healthLeft(judge.unit) ? 0 : onGround;
        parts[Behavior::AvoidDanger] -= harm >= world.healthLeft(judge.unit)
            ? 1000
            : judge.weights[Behavior::AvoidDanger] * m_caution * worthOfHarm(world, judge.unit, harm);
        parts[Behavior::TakeCover] += judge.weights[Behavior::TakeCover] * m_caution
            * std::clamp(world.grid().terrainAt(spot.cell).cover / 50, -0.6, 0.6);
    }
    for (std::size_t pull = 0; pull < m_pulls.size(); ++pull)
        parts[m_pulls[pull].behavior] += m_pulled[pull * m_spots.size() + index];
    if (m_isInALapse && m_spots.size() > 1)
        parts[Behavior::Mistake] = mistakeOfPlace * whimOf(world, judge.unit, 1000 + indexOf(spot.cell));
    return parts;
}

Planner::Choice Planner::choose(const Judge& judge, std::vector<Choice>* all) const
{
    const World& world = judge.world;
    Choice best{0, nullptr, false, m_spots.front().score + m_spots.front().ifIdle};
    const auto offer = [&](const Choice& choice) {
        keepHigherScoring(best, choice);
        if (all != nullptr)
            all->push_back(choice);
    };
    for (std::size_t spot = 0; spot < m_spots.size(); ++spot)
        offer({spot, nullptr, false, m_spots[spot].score + m_spots[spot].ifIdle});
    const auto safest = static_cast<std::size_t>(std::ranges::max_element(m_spots, {}, &Spot::score) - m_spots.begin());
    const auto totalFrom = [&](const Prospect& prospect, bool varies, Cell cell) {
        return varies ? partsOf(judge, prospect, cell).total() : prospect.total;
    };
    for (const Prospect& prospect : m_prospects) {
        const bool varies = variesByPlace(world, prospect);
        for (std::size_t spot = prospect.stand.value_or(0); spot <= prospect.stand.value_or(m_spots.size() - 1);
             ++spot) {
            const Cell cell = m_spots[spot].cell;
            // Whoever can act from where it is goes on to the best tile afterwards.
            const bool movesAfter = spot == 0 && prospect.leavesAMove;
            const std::size_t end = prospect.thenTo.value_or(movesAfter ? safest : spot);
            const bool cannotWin = all == nullptr && !varies && m_spots[end].score + prospect.total <= best.score;
            if (cannotWin || (!prospect.stand && !canDoFrom(world, judge.unit, prospect.deed, cell)))
                continue;
            const double worth = totalFrom(prospect, varies, cell) * m_spots[spot].onTheWay.value_or(Passing{}).chance;
            if (worth <= 0)
                continue;
            offer({end, &prospect, spot != end, m_spots[end].score + worth});
            if (all != nullptr && movesAfter && !prospect.thenTo)
                listMovesAfter(prospect, worth, *all);
        }
    }
    return best;
}

void Planner::listMovesAfter(const Prospect& prospect, double worth, std::vector<Choice>& all) const
{
    for (std::size_t spot = 0; spot < m_spots.size(); ++spot)
        all.push_back({spot, &prospect, spot > 0, m_spots[spot].score + worth});
}

Parts Planner::partsOf(const Judge& judge, const Prospect& prospect, Cell from)
{
    const Deed& deed = prospect.deed;
    if (prospect.stand)
        return prospect.parts;
    Parts parts = deed.ability ? prospect.parts : worthOfStrike(judge, deed.target, from);
    parts[Behavior::Mistake] = prospect.parts[Behavior::Mistake];
    if (deed.ability && deed.aim
        && covers(judge.world.grid(), areaOf(judge.world, {judge.unit, *deed.ability, from, *deed.aim}), from))
        parts[prospect.behavior] += prospect.toItself;
    return parts;
}

Plan Planner::planOf(const Judge& judge, const Choice& choice) const
{
    Plan plan{m_spots[choice.spot].cell, {}, choice.actsFirst, partsOf(judge, choice.spot)};
    if (choice.prospect == nullptr) {
        plan.parts[Behavior::Advance] += m_spots[choice.spot].ifIdle;
        return plan;
    }
    plan.deed = choice.prospect->deed;
    plan.parts.add(partsOf(judge, *choice.prospect, choice.actsFirst ? m_spots.front().cell : plan.cell),
                   choice.actsFirst ? 1 : m_spots[choice.spot].onTheWay.value_or(Passing{}).chance);
    return plan;
}

void Planner::list(const Judge& judge, const Choice& best, std::vector<Choice>& all, std::vector<Plan>& plans) const
{
    std::ranges::sort(all, {}, [](const Choice& choice) {
        return std::tuple(-choice.score, choice.spot, choice.prospect, !choice.actsFirst);
    });
    all.insert(all.begin(), best);
    plans.clear();
    std::set<std::size_t> spots;
    std::set<std::tuple<std::optional<ActionId>, std::optional<WeaponId>, UnitId>> deeds;
    for (const Choice& choice : all) {
        const bool isNewDeed = choice.prospect != nullptr
            && deeds.emplace(choice.prospect->deed.ability, choice.prospect->deed.weapon, choice.prospect->deed.target)
                   .second;
        if (spots.insert(choice.spot).second || isNewDeed)
            plans.push_back(planOf(judge, choice));
    }
}

} // namespace sandtable
