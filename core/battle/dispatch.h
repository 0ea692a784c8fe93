#pragma once

#include "core/rules/actions/interventions.h"
#include "core/rules/conversation/conversation.h"
#include "core/rules/movement/deployment.h"

// Private to the clocks: the part of the gate that is the same under both. `ownRule` is given each command that the
// clock must have a rule for, so a missing rule stops the build.
namespace sandtable {

template <typename Kind>
concept ForAClock = Order<Kind> || Kind::info.role == CommandRole::Clock;
template <typename Kind, UsedBy Clock>
concept UsedUnder = (Kind::info.usedBy == UsedBy::Both || Kind::info.usedBy == Clock);

template <UsedBy Clock>
std::optional<Refusal> checkUnder(const World& world, const Command& command, const auto& ownRule)
{
    const auto isReal = [&]<typename Member>([[maybe_unused]] const Member& member) {
        if constexpr (std::is_same_v<Member, UnitId>)
            return indexOf(member) < world.state().units.size();
        else
            return true;
    };
    return std::visit(
        [&]<typename Kind>(const Kind& given) -> std::optional<Refusal> {
            if (!std::apply([&](const auto&... member) { return (isReal(member) && ...); }, given.members()))
                return Refusal::NoSuchUnit;
            if constexpr (requires { given.unit; })
                if (world.isAway(given.unit))
                    return Refusal::UnitAway;
            if constexpr (!UsedUnder<Kind, Clock>)
                return Refusal::WrongClock;
            else if constexpr (ForAClock<Kind>)
                return ownRule(given);
            else
                return sandtable::check(world, given);
        },
        command);
}

template <UsedBy Clock>
void carryOutUnder(World& world, const Command& command, Events& events, const auto& ownRule)
{
    std::visit(
        [&]<typename Kind>([[maybe_unused]] const Kind& given) {
            // Whoever does anything else has stopped talking.
            if constexpr (Order<Kind> || std::is_same_v<Kind, Place>)
                if (world.state().conversation)
                    breakOff(world, given.unit, events);
            if constexpr (!ForAClock<Kind>)
                sandtable::carryOut(world, given, events);
            else if constexpr (UsedUnder<Kind, Clock>)
                ownRule(given);
        },
        command);
}

} // namespace sandtable
