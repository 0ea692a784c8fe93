#include "core/editing/field_edits.h"

#include "core/model/fields.h"

namespace sandtable {
namespace {

const Settings* typeOf(const Encounter& encounter, const Owner& owner)
{
    return owner.kind == Owner::Kind::Unit ? typeOf(encounter, encounter.units[owner.unitIndex]) : nullptr;
}

const Value* valueIn(const Settings* settings, std::string_view key)
{
    if (settings == nullptr)
        return nullptr;
    const auto found = settings->values.find(key);
    return found != settings->values.end() ? &found->second : nullptr;
}

bool mustBeWritten(const Encounter& encounter, const Owner& owner, std::string_view key)
{
    return owner.kind == Owner::Kind::Unit && (key == "side" || key == "at")
        && valueIn(typeOf(encounter, owner), key) == nullptr;
}

} // namespace

Value inheritedValue(const Encounter& encounter, const Owner& owner, std::string_view key)
{
    if (owner.kind == Owner::Kind::Encounter || owner.kind == Owner::Kind::Entry) {
        // The encounter's own stats are added to the rulebook's, and do not replace them.
        const bool inherits =
            encounter.rulebook && !owner.inRulebook && key.starts_with("rules.") && key != "rules.stats";
        const Value* shared = inherits ? valueIn(&encounter.rulebook->settings, key) : nullptr;
        return shared != nullptr ? *shared : fieldOf(encounter, owner, key)->initial;
    }
    const Value* ofType = valueIn(typeOf(encounter, owner), key);
    if (ofType != nullptr)
        return *ofType;
    if (const std::string_view stat = extraStatNameIn(key); !stat.empty())
        return extraStatsOf(encounter)[std::string(stat)];
    const std::string side = dependsOnSide(key) ? toText(shownValue(encounter, owner, "side")) : "";
    return findField(unitFields(), key)->get(defaultUnit(side));
}

Value shownValue(const Encounter& encounter, const Owner& owner, std::string_view key)
{
    const Value* own = valueIn(&settingsOf(encounter, owner), key);
    return own != nullptr ? *own : inheritedValue(encounter, owner, key);
}

bool canRevert(const Encounter& encounter, const Owner& owner, std::string_view key)
{
    const Value* own = valueIn(&settingsOf(encounter, owner), key);
    if (own == nullptr || mustBeWritten(encounter, owner, key))
        return false;
    // Over a type, even an equal value is an override: it would outlast a change to the type.
    return typeOf(encounter, owner) != nullptr || dependsOnSide(key) || *own != inheritedValue(encounter, owner, key);
}

void setField(Encounter& encounter, const Owner& owner, std::string_view key, const Value& value)
{
    FieldValues& values = settingsOf(encounter, owner).values;
    // A type's units may be on any side, so for them no one value is the default.
    const bool hasOneDefault = owner.kind != Owner::Kind::UnitType || !dependsOnSide(key);
    if (value == inheritedValue(encounter, owner, key) && hasOneDefault && !mustBeWritten(encounter, owner, key))
        values.erase(std::string(key));
    else
        values.insert_or_assign(std::string(key), value);
}

void revertField(Encounter& encounter, const Owner& owner, std::string_view key)
{
    if (canRevert(encounter, owner, key))
        settingsOf(encounter, owner).values.erase(std::string(key));
}

} // namespace sandtable
