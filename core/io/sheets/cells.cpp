#include "core/io/sheets/cells.h"

#include "core/base/strings.h"
#include "core/formula/dice_term.h"
#include "core/io/csv.h"
#include "core/io/sheets/headings.h"
#include "core/io/sheets/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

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
    static constexpr std::array<std::pair<std::string_view, char>, 7> signs{{{"\u2212", '-'},
                                                                             {"\u2013", '-'},
                                                                             {"\u00A0", ' '},
                                                                             {"\u202F", ' '},
                                                                             {"\u2009", ' '},
                                                                             {"\u2019", ' '},
                                                                             {"'", ' '}}};
    std::string text(cell);
    for (const auto& [from, to] : signs)
        for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at))
            text.replace(at, from.size(), 1, to);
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

Readings readingsOf(std::string_view cell, std::string_view unit)
{
    cell = withoutRemark(cell);
    // Own stats have no unit, and may well be percentages.
    const std::string_view suffix = unit.empty() ? "%" : unit;
    if (cell.ends_with(suffix))
        cell.remove_suffix(suffix.size());
    else if (unit == "x" && cell.starts_with(unit))
        cell.remove_prefix(1);
    if (cell.size() > longestNumber || cell.find_first_of(digits) == std::string_view::npos)
        return {};
    if (cell.find_first_not_of(digits) == std::string_view::npos)
        if (const std::optional<std::int32_t> whole = parseWhole<std::int32_t>(cell))
            return {*whole, *whole};
    const std::string text(trimmed(inAscii(cell)));
    return {numberWith(text, '.', ','), numberWith(text, ',', '.')};
}

Result<double> readNumber(const FieldInfo& field, std::string_view cell, DecimalMark mark)
{
    const auto [withPoint, withComma] = readingsOf(cell, field.unit);
    if (!withPoint && !withComma)
        return failure(foundButAllowed(inQuotes(cell), allowedText(field)));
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
    return std::nullopt;
}

std::string inUsualSpelling(const FieldInfo& field, std::string_view text)
{
    static const std::vector<std::string> sides{"party", "foes"};
    for (const std::string& choice : field.key == "side" ? sides : field.choices)
        if (comparable(choice) == comparable(text))
            return choice;
    return field.key == "weapon.dice" && !text.starts_with('"') ? asciiLower(text) : std::string(text);
}

bool isNumeric(const FieldInfo& field)
{
    return field.kind == FieldKind::Whole || field.kind == FieldKind::Number;
}

std::optional<WeaponDamage> damageOfRange(std::string_view text)
{
    const std::size_t dash = text.find('-', 1);
    const auto least = parseWhole<std::int32_t>(text.substr(0, dash));
    const auto most = dash != std::string_view::npos ? parseWhole<std::int32_t>(text.substr(dash + 1)) : least;
    if (!least || !most || *most < *least || std::int64_t{*most} - *least >= DiceTerm::mostSides)
        return std::nullopt;
    if (*most == *least)
        return WeaponDamage{{}, *least};
    return WeaponDamage{fmt::format("1d{}", *most - *least + 1), std::int64_t{*least} - 1};
}

} // namespace

bool looksLikeNumber(std::string_view cell)
{
    const Readings readings = readingsOf(cell, {});
    return readings.withPoint || readings.withComma;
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

Result<Value> readCell(const FieldInfo& field, std::string_view cell, DecimalMark mark)
{
    cell = unguardedText(cell);
    std::optional<Value> value;
    if (isNumeric(field)) {
        const Result<double> number = readNumber(field, cell, mark);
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
        const Readings readings = readingsOf(unguardedText(cell), field.unit);
        return readings.withPoint || readings.withComma;
    }
    const Result<Value> value = readCell(field, cell, DecimalMark::Unknown);
    return value && (field.kind != FieldKind::Choice || isAllowed(field, *value));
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

std::optional<WeaponDamage> readDamage(std::string_view cell)
{
    if (cell.size() > longestNumber)
        return std::nullopt;
    std::string text = asciiLower(inAscii(cell));
    std::erase(text, ' ');
    if (const std::size_t open = text.find('('); open != std::string::npos && text.ends_with(')')) {
        const std::optional<WeaponDamage> rolled = readDamage(text.substr(open + 1, text.size() - open - 2));
        return rolled && !rolled->dice.empty() ? rolled : readDamage(text.substr(0, open));
    }
    if (text.find('d') == std::string::npos)
        return damageOfRange(text);
    const std::size_t sign = std::min(text.find_first_of("+-"), text.size());
    const auto bonus = sign < text.size() ? parseWhole<std::uint32_t>(text.substr(sign + 1)) : 0U;
    if (!bonus || !parseDice(text.substr(0, sign)))
        return std::nullopt;
    return WeaponDamage{text.substr(0, sign), text[sign] == '-' ? -std::int64_t{*bonus} : *bonus};
}

} // namespace sandtable
