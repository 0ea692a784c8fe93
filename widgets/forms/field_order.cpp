#include "widgets/forms/field_order.h"

#include <map>

namespace sandtable {
namespace {

// Any other group follows these, in the order of files.
constexpr auto leadingUnitGroups = std::to_array<std::string_view>({"Stats", "Unit", "Weapon", "At the start"});
constexpr auto leadingRuleGroups = std::to_array<std::string_view>(
    {"Encounter", "Stats and formulas", "Turns", "Strikes", "Expected results", "Moving", "Sight", "Cover", "Height"});

} // namespace

std::vector<const FieldInfo*> fieldsInFormOrder(const Encounter& encounter, const Owner& owner)
{
    std::vector<const FieldInfo*> fields = fieldsOf(encounter, owner);
    if (owner.kind == Owner::Kind::Entry)
        return fields;
    using Groups = std::span<const std::string_view>;
    const Groups leading = owner.kind == Owner::Kind::Encounter ? Groups(leadingRuleGroups) : Groups(leadingUnitGroups);
    // A multimap keeps equal ranks in the order given.
    std::multimap<std::pair<std::ptrdiff_t, bool>, const FieldInfo*> ranked;
    for (const FieldInfo* field : fields) {
        const bool leads = field->key == "stats.health" || !extraStatNameIn(field->key).empty();
        ranked.emplace(std::pair(std::ranges::find(leading, field->group) - leading.begin(), !leads), field);
    }
    fields.clear();
    for (const auto& [rank, field] : ranked)
        fields.push_back(field);
    return fields;
}

bool isGoalField(std::string_view key)
{
    return key == "rules.objective" || key == "rules.objectivesNeeded";
}

} // namespace sandtable
