#pragma once

#include "core/model/brief.h"

#include <string>

namespace sandtable {

/// For a heading or an axis: "Party wins", "Length".
std::string titleOf(Measure measure);
/// "%", " turns"; nothing for a count of units.
std::string_view unitAfter(Measure measure, bool isRealTime);
/// "62.5", "1.25", "8.4".
std::string valueFigure(Measure measure, double value);
/// A limit or a target, with no more digits than it needs: "40%", "8 rounds".
std::string boundText(Measure measure, double bound, bool isRealTime);
/// "62.5%", "1.25", "8.4 rounds", "31.0 s".
std::string valueText(Measure measure, double value, bool isRealTime);
/// "careless wins at least 40%", "it lasts 8 to 12 rounds".
std::string toText(const Criterion& criterion, bool isRealTime);
/// "careless wins 31.5%, below the expected 40%". There is no value where no battle was decided.
std::string missText(const Criterion& criterion, std::optional<double> value, bool isRealTime);

} // namespace sandtable
