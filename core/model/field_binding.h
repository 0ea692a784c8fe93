#pragma once

#include "core/base/ids.h"
#include "core/model/fields.h"
#include "core/model/limits.h"

#include <algorithm>

// Private to the files that list fields.

namespace sandtable {

inline constexpr double longestName = 200;
inline constexpr double longestRange = 2 * limits::mapSide;

// Binds a description to the member that a chain of member pointers leads to.
template <typename Spec, auto... Path>
Field<Spec> bind(FieldInfo info)
{
    using Member = std::remove_cvref_t<decltype((std::declval<Spec&>().*....*Path))>;
    Field<Spec> field{std::move(info), {}, {}};
    if constexpr (std::is_enum_v<Member>) {
        field.kind = FieldKind::Choice;
        field.get = [names = field.choices](const Spec& spec) { return names[indexOf((spec.*....*Path))]; };
        field.set = [names = field.choices](Spec& spec, const Value& value) {
            const auto chosen = std::ranges::find(names, std::get<std::string>(value));
            (spec.*....*Path) = static_cast<Member>(chosen - names.begin());
        };
    } else {
        using Stored = std::conditional_t<std::is_same_v<Member, int>, std::int64_t, Member>;
        if constexpr (std::is_same_v<Member, int>)
            field.kind = FieldKind::Whole;
        else if constexpr (std::is_same_v<Member, double>)
            field.kind = FieldKind::Number;
        else if constexpr (std::is_same_v<Member, Tile>)
            field.kind = FieldKind::Position;
        else if constexpr (std::is_same_v<Member, bool>)
            field.kind = FieldKind::Flag;
        else if constexpr (std::is_same_v<Member, std::vector<Tile>>)
            field.kind = FieldKind::Route;
        else if constexpr (std::is_same_v<Member, std::vector<int>>)
            field.kind = FieldKind::List;
        else if constexpr (std::is_same_v<Member, NamedValues>)
            field.kind = FieldKind::Table;
        field.get = [](const Spec& spec) { return Value(Stored{(spec.*....*Path)}); };
        field.set = [](Spec& spec, const Value& value) {
            (spec.*....*Path) = static_cast<Member>(std::get<Stored>(value));
        };
    }
    field.initial = field.get(Spec{});
    return field;
}

} // namespace sandtable
