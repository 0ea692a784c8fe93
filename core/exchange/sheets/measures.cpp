#include "core/exchange/sheets/measures.h"

#include "core/base/strings.h"

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

struct Measure {
    /// As FieldInfo has it; empty for those that no field can take.
    std::string_view fieldUnit;
    double scale;
    /// With a space on both sides of each.
    std::string_view spellings;
};

constexpr std::array measures{
    Measure{"ms", 1, " ms msec msecs millis millisecond milliseconds "},
    Measure{"ms", 1000, " s sec secs second seconds "},
    Measure{"%", 1, " % pct percent "},
    Measure{"x", 1, " x \u00D7 times "},
    Measure{"x", 0.01, " % pct percent "},
    Measure{"tiles", 1, " tile tiles square squares sq cell cells hex hexes spaces steps "},
    Measure{"tiles/s", 1, " tiles/s tiles/sec tiles/second tps "},
    Measure{"degrees", 1, " \u00B0 deg degree degrees "},
    Measure{"", 0,
            " ft feet foot m meters metres yd yards in inches cm km px pixels m/s ft/s px/s mins minutes h "
            "hours frames ticks turn turns round rounds rad radians k kg lb lbs "}};

bool spells(const Measure& measure, std::string_view word)
{
    std::string plain = asciiLower(trimmed(word));
    if (plain.starts_with("in "))
        plain.erase(0, 3);
    if (plain.ends_with('.'))
        plain.pop_back();
    return !plain.empty() && plain.find(' ') == std::string::npos
        && measure.spellings.find(' ' + plain + ' ') != std::string_view::npos;
}

} // namespace

std::optional<double> scaleTo(const FieldInfo& field, std::string_view unit)
{
    if (field.unit.empty())
        return std::nullopt;
    const auto found = std::ranges::find_if(
        measures, [&](const Measure& measure) { return measure.fieldUnit == field.unit && spells(measure, unit); });
    if (found != measures.end())
        return found->scale;
    return unit == field.unit ? std::optional(1.0) : std::nullopt;
}

bool isUnit(std::string_view word)
{
    return std::ranges::any_of(measures, [&](const Measure& measure) { return spells(measure, word); });
}

} // namespace sandtable
