#pragma once

#include "core/base/diagnostic.h"
#include "core/files/battles/bookmarks.h"
#include "core/lab/batches/batch.h"
#include "core/play/expert.h"
#include "core/play/inspection.h"
#include "core/play/report.h"

#include <string>

// What `--json` prints: one value, ending in a newline.
namespace sandtable {

std::string toJson(const Diagnostics& diagnostics);
/// With an expert's options, the decision is the first of them.
std::string toJson(const World& world, const Inspection& inspection, std::span<const Option> options = {});
std::string toJson(const World& world, const Foresight& seen);
std::string toJson(const Scenario& scenario, const BattleReport& report);

/// What `run` and `replay` say of a battle besides its report.
struct BattleNotes {
    /// Empty where the party had no one profile, or a person or an agent played it.
    std::optional<AiProfile> player;
    /// Empty unless it reached the limit.
    std::string stall;
    std::optional<std::size_t> differsAtStep = {};
    Bookmarks bookmarks = {};
};
std::string toJson(const Scenario& scenario, const BattleReport& report, const BattleNotes& notes);

/// Every line on the path to the exchange, and the choices on offer after it.
std::string toJson(const Exchange& last);

} // namespace sandtable
