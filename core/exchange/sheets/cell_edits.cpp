#include "core/exchange/sheets/cell_edits.h"

#include "core/base/dice_term.h"
#include "core/exchange/sheets/headings.h"
#include "core/exchange/sheets/measures.h"
#include "core/model/fields.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

// The CSV library does not say where a cell is. This is without the spaces round it, and leaves `at` on what ends it.
Span takeCellSpan(std::string_view text, std::size_t& at, char separator)
{
    const std::size_t begin = std::min(text.find_first_not_of(' ', at), text.size());
    at = begin;
    while (at < text.size() && text[at] == '"')
        at = std::min(text.find('"', at + 1), text.size() - 1) + 1;
    at = std::min(text.find_first_of(std::string{separator, '\r', '\n', '\x1A'}, at), text.size());
    std::size_t end = at;
    while (end > begin && text[end - 1] == ' ')
        --end;
    return {begin, end};
}

std::string quotedCell(const std::string& cell, char separator, bool wasQuoted)
{
    if (!wasQuoted && cell.find_first_of(std::string{separator, '"', '\r', '\n'}) == std::string::npos)
        return cell;
    std::string quoted = "\"";
    for (const char letter : cell)
        quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

std::string numberCellLike(std::string_view old, std::string_view heading, const FieldInfo& field, double number,
                           bool hasCommas)
{
    const std::size_t lastDigit = old.find_last_of("0123456789");
    const std::string_view unit =
        lastDigit != std::string_view::npos && withoutRemark(old) == old ? old.substr(lastDigit + 1) : "";
    const std::optional<double> ownScale =
        field.unit.empty() && withoutSpaces(unit) == "%" ? 1 : scaleTo(field, withoutSpaces(unit));
    const double scale = ownScale.value_or(remarkOn(field, heading).scale.value_or(1));
    std::string text = fmt::format("{:.15g}", number / scale);
    // 1.125 could be over a thousand, but 1.1250 cannot.
    if (text.size() > 4 && text[text.size() - 4] == '.')
        text += '0';
    if (hasCommas)
        std::ranges::replace(text, '.', ',');
    return text.append(ownScale ? unit : "");
}

} // namespace

std::vector<Splice> splicesFor(std::string_view text, const Sheet& sheet, const CellTexts& cells)
{
    std::vector<Splice> splices;
    std::size_t at = sheet.firstByte;
    for (std::size_t number = 1; at < text.size(); ++number) {
        std::vector<Span> spans{takeCellSpan(text, at, sheet.separator)};
        while (at < text.size() && text[at] == sheet.separator)
            spans.push_back(takeCellSpan(text, ++at, sheet.separator));
        std::size_t width = spans.size();
        for (const auto& [column, cell] : cells.contains(number) ? cells.at(number) : CellTexts::mapped_type()) {
            if (column < spans.size())
                splices.push_back(
                    {spans[column], quotedCell(cell, sheet.separator, spans[column].in(text).starts_with('"'))});
            else
                splices.push_back({{at, at},
                                   std::string(column + 1 - std::exchange(width, column + 1), sheet.separator)
                                       + quotedCell(cell, sheet.separator, false)});
        }
        at += text.substr(at).starts_with("\r\n") ? 2U : 1U;
    }
    return splices;
}

std::string cellLike(const Sheet& sheet, const SheetRow& row, std::size_t column, const FieldInfo& field,
                     const Value& value, DecimalMark mark)
{
    if (isNumeric(field)) {
        const auto* whole = std::get_if<std::int64_t>(&value);
        return numberCellLike(row.cell(column), sheet.headings[column], field,
                              whole != nullptr ? static_cast<double>(*whole) : std::get<double>(value),
                              mark == DecimalMark::Comma || (mark == DecimalMark::Unknown && sheet.separator == ';'));
    }
    for (const SheetRow& other : sheet.rows)
        if (const std::string_view cell = other.cell(column);
            !isBlank(field, cell) && readCell(field, cell, mark) == value)
            return std::string(cell);
    return toText(value).empty() ? std::string() : writeCell(field, value);
}

std::string damageCellLike(std::string_view old, const WeaponDamage& damage, DecimalMark mark)
{
    const std::optional<DiceTerm> dice = parseDice(damage.dice);
    if (!dice)
        return std::to_string(damage.bonus);
    if (dice->count == 1 && damage.bonus >= -1 && readRange(*findField(unitFields(), "weapon.power"), old, mark))
        return fmt::format("{}-{}", damage.bonus + 1, damage.bonus + dice->sides);
    if (damage.bonus == 0)
        return damage.dice;
    const std::string_view space = withoutRemark(old).find(' ') != std::string_view::npos ? " " : "";
    return fmt::format("{0}{1}{2}{1}{3}", damage.dice, space, damage.bonus < 0 ? '-' : '+', std::abs(damage.bonus));
}

} // namespace sandtable
