#include "core/players/tried_deeds.h"

#include "core/base/lists.h"
#include "core/players/appraisal.h"
#include "core/players/might.h"
#include "core/players/vantage.h"
#include "core/rules/actions/performance.h"

#include <numeric>

namespace sandtable {

namespace {

// How many stands are looked at for one deed, and how many are tried where the stand can change what it does.
constexpr std::size_t standsSeen = 5;
constexpr std::size_t standsTried = 4;
constexpr std::size_t mostAreaAims = 3;
constexpr std::size_t mostTargets = 8;
// Of what comes later in the turn after a blow. After any other deed it counts in full, so that those go first.
constexpr double ofWhatFollows = 0.9;
// Those whom a delayed ability is meant for may be gone by then.
constexpr double ofADelayedUse = 0.7;
// In points, for each tile by which a deed itself brings the unit nearer to the fight.
constexpr double perTileGained = 1;

bool paysFor(std::span<const int> stocks, const Costs& costs)
{
    return std::ranges::all_of(costs, [&](const Cost& cost) { return stocks[indexOf(cost.resource)] >= cost.amount; });
}

class DeedTrier {
public:
    DeedTrier(const Judge& judge, std::span<const Stand> stands)
        : m_judge(judge)
        , m_stands(stands)
        , m_byScore(stands.size() - 1)
    {
        std::iota(m_byScore.begin(), m_byScore.end(), 1);
        std::ranges::sort(m_byScore, {}, [&](std::size_t stand) { return std::pair(-stands[stand].score, stand); });
        for (const Stand& stand : stands)
            m_stride = std::max(m_stride, distanceTo(stand.cell));
    }

    void run(std::vector<Prospect>& prospects)
    {
        const std::vector<ActionId>& weapons = m_world.scenario().unit(m_unit).weapons;
        for (std::size_t place = 0; place < weapons.size(); ++place)
            if (mayWeigh(weapons[place]))
                for (const UnitId target : subjectsFor(weapons[place]))
                    tryFromBestStands(
                        weapons[place],
                        {target,
                         {},
                         {},
                         weapons.size() > 1 ? std::optional(static_cast<WeaponId>(place)) : std::nullopt});
        for (const ActionId ability : m_world.scenario().unit(m_unit).abilities)
            if (mayWeigh(ability) && !checkReady(m_world, m_unit, ability))
                for (const Deed& deed : deedsWith(ability))
                    tryFromBestStands(ability, deed);
        for (const Tried& tried : m_tried) {
            Prospect prospect = tried.prospect;
            if (prospect.total <= 0)
                continue;
            prospect.parts[prospect.behavior] += worthOfWhatFollows(tried);
            prospect.total = prospect.parts.total();
            prospects.push_back(prospect);
        }
    }

private:
    struct Tried {
        Prospect prospect;
        ActionId action;
        /// What the unit has left after it, at the least.
        std::vector<int> stocks;
    };

    int distanceTo(Cell cell) const { return m_world.grid().distance(m_stands.front().cell, cell); }

    bool mayWeigh(ActionId action) const
    {
        return m_judge.weights[behaviorFor(m_world.arsenal()[action])] > 0
            && !checkCosts(m_world, m_unit, m_world.arsenal()[action].costs);
    }

    // The nearest, if there are many.
    std::vector<UnitId> subjectsFor(ActionId id) const
    {
        const Action& action = m_world.arsenal()[id];
        const int slack = m_world.scenario().isRealTime() ? 3 : 0;
        std::vector<UnitId> subjects;
        for (const UnitId other : m_world.scenario().unitIds()) {
            if (!isKnownTo(m_judge, other)
                || m_world.distance(m_unit, other) > m_stride + action.spec.maxRange + action.spec.area + slack)
                continue;
            if (action.weapon ? m_world.isStanding(other)
                        && (m_world.sideOf(other) != m_world.sideOf(m_unit) || m_world.spec(other).isProp)
                              : !checkSubject(m_world, m_unit, id, other)
                        && (action.spec.effect == BasicEffect::Damage || !isSeenTo(m_world, m_unit, id, other)))
                subjects.push_back(other);
        }
        if (subjects.size() > mostTargets) {
            std::ranges::sort(subjects, {},
                              [&](UnitId other) { return std::pair(distanceTo(m_world.cellOf(other)), other); });
            subjects.resize(mostTargets);
        }
        return subjects;
    }

