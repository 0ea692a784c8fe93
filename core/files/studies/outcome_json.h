#pragma once

#include "core/files/text/json.h"
#include "core/lab/batches/batch.h"

// Private to files/.
namespace sandtable {

template <typename T>
OutJson orNull(const std::optional<T>& value)
{
    return value ? OutJson(*value) : OutJson();
}

OutJson rateJson(const Rate& rate);
/// Of a measure. All three members are null for one that no battle has.
OutJson meanJson(const std::optional<Rate>& mean);
void addLineup(OutJson& json, const Lineup& lineup);
/// As `--json` prints it.
std::string printed(const OutJson& json);

/// The outcome fields, which every study gives.
OutJson outcomeJson(const Scenario& scenario, const Tally& tally);
/// The same, after whatever the object already holds.
OutJson withTally(OutJson json, const Scenario& scenario, const Tally& tally);

} // namespace sandtable
