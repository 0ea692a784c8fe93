#include "core/editing/sharing.h"

#include "core/editing/entry_edits.h"
#include "core/model/parts.h"

#include <algorithm>
#include <cctype>

namespace sandtable {
namespace {

// As the last part of a name, such as other.has.undead.
bool formulaEndsANameWith(const std::string& formula, const std::string& name)
{
    const std::string ending = '.' + name;
    for (std::size_t at = formula.find(ending); at != std::string::npos; at = formula.find(ending, at + 1))
        if (const char next = formula[at + ending.size()];
            next != '_' && std::isalnum(static_cast<unsigned char>(next)) == 0)
            return true;
    return false;
}

bool valueNames(const std::string& key, const FieldInfo& field, const Value& value, const Owner& named)
{
    const bool isType = named.kind == Owner::Kind::UnitType;
    const Refers sort = isType ? Refers::UnitType : infoOf(named.catalog).namedAs;
    if (field.isFormula || key.ends_with("statFormulas"))
        return !isType && formulaEndsANameWith(toText(value), named.name);
    if (sort == Refers::Nothing
        || (field.refers != sort && (field.refers != Refers::Action || sort != Refers::Ability)))
        return false;
    if (const auto* table = std::get_if<NamedValues>(&value))
        return table->contains(named.name);
    if (const auto* list = std::get_if<Records>(&value))
        return std::ranges::count(list->rows, named.name, &Record::name) > 0;
    return value == Value(named.name);
}

bool ownerNames(const Encounter& encounter, const Owner& owner, const Owner& named)
{
    bool isNamed = false;
    for (auto [key, value] : settingsOf(encounter, owner).values)
        if (const FieldInfo* outer = fieldOf(encounter, owner, key))
            forEachValue(key, *outer, value, [&](const std::string& inner, const FieldInfo& field, Value& held) {
                isNamed = isNamed || valueNames(inner, field, held, named);
            });
    return isNamed;
}

bool isOnlyInTheEncounter(const Encounter& encounter, Owner owner)
{
    const bool canBeShared =
        owner.kind == Owner::Kind::UnitType || (owner.kind == Owner::Kind::Entry && infoOf(owner.catalog).isShared);
    owner.inRulebook = true;
    return canBeShared && !exists(encounter, owner);
}

} // namespace

std::vector<Owner> shareWithWhatItNames(Encounter& encounter, const Owner& owner)
{
    std::vector<Owner> moved{transferEntry(encounter, owner)};
    for (std::size_t next = 0; next < moved.size(); ++next)
        for (const Owner& other : allOwners(encounter))
            if (isOnlyInTheEncounter(encounter, other) && ownerNames(encounter, moved[next], other))
                moved.push_back(transferEntry(encounter, other));
    moved.erase(moved.begin());
    return moved;
}

} // namespace sandtable
