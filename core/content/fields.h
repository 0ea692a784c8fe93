#pragma once

#include "core/content/specs.h"
#include "core/content/value.h"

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
