#pragma once

#include "core/files/text/json.h"
#include "core/play/report.h"

// A battle's report and its events as JSON, both ways.
namespace sandtable {

OutJson toJsonValue(const Scenario& scenario, const Event& event);
OutJson toJsonValue(const Scenario& scenario, const BattleReport& report);
/// Errors have paths that begin with `path`.
Result<BattleReport> reportFromJson(const Scenario& scenario, const Json& json, const std::string& path);

} // namespace sandtable
