#pragma once

#include "core/model/brief.h"

#include <string>

namespace sandtable {

/// For a heading or an axis: "Party wins", "Length".
std::string titleOf(Measure measure);
/// "62.5%", "1.25", "8.4 rounds", "31.0 s".
std::string valueText(Measure measure, double value, bool isRealTime);
/// "careless wins at least 40%", "lasts 8 to 12 rounds".
std::string toText(const Criterion& criterion, bool isRealTime);

} // namespace sandtable
