#include "core/editing/own_copies.h"

#include <utility>

namespace sandtable {
namespace {

// What the encounter has already, it has in place of the rulebook's.
void copyChangedEntries(const Entries& changed, const Entries& shared, Entries& own)
{
    for (const auto& [name, settings] : changed)
        if (const auto before = shared.find(name); before == shared.end() || before->second != settings)
            own.emplace(name, settings);
}

void copyChangedRules(const FieldValues& changed, const FieldValues& shared, FieldValues& own)
{
    for (const auto& [key, value] : changed) {
        if (const auto before = shared.find(key);
            !key.starts_with("rules.") || (before != shared.end() && before->second == value))
            continue;
        // Of a table, such as the user's own stats, the encounter overrides only the entries that it has.
        Value& kept = own.emplace(key, value).first->second;
        if (auto* table = std::get_if<NamedValues>(&kept);
            table != nullptr && std::holds_alternative<NamedValues>(value))
            table->insert(std::get<NamedValues>(value).begin(), std::get<NamedValues>(value).end());
    }
}

} // namespace

void keepRulebookChangesLocal(Encounter& encounter, const Rulebook& shared)
{
    if (!encounter.rulebook)
        return;
    const Rulebook changed = std::exchange(*encounter.rulebook, shared);
    copyChangedRules(changed.settings.values, shared.settings.values, encounter.settings.values);
    copyChangedEntries(changed.unitTypes, shared.unitTypes, encounter.unitTypes);
    for (std::size_t catalog = 0; catalog < catalogCount; ++catalog)
        copyChangedEntries(changed.catalogs[catalog], shared.catalogs[catalog], encounter.catalogs[catalog]);
}

} // namespace sandtable
