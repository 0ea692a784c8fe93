#include "core/exchange/sheets/cells.h"

#include "core/base/dice_term.h"
#include "core/base/spelling.h"
#include "core/base/strings.h"
#include "core/exchange/sheets/dates.h"
#include "core/exchange/sheets/headings.h"
#include "core/exchange/sheets/measures.h"
#include "core/exchange/sheets/records.h"
#include "core/files/text/csv.h"
#include "core/model/fields.h"
#include "core/model/formula_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace sandtable {
namespace {

constexpr std::size_t longestNumber = 80;
constexpr std::string_view digits = "0123456789";

template <std::size_t Count>
bool isOneOf(std::string_view cell, const std::array<std::string_view, Count>& words)
{
    return cell.size() < longestNumber && std::ranges::find(words, asciiLower(cell)) != words.end();
}

// With plain minus signs, and a plain space for each way to space thousands.
std::string inAscii(std::string_view cell)
{
    constexpr std::array minuses{"\u2212", "\u2010", "\u2011", "\u2012", "\u2013", "\u2014", "\u2015"};
    constexpr std::array spaces{"\u00A0", "\u202F", "\u2009", "\u2019", "'"};
    std::string text = inPlainWidth(cell);
    const auto replace = [&](std::string_view from, char to) {
        for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at))
            text.replace(at, from.size(), 1, to);
    };
    for (const char* minus : minuses)
        replace(minus, '-');
    for (const char* space : spaces)
        replace(space, ' ');
    return text;
}

// Empty unless each mark has exactly three digits after it.
std::optional<std::string> ungrouped(std::string whole, char mark)
{
    const std::size_t start = whole.find_first_of(digits);
    const std::size_t first = whole.find(mark);
    if (first == std::string::npos)
        return whole;
    if (start >= first || first - start > 3 || whole[start] == '0' || (whole.size() - first) % 4 != 0)
        return std::nullopt;
    for (std::size_t at = first; at < whole.size(); at += 4)
        if (whole[at] != mark || whole.substr(at + 1, 3).find_first_not_of(digits) != std::string::npos)
            return std::nullopt;
    std::erase(whole, mark);
    return whole;
}

std::optional<double> numberWith(const std::string& text, char decimal, char thousands)
{
    const std::size_t mark = std::min(text.find(decimal), text.size());
    const bool isSpaced = text.find(' ') != std::string::npos;
    const std::optional<std::string> whole = ungrouped(text.substr(0, mark), isSpaced ? ' ' : thousands);
    if (!whole || whole->find(thousands) != std::string::npos)
        return std::nullopt;
    return parseNumber(mark < text.size() ? *whole + '.' + text.substr(mark + 1) : *whole);
}

struct Readings {
    std::optional<double> withPoint;
    std::optional<double> withComma;
};

// What follows the last digit.
std::string_view unitIn(std::string_view cell)
{
    cell = withoutRemark(cell);
    return withoutSpaces(cell.substr(cell.find_last_of(digits) + 1));
}

Readings readingsOf(std::string_view written, const FieldInfo& field, double scale = 1)
{
    const std::string plain = inPlainWidth(written);
    std::string_view cell = withoutRemark(plain);
    if (cell.size() > longestNumber || cell.find_first_of(digits) == std::string_view::npos)
        return {};
    const std::string_view unit = unitIn(cell);
    // Own stats have no unit, and may well be percentages.
    if (const std::optional<double> own = field.unit.empty() && unit == "%" ? 1 : scaleTo(field, unit)) {
        cell = cell.substr(0, cell.find_last_of(digits) + 1);
        scale = *own;
    } else if (field.unit == "x" && cell.starts_with('x')) {
        cell.remove_prefix(1);
        scale = 1;
    }
    const auto scaled = [scale](std::optional<double> number) {
        // 1.1 s is 1100 ms, and not a hair more.
        return number && scale != 1 ? std::round(*number * scale * 1e6) / 1e6 : number;
    };
    if (cell.find_first_not_of(digits) == std::string_view::npos)
        if (const std::optional<std::int32_t> whole = parseWhole<std::int32_t>(cell))
            return {scaled(*whole), scaled(*whole)};
    const std::string text(trimmed(inAscii(cell)));
    return {scaled(numberWith(text, '.', ',')), scaled(numberWith(text, ',', '.'))};
}

