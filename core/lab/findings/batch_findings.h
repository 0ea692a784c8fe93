#pragma once

#include "core/lab/findings/findings.h"

namespace sandtable {

/// Wins, losses and draws.
Section outcomeSection(const Scenario& scenario, const Tally& tally, std::uint64_t seed);
/// All the other counts, from how battles end to behaviours. The tally must have its details.
Findings detailSections(const Scenario& scenario, const Tally& tally);
/// A post-mortem without trials: the main findings, the outcomes and the details.
Findings countedFindings(const Scenario& scenario, const Tally& tally, std::uint64_t seed);
/// Empty unless some battles ran into the limit. It says why the first did, and has no full stop.
std::string stalemateWarning(const Scenario& scenario, const Tally& tally);

/// "Where units fall".
std::string_view titleOf(Heat kind);
/// By Cell. Without a side, of all. Only details that have a chronicle know the sides.
std::vector<std::uint64_t> heatCounts(const Details& details, Heat kind, std::optional<SideId> side = {});
/// From 0 for nothing to 1 for the most. A root keeps the lesser tiles visible.
double heatLevel(std::uint64_t count, std::uint64_t most);
/// By Cell.
std::vector<double> heatLevels(const Details& details, Heat kind, std::optional<SideId> side = {});
Link linkTo(const Scenario& scenario, Heat kind, Tile tile, std::optional<SideId> side = {});
/// "Victory for party after 31 turns, with 12 health left".
std::string describe(const Scenario& scenario, const RunResult& result);

} // namespace sandtable
