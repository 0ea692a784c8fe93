#include "core/exchange/sheets/column_guess.h"

#include "core/base/strings.h"
#include "core/exchange/sheets/cells.h"
#include "core/model/owner.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sandtable {
namespace {

using Kind = ColumnUse::Kind;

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

Fit fitAsCodes(const Sheet& sheet, std::size_t column)
{
    return fitOf(sheet, column, *typeFieldFor("stats.health"), looksLikeCode);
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
        const Fit numbers = fitAsCodes(sheet, column);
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

// A field of size or movement needs its exact key, in a sheet like those that an export writes.
bool isSpelledOut(const Sheet& sheet, const Encounter& encounter, const FieldInfo& field)
{
    const auto heading = std::ranges::find(sheet.headings, field.key);
    if (heading == sheet.headings.end() || sheet.headings.front() != typeHeading)
        return false;
    const auto isOwnStat = [&](const std::string& other) {
        return withoutRemark(other) == std::string(statsPrefix) + *heading;
    };
    if (extraStatsOf(encounter).contains(*heading) && std::ranges::none_of(sheet.headings, isOwnStat))
        return false;
    const Fit fit = fitOf(sheet, static_cast<std::size_t>(heading - sheet.headings.begin()), field,
                          [&](std::string_view cell) { return fitsField(field, cell); });
    return fit.others <= fit.fitting;
}

// What a column's heading asks for.
struct Claim {
    std::size_t column = 0;
    ColumnUse use;
    /// For damage, of the weapon's power.
    FieldMatch match;

    // A heading that is fully understood beats any other. Damage goes before the dice that are a part of it.
    auto rank() const
    {
        return std::tuple(match.remark > Remark::Kind::Understood, use.kind != Kind::Damage, match.likeness,
                          match.remark);
    }
};

std::vector<Claim> claimsOf(const Sheet& sheet, std::span<const FieldInfo* const> fields)
{
    std::vector<Claim> claims;
    for (std::size_t column = 0; column < sheet.headings.size(); ++column)
        if (const std::optional<FieldMatch> match = matchOf(sheet.headings[column], fields))
            claims.push_back({column, {Kind::Field, std::string(match->field->key)}, *match});
    const FieldInfo& power = *typeFieldFor("weapon.power");
    // Beside a column of dice, plain damage is what is added to them.
    const bool hasDice = std::ranges::any_of(claims, [](const Claim& claim) { return claim.use.key == "weapon.dice"; });
    for (std::size_t column = 0; hasDice && column < sheet.headings.size(); ++column)
        if (const std::string& heading = sheet.headings[column];
            isDamageHeading(heading) && !matchOf(heading, fields) && fitAsNumbers(sheet, column).others == 0)
            claims.push_back({column,
                              {Kind::Field, std::string(power.key)},
                              {&power, Likeness::LooseAlias, remarkOn(power, heading).kind}});
    const bool hasPower = std::ranges::any_of(claims, [&](const Claim& claim) { return claim.match.field == &power; });
    for (std::size_t column = 0; column < sheet.headings.size(); ++column) {
        const std::string& heading = sheet.headings[column];
        const auto own = std::ranges::find(claims, column, &Claim::column);
        if (!isDamageHeading(heading) || (own != claims.end() && (hasPower || own->use.key != "weapon.dice")))
            continue;
        if (own != claims.end())
            claims.erase(own);
        const Likeness likeness = comparable(heading) == "damage" ? Likeness::Name : Likeness::Alias;
        // Beside a column for the power it comes last, and is only told that it has lost.
        claims.push_back({column,
                          {Kind::Damage},
                          {&power, likeness, hasPower ? Remark::Kind::NotUnderstood : remarkOn(power, heading).kind}});
    }
    std::ranges::sort(claims, {}, [](const Claim& claim) { return std::pair(claim.rank(), claim.column); });
    return claims;
}

// A few bad cells are slips, to be reported. A column that is mostly something else is not this field at all.
std::optional<std::string> whyItDoesNotFit(const Sheet& sheet, const Claim& claim)
{
    constexpr std::size_t fewestThatShowIt = 3;
    const FieldInfo& field = *claim.match.field;
    if (claim.match.remark == Remark::Kind::OtherMeasure)
        return fmt::format("its heading says {}, and {} is {}", inQuotes(remarkOf(sheet.headings[claim.column])),
                           field.key, field.unit.empty() ? "a plain number" : "in " + std::string(field.unit));
    if (sheet.headings.front() == typeHeading && claim.match.likeness == Likeness::Key)
        return std::nullopt;
    if (claim.use.kind == Kind::Damage) {
        const Fit fit = fitOf(sheet, claim.column, *typeFieldFor("weapon.dice"), fitsDamage);
        if (fit.others <= fit.fitting)
            return std::nullopt;
        return fmt::format("it holds values such as {}, and not 7, 2d6 + 3 or 2-9", inQuotes(fit.firstOther));
    }
    if (field.key == "name")
        if (const Fit codes = fitAsCodes(sheet, claim.column); codes.fitting > codes.others)
            return "it holds numbers or codes, and not names";
    const auto fits = [&](std::string_view cell) { return fitsField(field, cell); };
    const auto fitsOrSpans = [&](std::string_view cell) {
        return fits(cell) || readRange(field, cell, DecimalMark::Unknown);
    };
    if (field.key == "weapon.maxRange" && fitOf(sheet, claim.column, field, fitsOrSpans).others == 0)
        return std::nullopt;
    const Fit fit = fitOf(sheet, claim.column, field, fits);
    const bool isWordsOnly = field.kind == FieldKind::Choice && fit.fitting == 0;
    if (fit.others <= fit.fitting
        || (claim.match.likeness != Likeness::LooseAlias && fit.others < fewestThatShowIt && !isWordsOnly))
        return std::nullopt;
    return fmt::format("it holds values such as {}, and {} takes {}", inQuotes(fit.firstOther), field.key,
                       allowedText(field));
}

bool disagree(const Sheet& sheet, std::size_t one, std::size_t other)
{
    return std::ranges::any_of(
        sheet.rows, [&](const SheetRow& row) { return row.cell(one) != row.cell(other) && !row.cell(other).empty(); });
}

void settle(const Sheet& sheet, std::span<const Claim> claims, ColumnUses& uses)
{
    for (const Claim& claim : claims) {
        ColumnUse& use = uses[claim.column];
        if (use.kind != Kind::Keep)
            continue;
        const auto holder =
            std::ranges::find_if(claims, [&](const Claim& other) { return clash(claim.use, uses[other.column]); });
        if (const std::optional<std::string> reason = whyItDoesNotFit(sheet, claim)) {
            if (holder == claims.end() || claim.match.likeness != Likeness::LooseAlias)
                use.doubt = "kept as a note, since " + *reason;
        } else if (holder != claims.end()) {
            use.doubt = fmt::format("kept as a note, since another column gives {}", toText(uses[holder->column]));
            // A word that games use in many ways is too weak a claim to stop the import for.
            if (holder->rank() == claim.rank() && claim.match.likeness != Likeness::LooseAlias
                && disagree(sheet, holder->column, claim.column))
                uses[holder->column].rival = claim.column;
        } else {
            use = claim.use;
            if (const std::string remark = remarkOf(sheet.headings[claim.column]);
                claim.match.remark == Remark::Kind::NotUnderstood && !remark.empty())
                use.doubt = fmt::format("taken for {}, though its heading also says {}", toText(use), inQuotes(remark));
        }
    }
}

} // namespace

ColumnUses guessColumns(const Sheet& sheet, const Encounter& encounter)
{
    std::vector<const FieldInfo*> fields = fieldsOf(encounter, Owner::ofType({}));
    std::erase_if(fields, [&](const FieldInfo* field) {
        return isMobilityField(field) && !isSpelledOut(sheet, encounter, *field);
    });
    ColumnUses uses(sheet.headings.size());
    for (std::size_t column = 0; column < uses.size(); ++column) {
        const std::string& heading = sheet.headings[column];
        const auto isEmpty = [&](const SheetRow& row) { return row.cell(column).empty(); };
        if (heading == otherKeysHeading)
            assignColumn(uses, column, {Kind::OtherKeys});
        else if (!matchOf(heading, fields) && std::ranges::all_of(sheet.rows, isEmpty))
            uses[column] = {Kind::Skip};
    }
    if (const std::optional<std::size_t> naming = findNamingColumn(sheet, fields))
        uses[*naming] = {Kind::TypeName,
                         {},
                         namingRank(sheet.headings[*naming])
                             ? ""
                             : "taken for the types' names, since no column of words is headed Name"};
    settle(sheet, claimsOf(sheet, fields), uses);
    return uses;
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

} // namespace sandtable
