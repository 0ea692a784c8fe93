#include "core/model/encounter.h"

#include "core/formula/formula.h"
#include "core/model/fields.h"
#include "core/model/formula_names.h"

#include <algorithm>

namespace sandtable {

const Settings* typeOf(const Encounter& encounter, const UnitEntry& unit)
{
    for (const Entries* types : {&encounter.unitTypes, encounter.rulebook ? &encounter.rulebook->unitTypes : nullptr})
        if (types != nullptr && !unit.type.empty())
            if (const auto type = types->find(unit.type); type != types->end())
                return &type->second;
    return nullptr;
}

ExtraStats extraStatsOf(const Encounter& encounter)
{
    ExtraStats stats;
    for (const Settings* source : {encounter.rulebook ? &encounter.rulebook->settings : nullptr, &encounter.settings}) {
        if (source == nullptr || !source->values.contains("rules.stats"))
            continue;
        for (const auto& [name, initial] : std::get<NamedValues>(source->values.at("rules.stats")))
            if (const double* number = std::get_if<double>(&initial);
                number != nullptr && isPlainName(name) && !isBuiltInStat(name))
                stats[name] = *number;
    }
    return stats;
}

std::optional<std::size_t> findUnit(const Encounter& encounter, std::string_view id)
{
    const auto unit = std::ranges::find(encounter.units, id, &UnitEntry::id);
    if (unit == encounter.units.end())
        return std::nullopt;
    return static_cast<std::size_t>(unit - encounter.units.begin());
}

std::vector<Settings*> allUnitSettings(Encounter& encounter)
{
    std::vector<Settings*> all;
    all.reserve(encounter.unitTypes.size() + encounter.units.size());
    for (auto& [name, type] : encounter.unitTypes)
        all.push_back(&type);
    for (UnitEntry& unit : encounter.units)
        all.push_back(&unit.settings);
    return all;
}

const Value* writtenValue(const Encounter& encounter, const UnitEntry& unit, std::string_view key)
{
    for (const Settings* source : {&unit.settings, typeOf(encounter, unit)}) {
        if (source == nullptr)
            continue;
        if (const auto written = source->values.find(key); written != source->values.end())
            return &written->second;
    }
    return nullptr;
}

UnitSpec defaultUnit(std::string_view side)
{
    UnitSpec spec;
    if (side == partySide)
        spec.pace = partyPace;
    return spec;
}

bool dependsOnSide(std::string_view key)
{
    static const UnitSpec party = defaultUnit(partySide);
    static const UnitSpec foe = defaultUnit(foesSide);
    const Field<UnitSpec>* field = findField(unitFields(), key);
    return field != nullptr && field->get(party) != field->get(foe);
}

UnitSpec resolve(const Encounter& encounter, const UnitEntry& unit)
{
    const auto* side = std::get_if<std::string>(writtenValue(encounter, unit, "side"));
    UnitSpec spec = defaultUnit(side != nullptr ? *side : "");
    spec.id = unit.id;
    spec.type = unit.type;
    if (const Settings* type = typeOf(encounter, unit))
        applyValues(unitFields(), type->values, spec);
    applyValues(unitFields(), unit.settings.values, spec);
    spec.extraStats = extraStatsOf(encounter);
    for (auto& [name, amount] : spec.extraStats)
        if (const double* written = std::get_if<double>(writtenValue(encounter, unit, "stats." + name)))
            amount = *written;
    spec.flatStats = flatStatsOf(spec);
    if (spec.name.empty())
        spec.name = unit.id;
    return spec;
}

EncounterSpec resolve(const Encounter& encounter)
{
    EncounterSpec spec;
    if (encounter.rulebook) {
        EncounterSpec shared;
        applyValues(encounterFields(), encounter.rulebook->settings.values, shared);
        spec.rules = shared.rules;
    }
    applyValues(encounterFields(), encounter.settings.values, spec);
    spec.rules.stats.clear();
    for (const auto& [name, initial] : extraStatsOf(encounter))
        spec.rules.stats.emplace(name, initial);
    return spec;
}

} // namespace sandtable
