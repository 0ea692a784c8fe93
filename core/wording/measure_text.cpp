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

// "the party wins", "careless takes", "it lasts".
std::string claimOf(const Criterion& criterion)
{
    const MeasureWords& words = measureWords[indexOf(criterion.measure)];
    if (criterion.player)
        return fmt::format("{} {}", toText(AiSpec{*criterion.player}), words.verb);
    if (goodnessOf(criterion.measure) == 0)
        return criterion.measure == Measure::Draws ? "draws are" : "it lasts";
    return fmt::format("the party {}", words.verb);
}

} // namespace

std::string_view unitAfter(Measure measure, bool isRealTime)
{
    if (isShare(measure) || measure == Measure::Fallen)
        return isShare(measure) ? "%" : "";
    if (isRealTime)
        return " s";
    return measure == Measure::Length ? " turns" : " rounds";
}

std::string titleOf(Measure measure)
{
    return std::string(measureWords[indexOf(measure)].title);
}

std::string valueFigure(Measure measure, double value)
{
    if (isShare(measure))
        return percentFigure(100 * value, 1);
    return fmt::format("{:.{}f}", value, measure == Measure::Fallen ? 2 : 1);
}

std::string boundText(Measure measure, double bound, bool isRealTime)
{
    return fmt::format("{:g}{}", writtenScaleOf(measure) * bound, unitAfter(measure, isRealTime));
}

std::string valueText(Measure measure, double value, bool isRealTime)
{
    return valueFigure(measure, value) + std::string(unitAfter(measure, isRealTime));
}

std::string toText(const Criterion& criterion, bool isRealTime)
{
    const auto& [measure, player, least, most] = criterion;
    std::string range = boundText(measure, most.value_or(least.value_or(0)), isRealTime);
    if (least && most && least != most)
        range = fmt::format("{:g} to {}", writtenScaleOf(measure) * *least, range);
    else if (least != most)
        range = (least ? "at least " : "at most ") + range;
    return fmt::format("{} {}{}", claimOf(criterion), range, measureWords[indexOf(measure)].object);
}

std::string missText(const Criterion& criterion, std::optional<double> value, bool isRealTime)
{
    if (!value)
        return fmt::format("no battle was decided{}, so it has no length",
                           criterion.player ? " with " + toText(AiSpec{*criterion.player}) : "");
    const bool isBelow = criterion.excessOf(*value) < 0;
    return fmt::format(
        "{} {}{}, {} the expected {}", claimOf(criterion), valueText(criterion.measure, *value, isRealTime),
        measureWords[indexOf(criterion.measure)].object, isBelow ? "below" : "above",
        boundText(criterion.measure, (isBelow ? criterion.least : criterion.most).value_or(0), isRealTime));
}

} // namespace sandtable
