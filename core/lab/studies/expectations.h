#pragma once

#include "core/lab/studies/assessment.h"
#include "core/lab/studies/comparison.h"

namespace sandtable {

/// An encounter with the name that a list shows for it.
struct Mission {
    std::string name;
    ScenarioPtr scenario;
};

struct Checked {
    Mission mission;
    /// With the study's own player.
    Tally tally;
    Assessment brief;
};

Result<std::vector<Checked>> checkMissions(std::span<const Mission> missions, const Study& study);

/// What another rulebook does to one encounter.
struct Impact {
    std::string name;
    /// Empty if the rulebook makes the encounter invalid, which is then its one miss.
    std::optional<Comparison> comparison;
    std::vector<std::string> misses;
};

Result<std::vector<Impact>> impactOf(const Rulebook& rulebook, std::span<const Mission> missions, const Study& study);

} // namespace sandtable