    std::vector<Deed> deedsWith(ActionId id) const
    {
        const Action& action = m_world.arsenal()[id];
        std::vector<Deed> deeds;
        if (!action.actsOnUnits()) {
            for (const Cell aim : placesFor(action))
                deeds.push_back({m_world.occupant(aim).value_or(m_unit), id, aim});
            deeds.push_back({m_unit, id});
        } else if (action.spec.shape == AreaShape::Circle && action.spec.area > 0 && action.spec.maxRange > 0) {
            deeds = blastsWith(id);
        } else if (action.spec.maxRange == 0) {
            deeds.push_back({m_unit, id});
        } else {
            for (const UnitId subject : subjectsFor(id))
                deeds.push_back({subject, id});
        }
        return deeds;
    }

    // For what is done to a tile: those of the nearest opponents, and the free one in range that is nearest to them.
    std::vector<Cell> placesFor(const Action& action) const
    {
        std::vector<Cell> places;
        for (const UnitId opponent : m_judge.opponents)
            places.push_back(m_world.cellOf(opponent));
        std::ranges::sort(places, {}, [&](Cell cell) { return std::pair(distanceTo(cell), cell); });
        places.resize(std::min(places.size(), mostAreaAims));
        std::vector<Cell> free =
            m_world.grid().openCellsAround(m_stands.front().cell, std::min(action.spec.maxRange, 12));
        std::erase_if(free, [&](Cell cell) {
            return !m_world.isFree(cell) || distanceTo(cell) > action.spec.maxRange
                || (action.spec.needsSight && !canSee(m_world, m_stands.front().cell, cell));
        });
        if (!free.empty() && !places.empty())
            places.push_back(
                std::ranges::min(free, {}, [&](Cell cell) { return m_world.grid().distance(cell, places.front()); }));
        return places;
    }

    int favourOf(const Action& action, UnitId subject) const
    {
        return action.affects != Affects::Everyone || m_world.sideOf(subject) != m_world.sideOf(m_unit)
                || m_world.spec(subject).isProp
            ? 1
            : -1;
    }

    // The aims that cover most, each with other units under it.
    std::vector<Deed> blastsWith(ActionId id) const
    {
        const Action& action = m_world.arsenal()[id];
        const std::vector<UnitId> subjects = subjectsFor(id);
        std::vector<Cell> aims;
        for (const UnitId subject : subjects)
            if (favourOf(action, subject) > 0)
                m_world.grid().forEachOpenCellAround(m_world.cellOf(subject), action.spec.area,
                                                     [&](Cell cell) { aims.push_back(cell); });
        // Of equal aims the first wins, so the nearest goes first.
        std::ranges::sort(aims, {}, [&](Cell cell) {
            return std::tuple(distanceTo(cell) > action.spec.maxRange, !m_world.occupant(cell), distanceTo(cell), cell);
        });
        aims.erase(std::ranges::unique(aims).begin(), aims.end());
        std::map<std::pair<int, unsigned>, Deed> byCover;
        for (const Cell aim : aims) {
            std::pair<int, unsigned> cover;
            Deed deed{m_unit, id, aim};
            for (std::size_t place = 0; place < subjects.size(); ++place) {
                if (!covers(m_world.grid(), {AreaShape::Circle, aim, aim, action.spec.area},
                            m_world.footprintOf(subjects[place])))
                    continue;
                cover = {cover.first - favourOf(action, subjects[place]), cover.second | 1U << place};
                deed.target =
                    deed.target == m_unit && favourOf(action, subjects[place]) > 0 ? subjects[place] : deed.target;
            }
            if (cover.second != 0 && !byCover.contains(cover)
                && (canDo(deed, 0)
                    || std::ranges::any_of(m_byScore, [&](std::size_t stand) { return canDo(deed, stand); })))
                byCover.emplace(cover, deed);
        }
        std::vector<Deed> deeds;
        for (auto next = byCover.begin(); next != byCover.end() && deeds.size() < mostAreaAims; ++next)
            deeds.push_back(next->second);
        return deeds;
    }

    Cast castOf(const Deed& deed, Cell from) const
    {
        return {m_unit, deed.ability.value(), from, deed.aim.value_or(aimAt(m_world, m_unit, from, deed.target))};
    }

    bool canDo(const Deed& deed, std::size_t stand) const
    {
        if (!deed.ability && m_world.scenario().isRealTime())
            return !checkAttackOrder(m_world, {m_unit, deed.target, deed.weapon});
        return canDoFrom(m_world, m_unit, deed, m_stands[stand].cell);
    }

