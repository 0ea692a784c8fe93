#pragma once

#include "core/lab/findings/findings.h"
#include "core/lab/studies/sweep.h"
#include "core/lab/studies/tuning.h"
#include "core/wording/field_words.h"

namespace sandtable {

/// The chart and the table of any levels, with no note.
Section ladderSection(const Scenario& scenario, std::span<const SkillLevel> levels, Measure measure = Measure::Wins);
/// Adds a warning, if practised is clearly below tactician.
void addMisfiredPlan(Findings& findings, const Scenario& scenario, std::span<const SkillLevel> levels);
Findings findingsOf(const Scenario& scenario, std::span<const SkillLevel> levels, Measure measure = Measure::Wins);

// A chart's own labels are always in the designer's words.

/// The missions are the first and the second encounter.
Findings findingsOf(const Comparison& comparison, const std::array<Mission, 2>& missions, std::uint64_t run,
                    const std::optional<Divergence>& divergence, FieldNames names = FieldNames::Paths);
Findings findingsOf(const Scenario& scenario, const Sweep& sweep, FieldNames names = FieldNames::Paths);
Findings findingsOf(const Scenario& scenario, std::span<const Influence> ranking, FieldNames names = FieldNames::Paths);
Findings findingsOf(const Scenario& scenario, const Tuning& tuning, FieldNames names = FieldNames::Paths);
Findings findingsOf(std::span<const Checked> checked);
Findings findingsOf(std::span<const Impact> impacts, FieldNames names = FieldNames::Paths);

/// One or two sentences: whether the target or the brief was reached and, if not, why.
std::string verdictOf(const Scenario& scenario, const Tuning& tuning, FieldNames names);

} // namespace sandtable