Result<double> readNumber(const FieldInfo& field, std::string_view cell, DecimalMark mark, double scale)
{
    const auto [withPoint, withComma] = readingsOf(cell, field, scale);
    if (!withPoint && !withComma)
        return failure(complaintOfDate(cell).value_or(foundButAllowed(inQuotes(cell), allowedText(field))));
    if (!withPoint || !withComma || *withPoint == *withComma)
        return withPoint ? *withPoint : *withComma;
    if (mark != DecimalMark::Unknown)
        return mark == DecimalMark::Point ? *withPoint : *withComma;
    const auto suits = [&](double number) {
        return isAllowed(field, number) && (field.kind != FieldKind::Whole || asWhole(number));
    };
    if (suits(*withPoint) != suits(*withComma))
        return suits(*withPoint) ? *withPoint : *withComma;
    return failure(fmt::format("found {}, which is {} with a decimal point and {} with a decimal comma; say which "
                               "decimal mark the sheet uses",
                               inQuotes(cell), *withPoint, *withComma));
}

std::optional<Value> readFlag(std::string_view cell)
{
    using Words = std::array<std::string_view, 10>;
    if (isOneOf(cell, Words{"true", "yes", "y", "t", "1", "x", "on", "\u2713", "wahr", "vrai"}))
        return true;
    if (isOneOf(cell, Words{"false", "no", "n", "f", "0", "none", "off", "\u2717", "falsch", "faux"}))
        return false;
    const auto [withPoint, withComma] = readingsOf(cell, {});
    const std::optional<double> number = withPoint ? withPoint : withComma;
    return number == 0 || number == 1 ? std::optional<Value>(number == 1) : std::nullopt;
}

std::string inUsualSpelling(const FieldInfo& field, std::string_view text)
{
    static const std::vector<std::string> sides{"party", "foes"};
    for (const std::string& choice : field.key == "side" ? sides : field.choices)
        if (comparable(choice) == comparable(text))
            return choice;
    return field.key == "weapon.dice" && !text.starts_with('"') ? asciiLower(text) : std::string(text);
}

Result<std::int64_t> readWhole(const FieldInfo& field, std::string_view text, DecimalMark mark)
{
    return readCell(field, trimmed(text), mark).map([](const Value& value) { return std::get<std::int64_t>(value); });
}

const FieldInfo& powerField()
{
    static const FieldInfo& power = *findField(unitFields(), "weapon.power");
    return power;
}

std::optional<WeaponDamage> readDiceAndBonus(std::string_view cell, DecimalMark mark)
{
    const std::string text = asciiLower(inAscii(cell));
    const std::size_t sign = std::min(text.find_first_of("+-"), text.size());
    std::string dice = text.substr(0, sign);
    std::erase(dice, ' ');
    if (!parseDice(dice))
        return std::nullopt;
    const Result<std::int64_t> bonus = sign < text.size() ? readWhole(powerField(), text.substr(sign + 1), mark) : 0;
    return bonus ? std::optional(WeaponDamage{dice, text[sign] == '-' ? -*bonus : *bonus}) : std::nullopt;
}

// With some chance in it.
std::optional<WeaponDamage> readRolledDamage(std::string_view cell, DecimalMark mark)
{
    const std::optional<WholeRange> range = readRange(powerField(), cell, mark);
    if (!range || range->most - range->least >= DiceTerm::mostSides)
        return readDiceAndBonus(cell, mark);
    if (range->most == range->least)
        return WeaponDamage{{}, range->least};
    return WeaponDamage{fmt::format("1d{}", range->most - range->least + 1), range->least - 1};
}

