#pragma once

#include "core/model/encounter.h"

// A map names unit types that it has no stats for. Each gets a stand-in, which gives way when the real one comes.
namespace sandtable {

inline constexpr std::int64_t standInHealth = 14;
inline constexpr std::int64_t standInPower = 5;

/// "Giant rat" for "giant_rat".
std::string nameToShow(std::string name);
/// The same for names that differ only in case, spaces, dashes and underscores.
std::string squashed(std::string_view name);

Settings standInType(const Encounter& encounter, const std::string& name);
/// The encounter's own stand-in for a type of that name or nearly so, if nobody has edited its stats.
std::optional<std::string> findStandIn(const Encounter& encounter, std::string_view name);
/// Once the real type has come: a map's units follow it in whatever it has as their objects do.
void followRealType(Encounter& encounter, const std::string& name, const Settings& type);

} // namespace sandtable
