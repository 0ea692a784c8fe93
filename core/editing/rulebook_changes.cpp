#include "core/editing/rulebook_changes.h"

#include "core/editing/entry_edits.h"
#include "core/editing/unit_edits.h"

#include <algorithm>

namespace sandtable {
namespace {

std::vector<std::string> namesOnlyIn(const Entries& one, const Entries& other)
{
    std::vector<std::string> names;
    for (const auto& [name, entry] : one)
        if (!other.contains(name))
            names.push_back(name);
    return names;
}

std::optional<Renaming> renamingAmong(const Entries& before, const Entries& after, Owner like)
{
    const std::vector<std::string> gone = namesOnlyIn(before, after);
    const std::vector<std::string> come = namesOnlyIn(after, before);
    if (gone.size() != 1 || come.size() != 1 || before.at(gone.front()) != after.at(come.front()))
        return std::nullopt;
    like.name = gone.front();
    return Renaming{std::move(like), come.front()};
}

template <typename Item>
using ByName = std::map<std::string, Item, std::less<>>;

template <typename Item>
const Item* itemNamed(const ByName<Item>& items, const std::string& name)
{
    const auto item = items.find(name);
    return item != items.end() ? &item->second : nullptr;
}

template <typename Item>
bool areAlike(const Item* one, const Item* other)
{
    return one == nullptr || other == nullptr ? one == other : *one == *other;
}

// Whole items, and only those that `onto` still has as they were.
template <typename Item>
void carryUntouched(const ByName<Item>& before, const ByName<Item>& after, ByName<Item>& onto)
{
    for (const auto& [name, item] : before)
        if (!after.contains(name) && areAlike(itemNamed(onto, name), &item))
            onto.erase(name);
    for (const auto& [name, item] : after)
        if (areAlike(itemNamed(onto, name), itemNamed(before, name)))
            onto[name] = item;
}

void carryChanges(const Settings& before, const Settings& after, Settings& onto)
{
    carryUntouched(before.values, after.values, onto.values);
    if (onto.unknownKeys == before.unknownKeys)
        onto.unknownKeys = after.unknownKeys;
}

void carryChanges(const Entries& before, const Entries& after, Entries& onto)
{
    if (const std::optional<Renaming> renaming = renamingAmong(before, after, {});
        renaming && onto.contains(renaming->from.name) && !onto.contains(renaming->to)) {
        auto entry = onto.extract(renaming->from.name);
        entry.key() = renaming->to;
        onto.insert(std::move(entry));
    }
    carryUntouched(before, after, onto);
    for (auto& [name, entry] : onto)
        if (before.contains(name) && after.contains(name))
            carryChanges(before.at(name), after.at(name), entry);
}

} // namespace

void carryChanges(const Rulebook& before, const Rulebook& after, Rulebook& onto)
{
    carryChanges(before.settings, after.settings, onto.settings);
    carryChanges(before.unitTypes, after.unitTypes, onto.unitTypes);
    for (std::size_t index = 0; index < catalogCount; ++index)
        carryChanges(before.catalogs[index], after.catalogs[index], onto.catalogs[index]);
}

std::optional<Renaming> renamingBetween(const Rulebook& before, const Rulebook& after)
{
    std::optional<Renaming> found = renamingAmong(before.unitTypes, after.unitTypes, Owner::ofType({}, true));
    for (std::size_t index = 0; index < catalogCount && !found; ++index)
        found = renamingAmong(before.catalogs[index], after.catalogs[index],
                              Owner::ofEntry(static_cast<Catalog>(index), {}, true));
    return found;
}

void followRenaming(Encounter& encounter, const Renaming& renaming)
{
    Owner own = renaming.from;
    own.inRulebook = false;
    // An encounter that has its own of that name never meant the rulebook's.
    if (!encounter.rulebook || exists(encounter, own))
        return;
    const Rulebook renamed = *encounter.rulebook;
    Entries& entries = entriesOf(encounter, renaming.from);
    if (auto entry = entries.extract(renaming.to)) {
        entry.key() = renaming.from.name;
        entries.insert(std::move(entry));
        if (renaming.from.kind == Owner::Kind::UnitType)
            renameType(encounter, renaming.from.name, renaming.to);
        else
            renameEntry(encounter, renaming.from, renaming.to);
    }
    encounter.rulebook = renamed;
}

std::vector<Owner> usesOfType(const Encounter& encounter, const std::string& type)
{
    const std::optional<Owner> written = findType(encounter, type);
    // Renaming knows every place in which a type can be named, so the uses are what it changes.
    Encounter renamed = encounter;
    if (written)
        renameEntry(renamed, *written, type + '\n');
    std::vector<Owner> uses = allOwners(encounter);
    std::erase_if(uses, [&](const Owner& owner) {
        if (owner.kind == Owner::Kind::Unit && encounter.units[owner.unitIndex].type == type)
            return false;
        return !exists(renamed, owner) || settingsOf(renamed, owner) == settingsOf(encounter, owner);
    });
    return uses;
}

} // namespace sandtable
