#pragma once

#include "core/model/records.h"

namespace sandtable::test {

/// A list of records that no encounter has, with any names and with members that are not all numbers.
inline const FieldInfo& satchelField()
{
    static const RecordShape shape{
        .noun = "item",
        .name = {.key = "item", .label = "Item"},
        .members =
            {{.key = "count",
              .label = "Count",
              .unit = "x",
              .min = 1,
              .max = 9,
              .kind = FieldKind::Whole,
              .initial = std::int64_t{1}},
             {.key = "slot", .label = "Slot", .choices = {"bag", "belt"}, .kind = FieldKind::Choice, .initial = "bag"},
             {.key = "worn", .label = "Worn", .kind = FieldKind::Flag, .initial = false}},
        .example = "potion x2 belt"};
    static const FieldInfo field{
        .key = "satchel", .max = 60, .kind = FieldKind::Records, .initial = Records{&shape, {}}, .shape = &shape};
    return field;
}

} // namespace sandtable::test
