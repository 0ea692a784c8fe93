#include "core/wording/measure_text.h"

#include "core/base/ids.h"
#include "core/base/percent.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

struct MeasureWords {
    std::string_view title;
    /// What stands before and after a range.
    std::string_view verb;
    std::string_view object;
};

// In the order of the Measure enumerators.
constexpr std::array<MeasureWords, measureCount> measureWords{{{"Party wins", "wins", ""},
                                                               {"Flawless wins", "wins", " with nobody fallen"},
                                                               {"Fallen", "loses", " of its units"},
                                                               {"Health left", "keeps", " of its health"},
                                                               {"Length", "takes", ""},
                                                               {"Rounds", "takes", ""},
                                                               {"Draws", "draws", ""}}};

std::string_view unitAfter(Measure measure, bool isRealTime)
{
    if (measure == Measure::Length || measure == Measure::Rounds)
        return isRealTime ? " s" : (measure == Measure::Length ? " turns" : " rounds");
    return isShare(measure) ? "%" : "";
}

} // namespace

std::string titleOf(Measure measure)
{
    return std::string(measureWords[indexOf(measure)].title);
}

std::string valueText(Measure measure, double value, bool isRealTime)
{
    if (isShare(measure))
        return percentText(value);
    return fmt::format("{:.{}f}{}", value, measure == Measure::Fallen ? 2 : 1, unitAfter(measure, isRealTime));
}

std::string toText(const Criterion& criterion, bool isRealTime)
{
    const auto figure = [&](double value) {
        return fmt::format("{:g}", isShare(criterion.measure) ? 100 * value : value);
    };
    std::string range = "any";
    if (criterion.least && criterion.most)
        range = fmt::format("{} to {}", figure(*criterion.least), figure(*criterion.most));
    else if (criterion.least)
        range = "at least " + figure(*criterion.least);
    else if (criterion.most)
        range = "at most " + figure(*criterion.most);
    const MeasureWords& words = measureWords[indexOf(criterion.measure)];
    return fmt::format("{} {} {}{}{}", criterion.player ? toText(AiSpec{*criterion.player}) : "the party", words.verb,
                       range, unitAfter(criterion.measure, isRealTime), words.object);
}

} // namespace sandtable