    // A quick guess, only to choose which stands to try.
    double promiseOf(ActionId id, const Deed& deed, std::size_t stand) const
    {
        const Action& action = m_world.arsenal()[id];
        const Cell from = m_stands[stand].cell;
        double promise = m_stands[stand].score;
        if (action.hasArea()) {
            for (const UnitId subject : subjectsOf(m_world, castOf(deed, from)))
                promise += 10 * favourOf(action, subject);
        } else if (action.spec.effect == BasicEffect::Damage) {
            const Quote quote = quoteOf(m_world, {.self = m_unit, .other = deed.target, .action = id},
                                        {from, m_world.cellOf(deed.target)});
            promise += expectedDamage(*quote.odds, action.weapon ? quote.hits : 1) * pointsPerDamage(m_world);
        }
        return promise;
    }

    // The best stand of each kind that is not among these: a flank, a back or a height may be worth a worse tile.
    void addOtherVantages(const Deed& deed, std::vector<std::pair<double, std::size_t>>& ranked) const
    {
        const Vantage vantage(m_world, m_unit, deed.target);
        const auto likenessOf = [&](std::size_t stand) {
            return vantage.likenessOf({m_stands[stand].cell, m_world.cellOf(deed.target)});
        };
        std::vector<std::uint64_t> seen =
            collected(ranked, [&](const auto& entry) { return likenessOf(entry.second); });
        for (const std::size_t stand : ranked.size() < standsSeen ? std::span<const std::size_t>() : m_byScore) {
            if (const std::uint64_t likeness = likenessOf(stand);
                std::ranges::count(seen, likeness) == 0 && canDo(deed, stand)) {
                seen.push_back(likeness);
                ranked.emplace_back(0, stand);
            }
        }
    }

    void tryFromBestStands(ActionId id, const Deed& deed)
    {
        const Action& action = m_world.arsenal()[id];
        if (canDo(deed, 0))
            tryFrom(id, deed, 0);
        if (m_byScore.empty() || !canPayBoth(m_world, m_unit, m_world.arsenal().moveCosts, action.costs))
            return;
        const bool hangsOnPlace =
            action.hasArea() && (action.spec.shape != AreaShape::Circle || action.spec.maxRange == 0);
        const std::size_t seen = hangsOnPlace ? m_byScore.size() : (deed.target == m_unit ? 1 : standsSeen);
        std::vector<std::pair<double, std::size_t>> ranked;
        for (auto stand = m_byScore.begin(); stand != m_byScore.end() && ranked.size() < seen; ++stand)
            if (canDo(deed, *stand))
                ranked.emplace_back(0, *stand);
        if (m_world.scenario().isPositional() && !hangsOnPlace && deed.target != m_unit)
            addOtherVantages(deed, ranked);
        for (auto& [rank, stand] : ranked.size() > 1 ? std::span(ranked) : std::span<std::pair<double, std::size_t>>())
            rank = -promiseOf(id, deed, stand);
        std::ranges::sort(ranked);
        for (const auto& [rank, stand] :
             std::span(ranked).first(std::min(ranked.size(), action.movesUnits ? standsTried : 1)))
            tryFrom(id, deed, stand);
    }

    int leftOncePaid(ResourceId resource, const Action& action, bool alsoMoves) const
    {
        int left = stockInTurn(m_world, m_unit, resource);
        for (const auto costs :
             {std::span(action.costs), alsoMoves ? m_world.arsenal().moveCosts : std::span<const Cost>()})
            for (const Cost& cost : costs)
                if (cost.resource == resource)
                    left -= cost.takesAll ? left : cost.amount;
        return left;
    }

    // How much nearer the deed itself has brought the unit, and any actions that it has given.
    double worthOfTempo(const World& after, const Action& action, std::size_t stand) const
    {
        if (!m_partner || !after.isStanding(m_unit))
            return 0;
        const int range = m_world.scenario().unit(m_unit).longestRange;
        const auto gapFrom = [&](Cell cell) {
            return std::max(range,
                            m_world.grid().distance(m_world.footprintOf(m_unit, cell), after.footprintOf(*m_partner)));
        };
        const int gap = gapFrom(m_stands[stand].cell);
        double worth = perTileGained * m_judge.weights[Behavior::Advance] * (gap - gapFrom(after.cellOf(m_unit)));
        const auto gainOf = [&](ResourceId resource) {
            return std::max(0, after.resources(m_unit)[indexOf(resource)] - leftOncePaid(resource, action, stand > 0));
        };
        if (gap > range) {
            // Only what the moves that it had would not have covered.
            const int movement = m_world.movementOf(m_unit);
            const bool hadAMove = canPayBoth(m_world, m_unit, m_world.arsenal().moveCosts, {}, stand > 0 ? 2 : 1);
            const bool hasAMove = paysFor(after.resources(m_unit), m_world.arsenal().moveCosts);
            const double stride = hasAMove
                ? currentStat(after, m_unit, Stat::Movement) + (hadAMove ? gainOf(ResourceId::Move) * movement : 0)
                : 0;
            const double gained =
                std::min<double>(gap - range, stride) - std::min(gap - range, hadAMove ? movement : 0);
            return worth + ofWhatFollows * perTileGained * m_judge.weights[Behavior::Advance] * std::max(0.0, gained);
        }
        return worth + ofWhatFollows * gainOf(ResourceId::Action) * mightOf(m_world, m_unit) * pointsPerDamage(m_world);
    }

