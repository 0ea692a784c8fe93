#include "core/editing/stand_in_types.h"

#include "core/base/strings.h"
#include "core/editing/even_ai.h"

namespace sandtable {
namespace {

FieldValues standInStats()
{
    return {{"stats.health", standInHealth}, {"weapon.power", standInPower}};
}

bool isStandIn(const Settings& type)
{
    FieldValues stats = type.values;
    const bool wasNamed = stats.erase("name") > 0;
    stats.erase("ai");
    return wasNamed && stats == standInStats() && type.unknownKeys.empty();
}

} // namespace

std::string nameToShow(std::string name)
{
    std::ranges::replace(name, '_', ' ');
    if (!name.empty() && name.front() >= 'a' && name.front() <= 'z')
        name.front() = static_cast<char>(name.front() - 'a' + 'A');
    return name;
}

std::string squashed(std::string_view name)
{
    std::string letters = asciiLower(name);
    std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
    return letters;
}

Settings standInType(const Encounter& encounter, const std::string& name)
{
    Settings type{standInStats(), {}};
    type.values.emplace("ai", valueOf(AiSpec{usualAiOf(encounter).value_or(AiProfile::Tactician)}));
    type.values.emplace("name", nameToShow(excerpt(name)));
    return type;
}

std::optional<std::string> findStandIn(const Encounter& encounter, std::string_view name)
{
    if (const auto exact = encounter.unitTypes.find(name); exact != encounter.unitTypes.end())
        return isStandIn(exact->second) ? std::optional(exact->first) : std::nullopt;
    const std::string wanted = squashed(name);
    for (const auto& [known, type] : encounter.unitTypes)
        if (type.values.size() <= 4 && squashed(known) == wanted && isStandIn(type))
            return known;
    return std::nullopt;
}

void followRealType(Encounter& encounter, const std::string& name, const Settings& type)
{
    for (UnitEntry& unit : encounter.units)
        if (unit.type == name && unit.settings.values.contains("mapObject"))
            std::erase_if(unit.settings.values, [&](const auto& own) {
                const auto types = type.values.find(own.first);
                return types != type.values.end() && *types == own;
            });
}

} // namespace sandtable
