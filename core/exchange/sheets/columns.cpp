#include "core/exchange/sheets/columns.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/formula/formula.h"
#include "core/model/formula_names.h"
#include "core/model/owner.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

using Kind = ColumnUse::Kind;

constexpr std::array<std::pair<Kind, std::string_view>, 5> useWords{{{Kind::TypeName, "type"},
                                                                     {Kind::Damage, "damage"},
                                                                     {Kind::Keep, "keep"},
                                                                     {Kind::Skip, "skip"},
                                                                     {Kind::OtherKeys, otherKeysHeading}}};

bool isTaken(const ColumnUses& uses, const ColumnUse& use)
{
    return std::ranges::any_of(uses, [&](const ColumnUse& other) { return clash(use, other); });
}

std::optional<std::size_t> findColumn(const Sheet& sheet, std::string_view name)
{
    const auto first = [&](const auto& isIt) -> std::optional<std::size_t> {
        for (std::size_t column = 0; column < sheet.headings.size(); ++column)
            if (isIt(column))
                return column;
        return std::nullopt;
    };
    if (const auto exact = first([&](std::size_t column) { return sheet.headings[column] == name; }))
        return exact;
    if (const auto inAnyCase =
            first([&](std::size_t column) { return asciiLower(sheet.headings[column]) == asciiLower(name); }))
        return inAnyCase;
    if (const auto like = first([&](std::size_t column) {
            return comparable(sheet.headings[column]) == comparable(name)
                && (remarkOf(name).empty() || remarkOf(name) == remarkOf(sheet.headings[column]));
        }))
        return like;
    return first([&](std::size_t column) { return columnLetters(column) == name; });
}

} // namespace

const FieldInfo* typeFieldFor(std::string_view key)
{
    if (const FieldInfo* fixed = findField(unitFields(), key))
        return fixed;
    const std::string_view stat = extraStatNameIn(key);
    return isPlainName(stat) && !isBuiltInStat(stat) ? &extraStatField(stat) : nullptr;
}

bool clash(const ColumnUse& one, const ColumnUse& other)
{
    const auto isPartOfDamage = [](const ColumnUse& use) {
        return use.key == "weapon.dice" || use.key == "weapon.power";
    };
    if (one.kind == Kind::Keep || one.kind == Kind::Skip)
        return false;
    return (one.kind == other.kind && one.key == other.key) || (one.kind == Kind::Damage && isPartOfDamage(other))
        || (other.kind == Kind::Damage && isPartOfDamage(one));
}

std::optional<FieldMatch> matchOf(const std::string& heading, std::span<const FieldInfo* const> fields)
{
    if (heading.starts_with(notesPrefix))
        return std::nullopt;
    const FieldInfo* spelledOut = heading.starts_with(statsPrefix) ? typeFieldFor(withoutRemark(heading)) : nullptr;
    return spelledOut != nullptr ? FieldMatch{spelledOut, Likeness::Key, remarkOn(*spelledOut, heading).kind}
                                 : matchField(heading, fields);
}

ColumnUse newStatFor(const Sheet& sheet, const ColumnUses& uses, std::size_t column)
{
    std::string name = statNameFor(sheet.headings[column]);
    if (name.empty())
        name = "column" + columnLetters(column);
    ColumnUse use{Kind::Field, std::string(statsPrefix) + name};
    if (uses[column] != use && isTaken(uses, use))
        use.key += columnLetters(column);
    return use;
}

void assignColumn(ColumnUses& uses, std::size_t column, const ColumnUse& use)
{
    for (ColumnUse& other : uses) {
        if (clash(use, other))
            other = {};
        if (other.rival == column)
            other.rival.reset();
    }
    uses[column] = use;
}

Result<void> applyMapping(const Sheet& sheet, const Encounter& encounter, std::string_view mapping, ColumnUses& uses)
{
    const auto refuse = [&](std::string message) {
        return tl::make_unexpected(errorAt("--map " + excerpt(mapping), std::move(message)));
    };
    const std::size_t equals = mapping.rfind('=');
    if (equals == std::string_view::npos)
        return refuse("allowed: COLUMN=USE, as in Vigour=stats.health");
    const std::string_view name = trimmed(mapping.substr(0, equals));
    const std::string_view word = trimmed(mapping.substr(equals + 1));
    const std::optional<std::size_t> column = findColumn(sheet, name);
    if (!column)
        return refuse(fmt::format("the sheet has no column {}{}", inQuotes(name), suggestion(name, sheet.headings)));

    // The user's own stat called size comes before the field.
    std::vector<const FieldInfo*> fields = fieldsOf(encounter, Owner::ofType({}));
    std::vector<const FieldInfo*> others;
    std::ranges::remove_copy_if(fields, std::back_inserter(others), isMobilityField);
    if (matchOf(std::string(word), others))
        fields = others;
    if (const auto known = std::ranges::find(useWords, word, &std::pair<Kind, std::string_view>::second);
        known != useWords.end()) {
        assignColumn(uses, *column, {known->first});
    } else if (word == "stat") {
        assignColumn(uses, *column, newStatFor(sheet, uses, *column));
    } else if (const std::optional<FieldMatch> match = matchOf(std::string(word), fields)) {
        assignColumn(uses, *column, {Kind::Field, std::string(match->field->key)});
    } else {
        const auto keys = collected(fields, [](const FieldInfo* field) { return std::string(field->key); });
        return refuse(foundButAllowed(
            inQuotes(word), "a field, stats.NAME, type, damage, stat, keep or skip" + suggestion(word, keys)));
    }
    return {};
}

std::optional<ColumnUse> parseColumnUse(const std::string& text)
{
    if (const auto known = std::ranges::find(useWords, text, &std::pair<Kind, std::string_view>::second);
        known != useWords.end())
        return ColumnUse{known->first};
    return typeFieldFor(text) != nullptr ? std::optional(ColumnUse{Kind::Field, text}) : std::nullopt;
}

std::string toText(const ColumnUse& use)
{
    const auto known = std::ranges::find(useWords, use.kind, &std::pair<Kind, std::string_view>::first);
    return known != useWords.end() ? std::string(known->second) : use.key;
}

NamedValues& declaredStatsIn(Settings& holder)
{
    return std::get<NamedValues>(holder.values.try_emplace("rules.stats", NamedValues()).first->second);
}

} // namespace sandtable
