#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sandtable {

/// A unit's place in list order.
enum class UnitId : std::uint16_t { };
/// A side's place in order of first appearance.
enum class SideId : std::uint16_t { };
/// Places in an arsenal's lists. Its actions are the abilities, in the order of their names, and then the weapons.
enum class ActionId : std::uint32_t { };
enum class StatusId : std::uint16_t { };
enum class TraitId : std::uint16_t { };
enum class TriggerId : std::uint16_t { };
enum class FormulaId : std::uint32_t { };
enum class ResourceId : std::uint8_t { Move, Action, FirstOwn };
/// A place among one unit's weapons.
enum class WeaponId : std::uint16_t { };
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
