#pragma once

#include "core/lab/practice/review.h"
#include "core/lab/studies/plan_study.h"
#include "core/lab/studies/sweep.h"
#include "core/lab/studies/tuning.h"

namespace sandtable {

// What `--json` prints for each study: one value, ending in a newline. No timings, so equal inputs give equal bytes.

std::string toJson(const Scenario& scenario, const Tally& tally, std::uint64_t seed);
std::string toJson(const Scenario& scenario, std::span<const SkillLevel> levels, const Study& study);
std::string toJson(const Comparison& comparison, const std::optional<Divergence>& divergence, std::uint64_t seed);
std::string toJson(const Scenario& scenario, const Sweep& sweep, std::uint64_t seed);
std::string toJson(std::span<const Influence> ranking, const Study& study);
std::string toJson(const Scenario& scenario, const Tuning& tuning, const Study& study);
std::string toJson(std::span<const Checked> checked, std::uint64_t seed);
std::string toJson(std::span<const Impact> impacts, std::uint64_t seed);
/// `command` plays the run to watch, and may be empty.
std::string toJson(const PlanStudy& study, std::uint64_t seed, const std::string& command);
std::string toJson(const Timeline& timeline, const Review& review);

std::string runsCsvHeader();
std::string toCsv(const Scenario& scenario, std::span<const RunResult> runs);
/// With its header.
std::string toCsv(const Scenario& scenario, const Sweep& sweep);

} // namespace sandtable
