#pragma once

#include "core/model/specs.h"

#include <array>
#include <optional>

namespace sandtable {

/// A place in a unit's flat array of stats. The user's own follow the built-in ones, in the order of their names;
/// an encounter and its rulebook may have 100 each. After those comes the maximum of each resource.
enum class Stat : std::uint8_t {
    Health,
    Speed,
    Movement,
    PhysicalPower,
    MagicPower,
    PhysicalEvade,
    MagicEvade,
    Courage,
    Attunement,
    TilesPerSecond,
    FirstOwn
};

/// As formulas and statuses call them, in the order of the Stat enumerators.
inline constexpr auto builtInStatNames =
    std::to_array<std::string_view>({"health", "speed", "movement", "physicalPower", "magicPower", "physicalEvade",
                                     "magicEvade", "courage", "attunement", "tilesPerSecond"});

std::vector<double> flatStatsOf(const UnitSpec& unit);
/// Brings the named members into line with `flatStats`.
void takeFlatStats(UnitSpec& unit);
std::optional<Stat> findStat(const ExtraStats& own, std::string_view name);

} // namespace sandtable
