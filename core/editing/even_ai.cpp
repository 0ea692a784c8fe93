#include "core/editing/even_ai.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/owner.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

std::vector<UnitSpec> fightersAmong(const Encounter& encounter, const std::vector<UnitEntry>& units)
{
    std::vector<UnitSpec> specs = collected(units, [&](const UnitEntry& unit) { return resolve(encounter, unit); });
    std::erase_if(specs, [](const UnitSpec& spec) { return spec.isProp || spec.ai.profile == AiProfile::Idle; });
    return specs;
}

// The others weigh their plans as tactician does.
AiProfile plainKindOf(const UnitSpec& spec)
{
    const AiProfile profile = spec.ai.profile;
    return profile == AiProfile::Classic || profile == AiProfile::Careless ? profile : AiProfile::Tactician;
}

} // namespace

std::optional<AiProfile> usualAiOf(const Encounter& encounter)
{
    std::vector<UnitSpec> specs = fightersAmong(encounter, encounter.units);
    if (specs.empty())
        specs = fightersAmong(
            encounter, collected(typesIn(encounter), [](const Owner& type) { return UnitEntry{{}, type.name, {}}; }));
    if (specs.empty())
        return std::nullopt;
    return std::ranges::max({AiProfile::Tactician, AiProfile::Classic, AiProfile::Careless}, {},
                            [&](AiProfile profile) { return std::ranges::count(specs, profile, plainKindOf); });
}

std::string unevenAiText(const Encounter& encounter)
{
    std::map<std::string, std::set<std::string>> aisBySide;
    for (const UnitSpec& spec : fightersAmong(encounter, encounter.units))
        aisBySide[spec.side].insert(spec.ai.profile == AiProfile::OwnList ? "its own list" : toText(spec.ai));
    if (std::ranges::all_of(aisBySide, [&](const auto& side) { return side.second == aisBySide.begin()->second; }))
        return {};
    const auto sides = collected(aisBySide, [](const auto& side) {
        return fmt::format("{} has {}", excerpt(side.first), fmt::join(side.second, " and "));
    });
    return fmt::format("The sides do not have the same AI, which tilts the odds: {}", fmt::join(sides, "; "));
}

} // namespace sandtable
