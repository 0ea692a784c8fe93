#include "core/players/options.h"

#include "core/rules/knock/reserves.h"

namespace sandtable {
namespace {

class OptionList {
public:
    OptionList(const Battle& battle, UnitId unit, std::size_t most)
        : m_battle(battle)
        , m_unit(unit)
        , m_most(most)
    {
    }

    void add(const Decision& decision)
    {
        const auto isAlike = [&](Decision other) {
            other.behavior = decision.behavior;
            return other == decision;
        };
        if (m_options.size() < m_most && std::ranges::none_of(m_options, isAlike))
            m_options.push_back(decision);
    }

    void addOrder(Behavior behavior, const Command& order)
    {
        if (!m_battle.check(order))
            add({behavior, {}, {}, order});
    }

    void addPlan(const Plan& plan)
    {
        const World& world = m_battle.world();
        Decision decision{Behavior::Advance, {}, {}};
        if (plan.cell != world.cellOf(m_unit) && !plan.actsFirst)
            decision.moveTo = plan.cell;
        if (plan.deed && plan.deed->ability) {
            decision.behavior = behaviorFor(world.arsenal()[*plan.deed->ability]);
            decision.order = plan.deed->orderFor(m_unit, world.grid());
        } else if (plan.deed) {
            decision = {Behavior::Attack, decision.moveTo, plan.deed->target, {}, plan.deed->weapon};
        } else if (!decision.moveTo) {
            decision = {};
        }
        add(decision);
    }

    // The best plan for each of a few deeds.
    void addDeeds(std::span<const Plan> plans, std::size_t count)
    {
        std::vector<Deed> deeds;
        for (const Plan& plan : plans) {
            if (plan.deed && deeds.size() < count && std::ranges::count(deeds, *plan.deed) == 0) {
                deeds.push_back(*plan.deed);
                addPlan(plan);
            }
        }
    }

    void addCardPlays()
    {
        const World& world = m_battle.world();
        if (world.scenario().reserves().empty())
            return;
        addOrder(Behavior::KnockEarly, Knock{m_unit});
        if (const std::vector<UnitId> cards = faceDownOf(world, world.sideOf(m_unit)); !cards.empty())
            addOrder(Behavior::FlipReserve, Flip{m_unit, cards.front()});
    }

    // Two could pass a turn to and fro for ever. So only the unit whose turn it would be hands it on, and never to one
    // whose plan would hand it back.
    void addHandOvers(std::span<const Role> roles)
    {
        const World& world = m_battle.world();
        if (world.rules().turnOrder != TurnOrder::Sides || turns::nextToAct(world).unit != m_unit)
            return;
        const std::size_t most = m_options.size() + 2;
        const int order = roleOf(world, m_unit, roles)[Habit::Order];
        for (const UnitId ally : world.scenario().unitIds())
            if (m_options.size() < most && roleOf(world, ally, roles)[Habit::Order] <= order)
                addOrder(Behavior::DefaultBehavior, Activate{ally});
    }

    std::vector<Decision> take() { return std::move(m_options); }

private:
    const Battle& m_battle;
    UnitId m_unit;
    std::size_t m_most;
    std::vector<Decision> m_options;
};

Role tempered(Role role, bool isBold)
{
    role.posts = {};
    role.opening = {};
    for (const auto& [habit, bold, wary] : {std::tuple(Habit::Advance, 1, -2),
                                            {Habit::Caution, -2, 2},
                                            {Habit::Company, -1, 1},
                                            {Habit::Reach, 0, 3},
                                            {Habit::Retreat, 0, 0}})
        role.levels[indexOf(habit)] = static_cast<std::int8_t>(isBold ? bold : wary);
    return role;
}

} // namespace

std::vector<Decision> optionsFor(const Battle& battle, UnitId unit, Ai& ai, std::size_t most)
{
    const World& world = battle.world();
    const Decision planned = ai.choose(battle, unit);
    const turns::Allowance left = turns::allowanceOf(world, unit);
    if ((!left.move && !left.action) || world.state().conversation || planned.behavior == Behavior::Converse
        || world.unit(unit).mind.alert != Alert::Chasing
        || (planned.order && std::holds_alternative<Activate>(*planned.order)))
        return {planned};
    OptionList list(battle, unit, most);
    list.add(planned);
    list.addCardPlays();
    Explanation explanation;
    ai.weighAs(battle, unit, roleOf(world, unit, ai.roles()), explanation);
    const std::vector<Plan> plans = std::move(explanation.plans);
    list.addDeeds(plans, 3);
    for (const bool isBold : {false, true}) {
        ai.weighAs(battle, unit, tempered(roleOf(world, unit, ai.roles()), isBold), explanation);
        if (!explanation.plans.empty())
            list.addPlan(explanation.plans.front());
    }
    if (!planned.target && !planned.order) {
        list.addOrder(Behavior::DefaultBehavior, Delay{unit});
        list.add({});
    }
    list.addHandOvers(ai.roles());
    for (const Plan& plan : std::span(plans).first(std::min(plans.size(), most / 2)))
        list.addPlan(plan);
    return list.take();
}

} // namespace sandtable