    void tryFrom(ActionId id, const Deed& deed, std::size_t stand)
    {
        const Action& action = m_world.arsenal()[id];
        const Cell from = m_stands[stand].cell;
        if (deed.ability && !isAccepted(castOf(deed, from)))
            return;
        const auto start = [&](World& trial, Events& events) {
            if (stand > 0) {
                trial.place(m_unit, from);
                trial.mutableState().turn.value().steps += distanceTo(from);
                pay(trial, m_unit, trial.arsenal().moveCosts, events);
            }
            turnToAct(trial, m_unit, deed.ability ? castOf(deed, from).aim : trial.cellOf(deed.target));
            pay(trial, m_unit, action.costs, events);
            perform(trial,
                    deed.ability ? performanceOf(trial, castOf(deed, from)) : attackBy(trial, m_unit, id, deed.target),
                    events);
        };
        Tried tried{{deed, behaviorFor(action), {}}, id, {}};
        const Behavior behavior = tried.prospect.behavior;
        const auto judge = [&](const World& after) {
            const std::span<const int> left = after.resources(m_unit);
            tried.stocks.resize(left.size(), std::numeric_limits<int>::max());
            std::ranges::transform(tried.stocks, left, tried.stocks.begin(),
                                   [](int one, int other) { return std::min(one, other); });
            Parts parts = worthOfChange(m_judge, behavior, after);
            parts[behavior] += worthOfTempo(after, action, stand);
            return parts;
        };
        if (!m_state)
            m_state = stateInTurnOf(m_world, m_unit);
        tried.prospect.parts.add(loreOf(m_world).sandbox->average(*m_state, start, judge),
                                 action.delay > 0 ? ofADelayedUse : 1);
        tried.prospect.parts[behavior] -= m_judge.weights[behavior] * costOfUsing(m_world, action);
        tried.prospect.total = tried.prospect.parts.total();
        tried.prospect.stand = stand;
        tried.prospect.leavesAMove = paysFor(tried.stocks, m_world.arsenal().moveCosts);
        m_tried.push_back(std::move(tried));
    }

    // What the gate would ask of the cast, beyond its cost and its aim.
    bool isAccepted(const Cast& cast) const
    {
        const Action& action = m_world.arsenal()[cast.ability];
        return !action.actsOnUnits() || !subjectsOf(m_world, cast).empty();
    }

    double worthOfWhatFollows(const Tried& first) const
    {
        const Action& done = m_world.arsenal()[first.action];
        double best = 0;
        for (const Tried& next : m_world.scenario().isRealTime() ? std::span<const Tried>() : m_tried) {
            const bool mayRepeat =
                done.spec.effect == BasicEffect::Damage && done.spec.cooldown == 0 && done.spec.uses != 1;
            if (next.prospect.stand == first.prospect.stand && (next.action != first.action || mayRepeat)
                && paysFor(first.stocks, m_world.arsenal()[next.action].costs))
                best = std::max(best, next.prospect.total);
        }
        return done.spec.effect == BasicEffect::Damage ? ofWhatFollows * best : best;
    }

    const Judge& m_judge;
    const World& m_world = m_judge.world;
    UnitId m_unit = m_judge.unit;
    std::optional<UnitId> m_partner = sparringPartnerOf(m_world, m_unit);
    std::span<const Stand> m_stands;
    /// All but the first, best first.
    std::vector<std::size_t> m_byScore;
    /// To the farthest stand.
    int m_stride = 0;
    std::optional<State> m_state;
    std::vector<Tried> m_tried;
};

} // namespace

void tryDeeds(const Judge& judge, std::span<const Stand> stands, std::vector<Prospect>& prospects)
{
    DeedTrier(judge, stands).run(prospects);
}

} // namespace sandtable
