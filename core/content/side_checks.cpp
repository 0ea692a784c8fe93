#include "core/content/side_checks.h"

#include "core/base/strings.h"
#include "core/content/field_path.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string looseSpelling(std::string_view side)
{
    std::string loose = asciiLower(side);
    std::erase_if(loose, [](char letter) { return std::string_view(" \t.,;").find(letter) != std::string_view::npos; });
    return loose;
}

} // namespace

Diagnostics misspeltSideWarnings(const Encounter& encounter)
{
    std::map<std::string, std::string, std::less<>> firstSpellings;
    for (const std::string_view side : {partySide, foesSide})
        firstSpellings.emplace(side, side);
    Diagnostics warnings;
    for (std::size_t index = 0; index < encounter.units.size(); ++index) {
        const auto* side = std::get_if<std::string>(writtenValue(encounter, encounter.units[index], "side"));
        if (side == nullptr)
            continue;
        const std::string& first = firstSpellings.try_emplace(looseSpelling(*side), *side).first->second;
        if (first != *side)
            warnings.push_back(
                warningAt(pathTo(Owner::ofUnit(index), "side"),
                          fmt::format("{} is a side of its own, which fights all others; did you mean {}?",
                                      inQuotes(*side), inQuotes(first))));
    }
    return warnings;
}

} // namespace sandtable
