#pragma once

#include "core/base/ids.h"
#include "core/model/fields.h"
#include "core/model/limits.h"
#include "core/model/records.h"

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
    } else if constexpr (std::is_same_v<Member, std::vector<Record>>) {
        field.kind = FieldKind::Records;
        field.get = [shape = field.shape](const Spec& spec) { return Records{shape, (spec.*....*Path)}; };
        field.set = [](Spec& spec, const Value& value) { (spec.*....*Path) = std::get<Records>(value).rows; };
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
template <> inline constexpr auto holderOf<Mobility> = &UnitSpec::mobility;
template <> inline constexpr auto holderOf<BoardRules> = &Rules::board;
template <> inline constexpr auto holderOf<Senses> = &UnitSpec::senses;
template <> inline constexpr auto holderOf<StorySpec> = &UnitSpec::story;
template <> inline constexpr auto holderOf<TiledLink> = &EncounterSpec::tiled;
template <> inline constexpr auto holderOf<SheetLink> = &EncounterSpec::sheet;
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
    int version = 1;
    bool isMechanic = false;
};

/// The same heading, for fields that came with traits.
constexpr FieldGroup withTraits(FieldGroup group)
{
    return {group.name, group.usedBy, 2, true};
}

/// The same heading, for fields that release 0.1 lacks and that need no traits.
constexpr FieldGroup inVersion2(FieldGroup group)
{
    return {group.name, group.usedBy, 2};
}

inline FieldInfo under(FieldGroup group, FieldInfo info)
{
    info.group = group.name;
    info.usedBy = info.usedBy == UsedBy::Both ? group.usedBy : info.usedBy;
    info.version = group.version;
    info.isMechanic = group.isMechanic;
    return info;
}

inline constexpr double longestFormula = 2000;

/// For any field of that sort: its limits, and the shape of its records.
FieldInfo asFormula(FieldInfo info);
FieldInfo asName(Refers refers, FieldInfo info);
FieldInfo asNames(Refers refers, FieldInfo info);
FieldInfo asParts(const RecordShape& shape, FieldInfo info);
FieldInfo costsField(std::string_view key, std::string_view help);
FieldInfo numbersField();

/// Those of `unitFields` that are its one weapon's, and so the members of any other.
std::span<const Field<UnitSpec>> weaponFields();

/// Those of `unitFields` and `encounterFields` that are about position.
std::vector<Field<UnitSpec>> mobilityFields();
std::vector<Field<EncounterSpec>> boardFields();
std::span<const Field<EncounterSpec>> linkFields();

/// Adds the fields of a BorneSpec, for a trait, a status or a terrain.
template <typename Spec>
std::vector<Field<Spec>> withBorneFields(std::vector<Field<Spec>> fields)
{
    constexpr FieldGroup group = withTraits({"For its bearer"});
    // clang-format off
    fields.insert(fields.end(), {
        bind<Spec, &BorneSpec::modifiers>(under(group, asParts(modifierShape(), {.key = "modifiers", .label = "Modifiers",
            .help = "Each changes a stat, or a figure of a strike, while its condition holds."}))),
        bind<Spec, &BorneSpec::triggers>(under(group, asParts(triggerShape(), {.key = "triggers", .label = "Triggers",
            .help = "Each has its effects when something happens."}))),
        bind<Spec, &BorneSpec::traits>(under(group, asNames(Refers::Trait, {.key = "traits", .label = "Traits",
            .help = "Its bearer has these too."}))),
        bind<Spec, &BorneSpec::numbers>(under(group, numbersField())),
    });
    // clang-format on
    return fields;
}

template <auto Member, auto... Inner>
auto field(FieldGroup group, FieldInfo info)
{
    using Part = decltype(ownerOfMember(Member));
    if constexpr (std::is_member_pointer_v<decltype(holderOf<Part>)>) {
        return field<holderOf<Part>, Member, Inner...>(group, std::move(info));
    } else {
        return bind<Part, Member, Inner...>(under(group, std::move(info)));
    }
}

} // namespace sandtable
