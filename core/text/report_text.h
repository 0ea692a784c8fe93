#pragma once

#include "core/run/inspection.h"
#include "core/run/report.h"
#include "core/text/forecast_text.h"

#include <string>

// The readable output of the command line and the console.
namespace sandtable {

std::string titleOf(const Scenario& scenario);

// Each ends in a newline.
std::string toText(const World& world, const Inspection& inspection);
std::string toText(const Scenario& scenario, const BattleReport& report);

} // namespace sandtable
