#include "core/editing/part_edits.h"

#include "core/model/fields.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {

std::string PartPlace::key() const
{
    return fmt::format("{}[{}]", list, row);
}

bool holdsParts(const FieldInfo& field)
{
    return field.shape != nullptr && field.shape->holdsParts;
}

bool liesWithin(std::string_view inner, std::string_view outer)
{
    return inner.starts_with(outer)
        && (inner.size() == outer.size() || inner[outer.size()] == '.' || inner[outer.size()] == '[');
}

Records& listAt(const FieldInfo& field, Value& whole, const PartPlace& place)
{
    return std::get<Records>(*findInner(field, whole, place.list).value().value);
}

void tidyParts(Records& parts)
{
    for (Record& part : parts.rows) {
        FieldValues kept;
        for (const FieldInfo* member : membersOf(*parts.shape, part)) {
            Value value = valueIn(part, *member);
            if (holdsParts(*member))
                tidyParts(std::get<Records>(value));
            if (value != member->initial)
                kept.emplace(member->key, std::move(value));
        }
        part.values = std::move(kept);
    }
}

void changeKind(const RecordShape& shape, Record& part, const std::string& name)
{
    part.name = name;
    if (const RecordKind* kind = kindOfPart(shape, part))
        part.values.insert(kind->usual.values.begin(), kind->usual.values.end());
}

void insertPart(Records& parts, std::size_t row, Record part)
{
    const std::string stem = part.name;
    for (int number = 2; parts.shape == &weaponShape() && std::ranges::count(parts.rows, part.name, &Record::name) > 0;
         ++number)
        part.name = stem + std::to_string(number);
    parts.rows.insert(parts.rows.begin() + static_cast<std::ptrdiff_t>(row), std::move(part));
}

} // namespace sandtable
