#pragma once

#include "core/base/diagnostic.h"
#include "core/lab/batches/batch.h"
#include "core/play/inspection.h"
#include "core/play/report.h"

#include <string>

// What `--json` prints: one value, ending in a newline.
namespace sandtable {

std::string toJson(const Diagnostics& diagnostics);
std::string toJson(const World& world, const Inspection& inspection);
std::string toJson(const World& world, const Foresight& seen);
std::string toJson(const Scenario& scenario, const BattleReport& report,
                   std::optional<std::size_t> differsAtStep = std::nullopt);

/// Every line on the path to the exchange, and the choices on offer after it.
std::string toJson(const Exchange& last);

} // namespace sandtable
