#pragma once

#include <string>

namespace sandtable {

/// A percentage as a number with that many decimals, or with as many more as keep it from reading as 0 or 100 when it
/// is not exactly so. Past six, it is "<0.000001" or ">99.999999".
std::string percentFigure(double percent, int decimals);
/// "62.5%" for 0.625.
std::string percentText(double share, int decimals = 1);

} // namespace sandtable
