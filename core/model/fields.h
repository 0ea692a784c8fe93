#pragma once

#include "core/model/ability_specs.h"
#include "core/model/plot_specs.h"
#include "core/model/specs.h"
#include "core/model/value.h"

#include <functional>
#include <span>

namespace sandtable {

/// A field's description, bound to its member of a spec.
template <typename Spec>
struct Field : FieldInfo {
    std::function<Value(const Spec&)> get;
    /// Takes only a value that isAllowed.
    std::function<void(Spec&, const Value&)> set;
};

/// In the order of files.
std::span<const Field<UnitSpec>> unitFields();
std::span<const Field<EncounterSpec>> encounterFields();
std::span<const Field<TerrainSpec>> terrainFields();
std::span<const Field<ZoneSpec>> zoneFields();
std::span<const Field<ObjectiveSpec>> objectiveFields();
std::span<const Field<WaveSpec>> waveFields();
std::span<const Field<KnownAttackSpec>> knownAttackFields();
std::span<const Field<AbilitySpec>> abilityFields();
std::span<const Field<StatusSpec>> statusFields();
std::span<const Field<TraitSpec>> traitFields();
std::span<const Field<ResourceSpec>> resourceFields();

/// The shapes of the lists of parts.
const RecordShape& effectShape();
const RecordShape& modifierShape();
const RecordShape& triggerShape();
const RecordShape& weaponShape();
/// Of a list that holds only names.
const RecordShape& nameShape();

/// What an ability's effect, amount and status stand for.
Records shortWayAsEffects(const AbilitySpec& ability);

/// Each leaves out the values that validation would refuse.
EffectSpec effectOf(const Record& part);
ModifierSpec modifierOf(const Record& part);
TriggerSpec triggerOf(const Record& part);
Weapon weaponOf(const Record& part);

/// The unit field for one of the user's own stats. It lasts as long as the program.
const FieldInfo& extraStatField(std::string_view name);
/// `armour` for `stats.armour`; empty for any key that is not a stat of the user's.
std::string_view extraStatNameIn(std::string_view key);

template <typename Spec>
const Field<Spec>* findField(std::span<const Field<Spec>> fields, std::string_view key)
{
    for (const Field<Spec>& field : fields)
        if (field.key == key)
            return &field;
    return nullptr;
}

/// Writes the values into the spec, leaving out those that validation would refuse.
template <typename Spec>
void applyValues(std::span<const Field<Spec>> fields, const FieldValues& values, Spec& spec)
{
    for (const auto& [key, value] : values)
        if (const Field<Spec>* field = findField(fields, key); field != nullptr && isAllowed(*field, value))
            field->set(spec, value);
}

} // namespace sandtable
