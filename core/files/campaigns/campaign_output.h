#pragma once

#include "core/lab/campaigns/campaign_count.h"

namespace sandtable {

/// What `campaign --json` prints.
std::string toJson(const Itinerary& itinerary, const Curve& headline, std::span<const Curve> players);

} // namespace sandtable
