#pragma once

#include "core/balance/batch.h"
#include "core/run/inspection.h"
#include "core/run/report.h"
#include "core/text/forecast_text.h"

#include <string>

// The readable output of the command line and the console. Each ends in a newline.
namespace sandtable {

std::string toText(const World& world, const Inspection& inspection);
std::string toText(const Scenario& scenario, const BattleReport& report);
std::string toText(const Scenario& scenario, const Tally& tally, std::uint64_t seed);

/// The ends of the interval as percentages. Rounding never closes it up at 0 or 100.
std::pair<std::string, std::string> shownInterval(const Rate& rate);
/// "62.0% (59.0-65.0)".
std::string toText(const Rate& rate);
} // namespace sandtable
