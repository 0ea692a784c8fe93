#pragma once

#include "core/lab/findings/findings.h"
#include "core/lab/studies/sweep.h"
#include "core/lab/studies/tuning.h"

namespace sandtable {

/// The chart and the table of any levels, with no note.
Section ladderSection(const Scenario& scenario, std::span<const SkillLevel> levels);
/// Adds a warning, if practised is clearly below tactician.
void addMisfiredPlan(Findings& findings, const Scenario& scenario, std::span<const SkillLevel> levels);
Findings findingsOf(const Scenario& scenario, std::span<const SkillLevel> levels);
/// The names are those of the first and the second encounter.
Findings findingsOf(const Comparison& comparison, const std::array<Mission, 2>& missions, std::uint64_t run,
                    const std::optional<Divergence>& divergence);
Findings findingsOf(const Scenario& scenario, const Sweep& sweep);
Findings findingsOf(const Scenario& scenario, std::span<const Influence> ranking);
Findings findingsOf(const Scenario& scenario, const Tuning& tuning);
Findings findingsOf(std::span<const Checked> checked);
Findings findingsOf(std::span<const Impact> impacts);

/// One or two sentences: whether the target was reached and, if not, why.
std::string verdictOf(const Tuning& tuning);

} // namespace sandtable
