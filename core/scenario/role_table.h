#pragma once

#include "core/scenario/scenario.h"

// A role as a file keeps it: the table in a unit's `plan` field.
namespace sandtable {

struct HabitInfo {
    Habit habit;
    std::string_view key;
    int least;
    int most;
};

/// In the order of the Habit enumerators.
std::span<const HabitInfo> allHabits();

NamedValues tableOf(const Scenario& scenario, const Role& role);
/// An edit can outdate any part of a kept plan, so what makes no sense is left out, with a warning if wanted.
Role roleIn(const Scenario& scenario, UnitId unit, Diagnostics* warnings = nullptr);
/// By unit of `to`: as much of the other's roles as makes sense there, going by ids and tiles.
std::vector<Role> rolesCarriedOver(const Scenario& from, const Scenario& to);

/// Writes the roles that the scenario plays by into its encounter, in place of any kept before.
void keepPlan(Encounter& encounter, const Scenario& played);
/// An encounter that would be played as the scenario is, with its players and their plans.
Encounter encounterAsPlayed(const Scenario& played);

} // namespace sandtable
