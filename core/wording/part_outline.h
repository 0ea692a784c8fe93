#pragma once

#include "core/editing/part_edits.h"
#include "core/model/owner.h"

namespace sandtable {

/// A part, or the end of a list.
struct PartLine {
    PartPlace place;
    /// The field or the member that is its list.
    const FieldInfo* list = nullptr;
    int depth = 0;
    /// When its list is carried out, such as "Otherwise"; empty where that goes without saying.
    std::string occasion = {};
    /// Empty at the end of a list.
    std::string sentence = {};

    bool isPart() const { return !sentence.empty(); }
};

/// Each part, followed by the lists within it. `numbers` are those of the field's owner.
std::vector<PartLine> outlineOf(const FieldInfo& field, const Value& parts, const NamedValues& numbers);
/// The last of them that a key within the field lies in, such as `[0].effects[1].amount`; null for none.
const PartLine* lineHolding(const std::vector<PartLine>& lines, std::string_view key);

NamedValues numbersOf(const Encounter& encounter, const Owner& owner);

} // namespace sandtable
