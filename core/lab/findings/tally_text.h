#pragma once

#include "core/lab/batches/batch.h"

#include <string>

namespace sandtable {

/// What `batch` prints.
std::string toText(const Scenario& scenario, const Tally& tally, std::uint64_t seed);

/// The ends of the interval as percentages. Rounding never closes it up at 0 or 100.
std::pair<std::string, std::string> shownInterval(const Rate& rate);
/// "62.0% (59.0-65.0)", or "100.0% (every battle the same)".
std::string toText(const Rate& rate);
/// "The party ends with 1.2 fallen and 45% of its health, on average."; empty if that is not known.
std::string priceSentence(const Tally& tally);

} // namespace sandtable