// The text in a cell's closing brackets.
std::string bracketedIn(std::string_view cell)
{
    return withoutRemark(cell) != cell ? remarkOf("_" + std::string(cell.substr(cell.find_first_of("(["))))
                                       : std::string();
}

} // namespace

bool looksLikeNumber(std::string_view cell)
{
    const Readings readings = readingsOf(cell, {});
    return readings.withPoint || readings.withComma;
}

bool looksLikeCode(std::string_view cell)
{
    constexpr std::size_t shortestHash = 8;
    const std::string lower = asciiLower(cell.substr(0, longestNumber));
    const std::size_t prefix = lower.starts_with("0x") ? 2 : (lower.starts_with('#') || lower.starts_with('$') ? 1 : 0);
    const bool isHex =
        lower.size() > prefix && lower.find_first_not_of("0123456789abcdef-{}", prefix) == std::string::npos;
    const bool hasDigit = lower.find_first_of(digits) != std::string::npos;
    return looksLikeNumber(cell)
        || (isHex && hasDigit
            && (prefix > 0 || lower.size() >= shortestHash || digits.find(lower[0]) != std::string_view::npos));
}

DecimalMark markShownBy(std::string_view cell)
{
    const Readings readings = readingsOf(cell, {});
    if (readings.withPoint.has_value() == readings.withComma.has_value())
        return DecimalMark::Unknown;
    return readings.withPoint ? DecimalMark::Point : DecimalMark::Comma;
}

bool isBlank(const FieldInfo& field, std::string_view cell)
{
    static constexpr std::array<std::string_view, 9> standIns{"-",  "--",   "\u2013", "\u2014", "n/a",
                                                              "na", "null", "nan",    "\\n"};
    const bool isFreeText = field.kind == FieldKind::Text && field.key != "weapon.dice";
    return cell.empty() || (!isFreeText && isOneOf(cell, standIns)) || (isNumeric(field) && asciiLower(cell) == "none");
}

Result<Value> readCell(const FieldInfo& field, std::string_view cell, DecimalMark mark, double scale)
{
    cell = unguardedText(cell);
    std::optional<Value> value;
    if (isNumeric(field)) {
        const Result<double> number = readNumber(field, cell, mark, scale);
        if (!number)
            return tl::make_unexpected(number.error());
        if (field.kind == FieldKind::Number)
            return Value(*number);
        if (const std::optional<std::int64_t> whole = asWhole(*number))
            return Value(*whole);
    } else if (field.kind == FieldKind::Flag) {
        value = readFlag(cell);
    } else {
        value = parseValue(field, cell.starts_with('"') ? std::string(cell) : inUsualSpelling(field, cell));
    }
    if (!value)
        return failure(foundButAllowed(inQuotes(cell), allowedText(field)));
    return *value;
}

bool fitsField(const FieldInfo& field, std::string_view cell)
{
    if (isNumeric(field)) {
        const Readings readings = readingsOf(unguardedText(cell), field);
        return readings.withPoint || readings.withComma || complaintOfDate(cell);
    }
    const Result<Value> value = readCell(field, cell, DecimalMark::Unknown);
    return value && (field.kind != FieldKind::Choice || isAllowed(field, *value));
}

