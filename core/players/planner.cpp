#include "core/players/planner.h"

#include "core/base/few_values.h"
#include "core/base/lists.h"
#include "core/base/vectorised.h"
#include "core/rules/actions/abilities.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/actions/walking.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace sandtable {
namespace {

bool variesByPlace(const World& world, const Prospect& prospect)
{
    if (prospect.stand)
        return false;
    return prospect.deed.ability ? prospect.toItself != 0
                                 : !world.scenario().hasOddsTable() || world.rules().counterAttacks;
}

bool coversItself(const Judge& judge, const Deed& deed, Cell from)
{
    const World& world = judge.world;
    return deed.ability && deed.aim
        && covers(world.grid(), areaOf(world, {judge.unit, *deed.ability, from, *deed.aim}),
                  world.footprintOf(judge.unit, from));
}

// Spots of one kind give the deed the same worth. Empty where any two may differ.
std::optional<std::size_t> kindOfSpot(const Judge& judge, const Deed& deed, Cell cell, int terrain, bool goesByTerrain)
{
    if (deed.ability)
        return coversItself(judge, deed, cell) ? 1 : 0;
    if (!goesByTerrain)
        return std::nullopt;
    const bool isAnswered =
        judge.world.rules().counterAttacks && expectsCounter(judge.world, deed.target, judge.unit, cell);
    return 2 * static_cast<std::size_t>(terrain) + (isAnswered ? 1 : 0);
}

} // namespace

