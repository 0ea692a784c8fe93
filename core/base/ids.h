#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sandtable {

/// A unit's place in list order.
enum class UnitId : std::uint16_t { };
/// A side's place in order of first appearance.
enum class SideId : std::uint16_t { };
/// A place in the encounter's abilities or statuses, which are in the order of their names.
enum class AbilityId : std::uint16_t { };
enum class StatusId : std::uint16_t { };
/// Battle time since the start.
enum class Tick : std::int64_t { };

template <typename Id>
    requires std::is_enum_v<Id>
constexpr std::size_t indexOf(Id id)
{
    return static_cast<std::size_t>(id);
}

constexpr std::int64_t countOf(Tick tick)
{
    return static_cast<std::int64_t>(tick);
}

} // namespace sandtable
