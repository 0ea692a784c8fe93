#include "core/io/sheets/columns.h"

#include "core/base/strings.h"
#include "core/content/formula_names.h"
#include "core/content/owner.h"
#include "core/formula/formula.h"
#include "core/io/sheets/cells.h"
#include "core/io/sheets/headings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace sandtable {
namespace {

using Kind = ColumnUse::Kind;

constexpr std::array<std::pair<Kind, std::string_view>, 5> useWords{{{Kind::TypeName, "type"},
                                                                     {Kind::Damage, "damage"},
                                                                     {Kind::Keep, "keep"},
                                                                     {Kind::Skip, "skip"},
                                                                     {Kind::OtherKeys, otherKeysHeading}}};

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

bool isTaken(const ColumnUses& uses, const ColumnUse& use)
{
    return std::ranges::any_of(uses, [&](const ColumnUse& other) { return clash(use, other); });
}

struct Fit {
    std::size_t fitting = 0;
    std::size_t others = 0;
    std::string_view firstOther;
};

template <typename Test>
Fit fitOf(const Sheet& sheet, std::size_t column, const FieldInfo& field, const Test& fits)
{
    Fit fit;
    for (const SheetRow& row : sheet.rows) {
        const std::string_view cell = row.cell(column);
        if (isBlank(field, cell))
            continue;
        if (fits(cell))
            ++fit.fitting;
        else if (++fit.others == 1)
            fit.firstOther = cell;
    }
    return fit;
}

Fit fitAsNumbers(const Sheet& sheet, std::size_t column)
{
    return fitOf(sheet, column, *typeFieldFor("stats.health"), looksLikeNumber);
}

bool repeatsNothing(const Sheet& sheet, std::size_t column)
{
    std::set<std::string_view> seen;
    return std::ranges::all_of(sheet.rows, [&](const SheetRow& row) {
        return row.cell(column).empty() || seen.insert(row.cell(column)).second;
    });
}

std::optional<std::size_t> findNamingColumn(const Sheet& sheet, std::span<const FieldInfo* const> fields)
{
    // Words beat numbers, such as a row count headed id. Then a known heading wins, and then a column with no repeats.
    const auto isForFields = [&](const std::string& heading) {
        return matchField(heading, fields) || isDamageHeading(heading);
    };
    std::optional<std::size_t> best;
    std::tuple<bool, std::size_t, bool> bestScore;
    for (std::size_t column = 0; column < sheet.headings.size(); ++column) {
        const std::optional<std::size_t> rank = namingRank(sheet.headings[column]);
        if (rank == 0U)
            return column;
        const Fit numbers = fitAsNumbers(sheet, column);
        const bool isNumbers = numbers.fitting > numbers.others;
        const bool isEmpty = numbers.fitting + numbers.others == 0;
        if (rank ? isEmpty && rank != namingRank("name") : isEmpty || isNumbers || isForFields(sheet.headings[column]))
            continue;
        const bool repeats = !repeatsNothing(sheet, column);
        const bool isCategory = repeats && rank >= namingRank("type");
        const std::tuple score(isNumbers, rank && !isCategory ? *rank : mostSheetColumns, repeats);
        if (!best || score < bestScore) {
            best = column;
            bestScore = score;
        }
    }
    return best;
}

// A few bad cells are slips, to be reported. A column that is mostly something else is not this field at all.
void takeIfItFits(const Sheet& sheet, std::size_t column, const FieldMatch& match, ColumnUses& uses)
{
    constexpr std::size_t fewestThatShowIt = 3;
    const FieldInfo& field = *match.field;
    const ColumnUse use{Kind::Field, std::string(field.key)};
    if (isTaken(uses, use)) {
        if (match.likeness != Likeness::LooseAlias)
            uses[column].doubt = fmt::format("kept as a note, since another column gives {}", field.key);
        return;
    }
    const Fit fit = fitOf(sheet, column, field, [&](std::string_view cell) { return fitsField(field, cell); });
    const bool isExported = sheet.headings.front() == typeHeading && match.likeness == Likeness::Key;
    const bool isWordsOnly = field.kind == FieldKind::Choice && fit.fitting == 0;
    if (isExported || fit.others <= fit.fitting
        || (match.likeness != Likeness::LooseAlias && fit.others < fewestThatShowIt && !isWordsOnly))
        uses[column] = use;
    else
        uses[column].doubt = fmt::format("kept as a note, since it holds values such as {}, and {} takes {}",
                                         inQuotes(fit.firstOther), field.key, allowedText(field));
}

std::optional<FieldMatch> matchOf(const std::string& heading, std::span<const FieldInfo* const> fields)
{
    if (heading.starts_with(notesPrefix))
        return std::nullopt;
    const FieldInfo* spelledOut = heading.starts_with(statsPrefix) ? typeFieldFor(withoutRemark(heading)) : nullptr;
    return spelledOut != nullptr ? FieldMatch{spelledOut, Likeness::Key} : matchField(heading, fields);
}

void findDamageColumn(const Sheet& sheet, std::span<const std::optional<FieldMatch>> matches, ColumnUses& uses)
{
    const auto givesPower = [](const auto& match) { return match && match->field->key == "weapon.power"; };
    if (std::ranges::any_of(matches, givesPower))
        return;
    for (std::size_t column = 0; column < uses.size(); ++column) {
        const bool isOwnStat = matches[column] && matches[column]->field->key != "weapon.dice";
        if (uses[column].kind != Kind::Keep || isOwnStat || !isDamageHeading(sheet.headings[column]))
            continue;
        const Fit fit = fitOf(sheet, column, *typeFieldFor("weapon.dice"), readDamage);
        if (fit.others > fit.fitting)
            uses[column].doubt =
                fmt::format("kept as a note, since it holds values such as {}, and not 7, 2d6 + 3 or 2-9",
                            inQuotes(fit.firstOther));
        else if (!isTaken(uses, {Kind::Damage}))
            uses[column] = {Kind::Damage};
    }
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
    if (const auto like =
            first([&](std::size_t column) { return comparable(sheet.headings[column]) == comparable(name); }))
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

ColumnUses guessColumns(const Sheet& sheet, const Encounter& encounter)
{
    const std::vector<const FieldInfo*> fields = fieldsOf(encounter, Owner::ofType({}));
    ColumnUses uses(sheet.headings.size());
    std::vector<std::optional<FieldMatch>> matches;
    for (std::size_t column = 0; column < uses.size(); ++column) {
        const std::string& heading = sheet.headings[column];
        matches.push_back(matchOf(heading, fields));
        const auto isEmpty = [&](const SheetRow& row) { return row.cell(column).empty(); };
        if (heading == otherKeysHeading)
            assignColumn(uses, column, {Kind::OtherKeys});
        else if (!matches.back() && std::ranges::all_of(sheet.rows, isEmpty))
            uses[column] = {Kind::Skip};
    }
    if (const std::optional<std::size_t> naming = findNamingColumn(sheet, fields))
        uses[*naming] = {
            Kind::TypeName,
            {},
            namingRank(sheet.headings[*naming]) ? "" : "taken for the types' names, since no column is headed Name"};
    findDamageColumn(sheet, matches, uses);
    for (const Likeness likeness : {Likeness::Key, Likeness::Name, Likeness::Alias, Likeness::LooseAlias})
        for (std::size_t column = 0; column < uses.size(); ++column)
            if (uses[column].kind == Kind::Keep && matches[column] && matches[column]->likeness == likeness)
                takeIfItFits(sheet, column, *matches[column], uses);
    return uses;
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

void makeStatsOfNumbers(const Sheet& sheet, ColumnUses& uses)
{
    for (std::size_t column = 0; column < uses.size(); ++column) {
        const std::string& heading = sheet.headings[column];
        const std::string word = comparable(heading);
        const bool countsRows = word.empty() || word == "id" || word == "no" || word == "number" || word == "index"
            || heading == "column A";
        if (uses[column].kind != Kind::Keep || countsRows)
            continue;
        if (const Fit fit = fitAsNumbers(sheet, column); fit.fitting > 0 && fit.others == 0)
            uses[column] = newStatFor(sheet, uses, column);
    }
}

void assignColumn(ColumnUses& uses, std::size_t column, const ColumnUse& use)
{
    for (ColumnUse& other : uses)
        if (clash(use, other))
            other = {};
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

    const std::vector<const FieldInfo*> fields = fieldsOf(encounter, Owner::ofType({}));
    if (const auto known = std::ranges::find(useWords, word, &std::pair<Kind, std::string_view>::second);
        known != useWords.end()) {
        assignColumn(uses, *column, {known->first});
    } else if (word == "stat") {
        assignColumn(uses, *column, newStatFor(sheet, uses, *column));
    } else if (const std::optional<FieldMatch> match = matchOf(std::string(word), fields)) {
        assignColumn(uses, *column, {Kind::Field, std::string(match->field->key)});
    } else {
        std::vector<std::string> keys;
        keys.reserve(fields.size());
        for (const FieldInfo* field : fields)
            keys.emplace_back(field->key);
        return refuse(foundButAllowed(
            inQuotes(word), "a field, stats.NAME, type, damage, stat, keep or skip" + suggestion(word, keys)));
    }
    return {};
}

std::string toText(const ColumnUse& use)
{
    const auto known = std::ranges::find(useWords, use.kind, &std::pair<Kind, std::string_view>::first);
    return known != useWords.end() ? std::string(known->second) : use.key;
}

} // namespace sandtable