std::optional<Decision> Planner::weigh(const Battle& battle, Judge judge, Atlas& walk, std::vector<Plan>* plans)
{
    const World& world = judge.world;
    const turns::Allowance left = turns::allowanceOf(world, judge.unit);
    m_isInALapse = isInALapse(world, judge.unit);
    if (left.move || world.scenario().hasMechanics())
        judge.caution = cautionOf(judge);
    std::vector<Choice> all;
    const auto consider = [&](bool mayMove, bool mayAct) {
        m_survey.take(battle, judge, walk, mayMove);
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
    return decisionFor(judge, best);
}

Decision Planner::decisionFor(const Judge& judge, const Choice& best) const
{
    Decision decision{Behavior::Mistake,
                      best.spot > 0 && !best.actsFirst ? std::optional(spots().cell[best.spot]) : std::nullopt,
                      {}};
    if (best.prospect != nullptr) {
        decision.behavior = best.prospect->behavior;
        if (best.prospect->deed.ability)
            decision.order = best.prospect->deed.orderFor(judge.unit, judge.world.grid());
        else
            std::tie(decision.target, decision.weapon) =
                std::pair(best.prospect->deed.target, best.prospect->deed.weapon);
    } else if (!m_isInALapse) {
        const Parts there = planOf(judge, best).parts;
        const Parts here = planOf(judge, {}).parts;
        std::pair most(false, std::numeric_limits<double>::lowest());
        for (const Behavior part : Parts::behaviors()) {
            const std::pair gain(judge.weights[part] > 0 || (part == Behavior::Guard && there[part] != here[part]),
                                 there[part] - here[part]);
            if (most < gain)
                std::tie(most, decision.behavior) = std::pair(gain, part);
        }
    }
    return decision;
}

void Planner::listDeeds(const Judge& judge, bool mayMove)
{
    const World& world = judge.world;
    if (!world.scenario().hasMechanics()) {
        listProspects(judge, mayMove ? world.movementOf(judge.unit) * world.grid().spanOfAStep() : 0, m_prospects);
        return;
    }
    std::vector<Stand> stands(spots().count);
    for (std::size_t spot = 0; spot < stands.size(); ++spot)
        stands[spot] = {spots().cell[spot], spots().score[spot]};
    tryDeeds(judge, stands, m_prospects);
}

// A move is tried only once it looks the best. Where several in a row turn out badly, the rest are taken to be alike.
Planner::Choice Planner::chooseWarily(const Battle& battle, const Judge& judge, std::vector<Choice>* all)
{
    constexpr int mostTries = 6;
    Passing sum{0, 0};
    for (int tries = 1; walksStepByStep(judge.world.arsenal()) && tries <= mostTries; ++tries) {
        const std::size_t spot = choose(judge, nullptr).spot;
        if (spot == 0 || spots().hasBeenTried(spot))
            break;
        const std::vector<Cell> path = battle.reach(judge.unit).pathTo(spots().cell[spot]);
        const Passing passing = tryMove(judge, path);
        m_survey.noteTheWay(judge, std::array{spot}, passing);
        if (std::optional<Prospect> precaution =
                passing.worth < 0 && !m_isInALapse ? tryPrecautions(judge, path, passing) : std::nullopt) {
            precaution->thenTo = spot;
            m_prospects.push_back(*precaution);
        }
        sum = {sum.worth + passing.worth, sum.chance + passing.chance};
        if (tries < mostTries)
            continue;
        std::vector<std::size_t> untried(spots().count - 1);
        std::iota(untried.begin(), untried.end(), 1);
        std::erase_if(untried, [&](std::size_t other) { return spots().hasBeenTried(other); });
        m_survey.noteTheWay(judge, untried, {std::min(0.0, sum.worth / tries), sum.chance / tries});
    }
    return choose(judge, all);
}

// A tie goes to the one that came first.
Planner::Choice Planner::choose(const Judge& judge, std::vector<Choice>* all)
{
    const double* scores = spots().score.data();
    const double* ifIdle = spots().ifIdle.data();
    std::pair<std::size_t, double> idlest{0, scores[0] + ifIdle[0]};
    std::pair<std::size_t, double> safest{0, scores[0]};
    for (std::size_t spot = 1; spot < spots().count; ++spot) {
        const double idle = scores[spot] + ifIdle[spot];
        idlest = {idle > idlest.second ? spot : idlest.first, greaterOf(idlest.second, idle)};
        safest = {scores[spot] > safest.second ? spot : safest.first, greaterOf(safest.second, scores[spot])};
    }
    for (std::size_t spot = 0; all != nullptr && spot < spots().count; ++spot)
        all->push_back({spot, nullptr, false, scores[spot] + ifIdle[spot]});
    Choice best{idlest.first, nullptr, false, idlest.second};
    for (const Prospect& prospect : m_prospects)
        weighDeed(judge, prospect, safest.first, best, all);
    return best;
}

// Its one stand if it has been tried, and otherwise the spots that it may be in range from.
inline std::span<const std::size_t> Planner::standsFor(const Judge& judge, const Prospect& prospect)
{
    if (prospect.stand)
        return {&*prospect.stand, 1};
    const World& world = judge.world;
    const Deed& deed = prospect.deed;
    const bool goesAlong = !deed.aim && deed.target == judge.unit;
    const int own =
        deed.ability ? world.arsenal()[*deed.ability].spec.maxRange : world.spec(judge.unit).weapon.maxRange;
    const int range = goesAlong || world.scenario().hasLargeUnits() ? std::numeric_limits<int>::max() : own;
    spots().measure(world.grid(), 1, {deed.aim.value_or(world.cellOf(deed.target))}, m_distances);
    if (m_stands.size() < spots().count)
        m_stands.resize(spots().count);
    // Which they are is as good as random, so each is written first and counted afterwards, without a branch.
    std::size_t count = 0;
    for (std::size_t spot = 0, all = spots().count; spot < all; ++spot) {
        m_stands[count] = spot;
        count += m_distances[spot] <= range ? 1U : 0U;
    }
    return {m_stands.data(), count};
}

void Planner::weighDeed(const Judge& judge, const Prospect& prospect, std::size_t safest, Choice& best,
                        std::vector<Choice>* all)
{
    const World& world = judge.world;
    const bool varies = variesByPlace(world, prospect);
    const double* scores = spots().score.data();
    const auto cannotWin = [&](std::size_t end, double worth) {
        return all == nullptr && scores[end] + worth <= best.score;
    };
    if (!varies && cannotWin(safest, prospect.total))
        return;
    const bool goesByTerrain = varies && variesOnlyByTerrain(world, world.scenario().unit(judge.unit).weapons.front());
    const auto kindOf = [&](std::size_t spot) {
        return kindOfSpot(judge, prospect.deed, spots().cell[spot], spots().terrain[spot], goesByTerrain);
    };
    FewValues<double> byKind;
    if (goesByTerrain && !prospect.deed.ability)
        byKind.recall(kindOf(0).value(), [&] { return prospect.total; });
    const auto totalOn = [&](std::size_t spot) {
        const auto total = [&] { return partsOf(judge, prospect, spots().cell[spot]).total(); };
        const std::optional<std::size_t> kind = kindOf(spot);
        return kind ? byKind.recall(*kind, total) : total();
    };
    for (const std::size_t spot : standsFor(judge, prospect)) {
        // Whoever can act from where it is goes on to the best tile afterwards.
        const bool movesAfter = spot == 0 && prospect.leavesAMove;
        const std::size_t end = prospect.thenTo.value_or(movesAfter ? safest : spot);
        if (!varies && cannotWin(end, prospect.total))
            continue;
        const double worth = (varies ? totalOn(spot) : prospect.total) * spots().passingTo(spot).chance;
        if (worth <= 0 || cannotWin(end, worth)
            || (!prospect.stand && !canDoFrom(world, judge.unit, prospect.deed, spots().cell[spot])))
            continue;
        const Choice choice{end, &prospect, spot != end, scores[end] + worth};
        best = choice.score > best.score ? choice : best;
        if (all != nullptr)
            list(choice, worth, movesAfter, *all);
    }
}

void Planner::list(const Choice& choice, double worth, bool movesAfter, std::vector<Choice>& all) const
{
    all.push_back(choice);
    if (!movesAfter || choice.prospect->thenTo)
        return;
    for (std::size_t spot = 0; spot < spots().count; ++spot)
        all.push_back({spot, choice.prospect, spot > 0, spots().score[spot] + worth});
}

Parts Planner::partsOf(const Judge& judge, const Prospect& prospect, Cell from)
{
    const Deed& deed = prospect.deed;
    if (prospect.stand)
        return prospect.parts;
    Parts parts = deed.ability ? prospect.parts : worthOfStrike(judge, deed.target, from);
    parts[Behavior::Mistake] = prospect.parts[Behavior::Mistake];
    if (coversItself(judge, deed, from))
        parts[prospect.behavior] += prospect.toItself;
    return parts;
}

Plan Planner::planOf(const Judge& judge, const Choice& choice) const
{
    Plan plan{spots().cell[choice.spot], {}, choice.actsFirst, m_survey.partsOf(choice.spot)};
    if (choice.prospect == nullptr) {
        plan.parts[Behavior::Advance] += spots().ifIdle[choice.spot];
        return plan;
    }
    plan.deed = choice.prospect->deed;
    plan.parts.add(partsOf(judge, *choice.prospect, choice.actsFirst ? spots().cell.front() : plan.cell),
                   choice.actsFirst ? 1 : spots().passingTo(choice.spot).chance);
    return plan;
}

void Planner::list(const Judge& judge, const Choice& best, std::vector<Choice>& all, std::vector<Plan>& plans) const
{
    std::ranges::sort(all, {}, [](const Choice& choice) {
        return std::tuple(-choice.score, choice.spot, choice.prospect, !choice.actsFirst);
    });
    all.insert(all.begin(), best);
    plans.clear();
    std::set<std::size_t> listed;
    std::set<std::tuple<std::optional<ActionId>, std::optional<WeaponId>, UnitId>> deeds;
    for (const Choice& choice : all) {
        const bool isNewDeed = choice.prospect != nullptr
            && deeds.emplace(choice.prospect->deed.ability, choice.prospect->deed.weapon, choice.prospect->deed.target)
                   .second;
        if (listed.insert(choice.spot).second || isNewDeed)
            plans.push_back(planOf(judge, choice));
    }
}

} // namespace sandtable
