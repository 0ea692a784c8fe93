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
        field.choices = enumeratorNames<Member>();
        field.get = [](const Spec& spec) { return nameOf((spec.*....*Path)); };
        field.set = [](Spec& spec, const Value& value) {
            const std::vector<std::string>& names = enumeratorNames<Member>();
            (spec.*....*Path) =
                static_cast<Member>(std::ranges::find(names, std::get<std::string>(value)) - names.begin());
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

/// The member of a spec that holds a nested struct.
template <typename Part>
inline constexpr auto holderOf = nullptr;
// clang-format off
template <> inline constexpr auto holderOf<Stats> = &UnitSpec::stats;
template <> inline constexpr auto holderOf<Weapon> = &UnitSpec::weapon;
template <> inline constexpr auto holderOf<Pace> = &UnitSpec::pace;
template <> inline constexpr auto holderOf<Senses> = &UnitSpec::senses;
template <> inline constexpr auto holderOf<StorySpec> = &UnitSpec::story;
template <> inline constexpr auto holderOf<TiledLink> = &EncounterSpec::tiled;
template <> inline constexpr auto holderOf<Expectations> = &EncounterSpec::expected;
template <> inline constexpr auto holderOf<Rules> = &EncounterSpec::rules;
template <> inline constexpr auto holderOf<Formulas> = &Rules::formulas;
template <> inline constexpr auto holderOf<KnockRule> = &Rules::knockEarly;
// clang-format on

template <typename Part, typename Member>
Part ownerOfMember(Member Part::*);

/// A heading in the forms, and the clock that alone reads what is under it.
struct FieldGroup {
    std::string_view name;
    UsedBy usedBy = UsedBy::Both;
};

template <auto Member, auto... Inner>
auto field(FieldGroup group, FieldInfo info)
{
    using Part = decltype(ownerOfMember(Member));
    if constexpr (std::is_member_pointer_v<decltype(holderOf<Part>)>) {
        return field<holderOf<Part>, Member, Inner...>(group, std::move(info));
    } else {
        info.group = group.name;
        info.usedBy = info.usedBy == UsedBy::Both ? group.usedBy : info.usedBy;
        return bind<Part, Member, Inner...>(std::move(info));
    }
}

} // namespace sandtable
