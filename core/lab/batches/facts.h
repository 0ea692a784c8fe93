#pragma once

#include "core/lab/batches/chronicle.h"

#include <optional>

// Between ids and the numbers that a Fact holds.
namespace sandtable {

template <typename Id>
constexpr std::uint32_t numberOf(Id id)
{
    return static_cast<std::uint32_t>(id);
}

template <typename Id>
constexpr std::uint32_t numberOf(std::optional<Id> id)
{
    return id ? numberOf(*id) : Fact::nobody;
}

template <typename Id>
constexpr std::optional<Id> idIn(std::uint32_t number)
{
    return number == Fact::nobody ? std::nullopt : std::optional(static_cast<Id>(number));
}

constexpr Means meansOf(ActionId action)
{
    return {Means::Kind::Action, numberOf(action)};
}

constexpr Means meansOf(TriggerId trigger)
{
    return {Means::Kind::Trigger, numberOf(trigger)};
}

constexpr Means meansOf(StatusId status)
{
    return {Means::Kind::Status, numberOf(status)};
}

constexpr Means meansOf(TraitId terrain)
{
    return {Means::Kind::Terrain, numberOf(terrain)};
}

constexpr Fact useOf(std::optional<UnitId> user, Means means)
{
    return {.topic = Topic::Use, .subject = numberOf(user), .means = means};
}

} // namespace sandtable
