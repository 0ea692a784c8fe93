#include "core/players/planner.h"

#include "core/base/lists.h"
#include "core/rules/actions/abilities.h"
#include "core/rules/actions/strikes.h"
#include "core/rules/actions/walking.h"

#include <algorithm>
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

// A tie goes to the one that came first.
template <typename Scored>
void keepHigherScoring(Scored& best, const Scored& other)
{
    if (other.score > best.score)
        best = other;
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
        m_spots = m_survey.spots();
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
                      best.spot > 0 && !best.actsFirst ? std::optional(m_spots[best.spot].cell) : std::nullopt,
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
        decision.behavior = std::ranges::max(Parts::behaviors(), {}, [&](Behavior part) {
            return std::pair(judge.weights[part] > 0 || (part == Behavior::Guard && there[part] != here[part]),
                             there[part] - here[part]);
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
        m_survey.noteTheWay(judge, spot, passing);
        if (std::optional<Prospect> precaution =
                passing.worth < 0 && !m_isInALapse ? tryPrecautions(judge, path, passing) : std::nullopt) {
            precaution->thenTo = spot;
            m_prospects.push_back(*precaution);
        }
        sum = {sum.worth + passing.worth, sum.chance + passing.chance};
        for (std::size_t other = 1; tries == mostTries && other < m_spots.size(); ++other)
            if (!m_spots[other].onTheWay)
                m_survey.noteTheWay(judge, other, {std::min(0.0, sum.worth / tries), sum.chance / tries});
    }
    return choose(judge, all);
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
        && covers(judge.world.grid(), areaOf(judge.world, {judge.unit, *deed.ability, from, *deed.aim}),
                  judge.world.footprintOf(judge.unit, from)))
        parts[prospect.behavior] += prospect.toItself;
    return parts;
}

Plan Planner::planOf(const Judge& judge, const Choice& choice) const
{
    Plan plan{m_spots[choice.spot].cell, {}, choice.actsFirst, m_survey.partsOf(judge, choice.spot)};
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
