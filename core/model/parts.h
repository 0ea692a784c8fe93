#pragma once

#include "core/base/diagnostic.h"
#include "core/model/records.h"

#include <functional>

// Lists of parts: effects, modifiers, triggers and weapons. Their order counts, a name may repeat, and they nest. A
// file has `[{"do": "damage", "amount": 2}]`, and a sheet or `--set` has `damage(amount = 2)`. One value within is
// named by a key such as `triggers[0].effects[1].amount`.
namespace sandtable {

/// Null where the shape takes any name, or has none such.
const RecordKind* kindOfPart(const RecordShape& shape, const Record& part);
/// The members that a part of that name may have, in the shape's order.
std::vector<const FieldInfo*> membersOf(const RecordShape& shape, const Record& part);
/// The part's own, else the member's default.
const Value& valueIn(const Record& part, const FieldInfo& member);

std::optional<Value> parseParts(const RecordShape& shape, std::string_view text);
std::string partsText(const Records& parts);
/// The first name, member or value that is not allowed. Its path goes on from `key`.
std::optional<Diagnostic> faultInParts(const Records& parts, const std::string& key);

/// Shows a field's value and then, at any depth, each value that is written in its parts.
using ValueVisitor = std::function<void(const std::string& key, const FieldInfo& field, Value& value)>;
void forEachValue(const std::string& key, const FieldInfo& field, Value& value, const ValueVisitor& visit);

struct InnerValue {
    const FieldInfo* field = nullptr;
    Value* value = nullptr;
    /// An entry of the table that the value is; empty for the value itself.
    std::string entry = {};
};

/// Follows what comes after a field's own key, such as `[0].costs.mana`. A member on the way that is not written is
/// given its default.
Result<InnerValue> findInner(const FieldInfo& field, Value& value, std::string_view rest);

} // namespace sandtable
