#include "widgets/forms/field_order.h"

#include "core/model/variant_fields.h"

#include <map>

namespace sandtable {
namespace {

// Any other group follows these, in the order of files.
std::vector<std::string_view> leadingGroups(bool isOfRules, bool isRealTime)
{
    if (isOfRules)
        return {"Encounter", "Stats and formulas", isRealTime ? "Real time" : "Turns", "Strikes", "Expected results"};
    if (isRealTime)
        return {"Stats", "Unit", "Weapon", "Real time", "Hostility and sight", "At the start"};
    return {"Stats", "Unit", "Weapon", "At the start"};
}

} // namespace

std::vector<const FieldInfo*> fieldsInFormOrder(const Encounter& encounter, const Owner& owner)
{
    std::vector<const FieldInfo*> fields = fieldsOf(encounter, owner);
    if (owner.kind == Owner::Kind::Entry)
        return fields;
    // They have a page of their own in the lab.
    std::erase_if(fields, [](const FieldInfo* field) { return field->key == variantsKey || field->isBookkeeping; });
    const std::vector<std::string_view> leading =
        leadingGroups(owner.kind == Owner::Kind::Encounter, resolve(encounter).rules.clock == ClockKind::RealTime);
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
