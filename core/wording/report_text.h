#pragma once

#include "core/play/inspection.h"
#include "core/play/report.h"
#include "core/wording/forecast_text.h"

#include <string>

// The readable output of the command line and the console.
namespace sandtable {

std::string titleOf(const Scenario& scenario);

// Each ends in a newline.
std::string toText(const World& world, const Inspection& inspection);
std::string toText(const Scenario& scenario, const BattleReport& report);

} // namespace sandtable