std::optional<std::string> doubtAbout(const FieldInfo& field, std::string_view cell, const Value& read,
                                      bool isUnitGiven)
{
    // No game times a blow so finely, and these are the numbers of the days from 2009 to 2036.
    constexpr double fewestLikelyMs = 20;
    constexpr std::pair dateSerials(40'000, 50'000);
    if (!isNumeric(field))
        return std::nullopt;
    const double number = std::holds_alternative<double>(read) ? std::get<double>(read)
                                                               : static_cast<double>(std::get<std::int64_t>(read));
    const bool lacksUnit = !isUnitGiven && unitIn(cell).empty() && number > 0;
    // In `10 (3d6)` they only say again what stands before them.
    if (const std::string aside = bracketedIn(cell);
        !aside.empty() && !(looksLikeNumber(cell) && readRolledDamage(aside, DecimalMark::Point)))
        return fmt::format("{} is read without what is in its brackets", inQuotes(cell));
    if (unitIn(cell) == "%" && field.unit.empty() && extraStatNameIn(field.key).empty())
        return fmt::format("{} is read as {}, since {} is not a percentage", inQuotes(cell), number, field.key);
    if (lacksUnit && field.unit == "ms" && number < fewestLikelyMs)
        return fmt::format("{} is read as {} ms; if it is in seconds, end the heading with (s)", inQuotes(cell),
                           number);
    if (lacksUnit && field.unit == "%" && number < 1)
        return fmt::format("{} is read as {}%; if it is a fraction, write {:g}%", inQuotes(cell), number, 100 * number);
    if (&field == &powerField() && number >= dateSerials.first && number < dateSerials.second)
        return fmt::format("{} may be the number of a date, which a spreadsheet makes of a range such as 2-7",
                           inQuotes(cell));
    return std::nullopt;
}

std::string writeCell(const FieldInfo& field, const Value& value)
{
    const std::string text = toText(value);
    // 1.125 would be over a thousand where the comma is the decimal mark, but 1.1250 cannot be.
    if (isNumeric(field))
        return readingsOf(text, {}).withComma && text.find('.') != std::string::npos ? text + '0' : text;
    const std::string plain = csvText(text);
    const bool survives = withoutSpaces(plain) == plain && !isBlank(field, plain)
        && readCell(field, plain, DecimalMark::Unknown) == value;
    return survives || !std::holds_alternative<std::string>(value) ? plain : '"' + text + '"';
}

std::string readTextCell(std::string_view cell)
{
    return toText(readCell({}, cell, DecimalMark::Unknown).value_or(Value(std::string(cell))));
}

std::string writeTextCell(const std::string& text)
{
    // A kept -3 is a number to the spreadsheet too, and no formula.
    return parseNumber(text) && !text.starts_with('+') ? text : writeCell({}, text);
}

std::optional<WholeRange> readRange(const FieldInfo& field, std::string_view cell, DecimalMark mark)
{
    const std::string text = cell.size() > longestNumber ? std::string() : inAscii(withoutRemark(unguardedText(cell)));
    for (const std::string_view between : {"-", "~", "..", "to", "\u301C"}) {
        const std::size_t at = text.find(between, 1);
        if (at == std::string::npos)
            continue;
        const Result<std::int64_t> least = readWhole(field, text.substr(0, at), mark);
        const Result<std::int64_t> most = readWhole(field, text.substr(at + between.size()), mark);
        if (least && most && *least <= *most)
            return WholeRange{*least, *most};
    }
    return std::nullopt;
}

Result<WeaponDamage> readDamage(std::string_view cell, DecimalMark mark)
{
    // An apostrophe is how people keep a spreadsheet from making a date of it.
    cell.remove_prefix(cell.starts_with('\'') ? 1 : 0);
    if (cell.size() <= longestNumber)
        for (const std::string& part : {std::string(withoutRemark(cell)), bracketedIn(cell)})
            if (std::optional<WeaponDamage> rolled = readRolledDamage(part, mark))
                return std::move(*rolled);
    if (!looksLikeNumber(cell))
        return failure(
            complaintOfDate(cell).value_or(foundButAllowed(inQuotes(cell), "damage such as 7, 2d6 + 3 or 2-9")));
    return readWhole(powerField(), cell, mark).map([](std::int64_t power) { return WeaponDamage{{}, power}; });
}

bool fitsDamage(std::string_view cell)
{
    return looksLikeNumber(cell) || readDamage(cell, DecimalMark::Point) || readDamage(cell, DecimalMark::Comma)
        || complaintOfDate(cell);
}

} // namespace sandtable
