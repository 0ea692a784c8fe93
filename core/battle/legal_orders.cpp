#include "core/battle/legal_orders.h"

#include "core/base/lists.h"
#include "core/model/limits.h"
#include "core/rules/position.h"

#include <cmath>
#include <numeric>

namespace sandtable {
namespace {

// Tries what each member could be, given those before it. The gate has the last word, so these only save it work.
struct OrderLister {
    const Battle& battle;
    std::optional<UnitId> only = {};
    int walkRadius = 0;
    const World& world = battle.world();
    std::vector<Command> legal = {};

    template <typename Kind>
    std::vector<Tile> optionsFor([[maybe_unused]] const Kind& order, const Tile& /*member*/) const
    {
        const bool isInTurns = !world.scenario().isRealTime();
        if constexpr (std::is_same_v<Kind, Move>) {
            if (isInTurns)
                return collected(battle.reach(order.unit).destinations(),
                                 [&](Cell cell) { return world.grid().tileAt(cell); });
        }
        if constexpr (std::is_same_v<Kind, Face>)
            return collected(headingsFor(world, order.unit), [](const auto& heading) { return heading.second; });
        Tile least;
        Tile most{world.grid().width() - 1, world.grid().height() - 1};
        const auto narrowTo = [&](int range) {
            const Tile at = world.tileOf(order.unit);
            least = {std::max(0, at.x - range), std::max(0, at.y - range)};
            most = {std::min(most.x, at.x + range), std::min(most.y, at.y + range)};
        };
        if constexpr (std::is_same_v<Kind, UseAt>)
            narrowTo(world.scenario().arsenal()[order.ability].spec.maxRange
                     + (isInTurns ? (world.scenario().hasLargeUnits() ? 2 * limits::unitSize : 0)
                                  : static_cast<int>(std::ceil(world.spec(order.unit).pace.lunge))));
        else if (only && Order<Kind>)
            narrowTo(walkRadius);
        std::vector<Tile> tiles;
        for (int y = least.y; y <= most.y; ++y)
            for (int x = least.x; x <= most.x; ++x)
                tiles.push_back({x, y});
        return tiles;
    }

    template <typename Kind>
    std::span<const UnitId> optionsFor(const Kind& order, const UnitId& member) const
    {
        if (only && &member == &order.unit && !std::is_same_v<Kind, Activate>)
            return {&*only, 1};
        if (!Order<Kind> || &member != &order.unit || world.scenario().isRealTime())
            return world.scenario().unitIds();
        return world.state().turn ? std::span(&world.state().turn->unit, 1) : std::span<const UnitId>();
    }

    std::span<const ActionId> optionsFor(const auto& order, const ActionId& /*member*/) const
    {
        return world.scenario().unit(order.unit).abilities;
    }

    std::vector<std::optional<WeaponId>> optionsFor(const Attack& order,
                                                    const std::optional<WeaponId>& /*member*/) const
    {
        std::vector<std::optional<WeaponId>> weapons(world.scenario().unit(order.unit).weapons.size());
        for (std::size_t place = 0; weapons.size() > 1 && place < weapons.size(); ++place)
            weapons[place] = static_cast<WeaponId>(place);
        return weapons;
    }

    std::vector<int> optionsFor(const Choose& /*order*/, const int& /*member*/) const
    {
        const std::optional<Conversation>& open = world.state().conversation;
        std::vector<int> answers(open ? world.unit(open->listener).story->passage.choices.size() : 0);
        std::iota(answers.begin(), answers.end(), 1);
        return answers;
    }

    void fill(const auto& order)
    {
        if (!battle.check(order))
            legal.emplace_back(order);
    }

    void fill(const auto& order, auto& member, auto&... rest)
    {
        for (const auto option : optionsFor(order, member)) {
            member = option;
            fill(order, rest...);
        }
    }

    template <typename Kind>
    void operator()([[maybe_unused]] Kind order)
    {
        if constexpr (Kind::info.role != CommandRole::Intervention)
            std::apply([&](auto&... member) { this->fill(order, member...); }, order.members());
    }
};

std::vector<Command> listedBy(OrderLister lister)
{
    for (const Command& blank : oneOfEach(Command()))
        std::visit(lister, blank);
    return std::move(lister.legal);
}

} // namespace

std::vector<Command> legalOrders(const Battle& battle)
{
    return listedBy({battle});
}

std::vector<Command> legalOrdersOf(const Battle& battle, UnitId unit, int walkRadius)
{
    return listedBy({battle, unit, walkRadius});
}

} // namespace sandtable
