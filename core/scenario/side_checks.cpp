#include "core/scenario/side_checks.h"

#include "core/base/spelling.h"
#include "core/base/strings.h"
#include "core/model/field_path.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

struct Side {
    std::string name;
    std::u32string letters;
    /// In the order of first mention.
    std::size_t place = 0;
    int units = 0;
};

bool isBuiltIn(const Side& side)
{
    return side.name == partySide || side.name == foesSide;
}

// "team1" and "team2", or "Band A" and "Band B", differ on purpose.
bool isOfASeries(const Side& one, const Side& other)
{
    const auto stemOf = [](std::string_view name) {
        const std::size_t lastWord = name.find_last_of(" -_");
        const bool isLettered = lastWord != std::string_view::npos && name.size() - lastWord <= 4;
        return bareLetters(name.substr(0, isLettered ? lastWord : name.find_last_not_of("0123456789") + 1));
    };
    return stemOf(one.name) == stemOf(other.name);
}

bool isSlipFor(const Side& written, const Side& meant)
{
    if (written.letters == meant.letters)
        return !meant.letters.empty();
    // Short names are easily near by chance, as "red" and "rat" are.
    const std::size_t longer = std::max(written.letters.size(), meant.letters.size());
    const std::size_t mostSlips = (longer >= 4 ? 1U : 0U) + (longer >= 9 ? 1U : 0U);
    const bool matters = meant.units > 0 || meant.name == partySide;
    return matters && longer - std::min(written.letters.size(), meant.letters.size()) <= mostSlips
        && editDistance(written.letters, meant.letters) <= mostSlips && !isOfASeries(written, meant);
}

// The likeliest to be spelt rightly first: the built-in ones, and then by their number of units.
std::vector<Side> sidesOf(const Encounter& encounter)
{
    std::vector<Side> sides;
    const auto sideNamed = [&](std::string_view name) -> Side& {
        const auto known = std::ranges::find(sides, name, &Side::name);
        return known != sides.end()
            ? *known
            : sides.emplace_back(Side{std::string(name), bareLetters(excerpt(name)), sides.size()});
    };
    sideNamed(partySide);
    sideNamed(foesSide);
    for (const UnitEntry& unit : encounter.units)
        if (const auto* name = std::get_if<std::string>(writtenValue(encounter, unit, "side")))
            ++sideNamed(*name).units;
    std::ranges::sort(sides, {},
                      [](const Side& side) { return std::tuple(!isBuiltIn(side), -side.units, side.place); });
    return sides;
}

} // namespace

Diagnostics misspeltSideWarnings(const Encounter& encounter)
{
    const std::vector<Side> sides = sidesOf(encounter);
    Diagnostics warnings;
    for (std::size_t index = 0; index < encounter.units.size(); ++index) {
        const auto* name = std::get_if<std::string>(writtenValue(encounter, encounter.units[index], "side"));
        if (name == nullptr)
            continue;
        const auto written = std::ranges::find(sides, *name, &Side::name);
        const auto meant =
            std::find_if(sides.begin(), written, [&](const Side& side) { return isSlipFor(*written, side); });
        if (meant == written)
            continue;
        const bool looksAlike =
            caseFolded(*name) == caseFolded(meant->name) && asciiLower(*name) != asciiLower(meant->name);
        warnings.push_back(
            warningAt(pathTo(Owner::ofUnit(index), "side"),
                      fmt::format("{} is a side of its own, which fights all others; did you mean {}?{}",
                                  inQuotes(*name), inQuotes(meant->name),
                                  looksAlike ? " They look alike, but are stored as different characters" : "")));
    }
    return warnings;
}

} // namespace sandtable
