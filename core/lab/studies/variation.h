#pragma once

#include "core/model/owner.h"
#include "core/scenario/scenario.h"

namespace sandtable {

/// `PATH=VALUE`, as `--set` takes them.
using Assignments = std::vector<std::string>;

/// A number in an encounter, and the range over which a study turns it.
struct Dial {
    std::string path;
    double from = 0;
    double to = 0;
    double step = 1;
    /// What the encounter has now.
    double current = 0;
    bool isWhole = true;
    bool isInRulebook = false;

    /// How many steps fit between the ends.
    std::size_t steps() const;
    double valueAt(std::size_t steps) const;
    std::string assign(double value) const;
};

/// One value for each dial.
Assignments assignmentsOf(std::span<const Dial> dials, std::span<const double> values);

/// With a range round its present value, within the field's limits, and a step that gives about ten points.
Result<Dial> dialFor(const Encounter& encounter, std::string_view path);
/// Reads `PATH=FROM:TO:STEP`. Without the step it is as fine as is worth tuning by.
Result<Dial> parseDial(const Encounter& encounter, std::string_view text);
/// The numbers that the author has written for the units, types, abilities and terrain in use, and the stats that every
/// unit has.
std::vector<std::string> pathsWorthVarying(const Encounter& encounter);
/// Like pathTo, but with a unit's id in place of its index.
std::string readablePath(const Encounter& encounter, const Owner& owner, std::string_view key);

/// Another encounter that shares the scenario's stories. The failure is its first error.
Result<ScenarioPtr> recompiled(const Scenario& scenario, Encounter changed);
Result<ScenarioPtr> varied(const Scenario& scenario, const Assignments& assignments);

} // namespace sandtable
