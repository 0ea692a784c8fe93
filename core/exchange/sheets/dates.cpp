#include "core/exchange/sheets/dates.h"

#include "core/base/spelling.h"
#include "core/base/strings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

// In English, German, French, Spanish, Italian, Portuguese and Dutch. Each may be cut short to three letters.
constexpr std::array<std::string_view, 12> months{" january januar janvier enero gennaio janeiro januari",
                                                  " february februar f\u00E9vrier febrero febbraio fevereiro februari",
                                                  " march m\u00E4rz mrz mars marzo mar\u00E7o maart mrt",
                                                  " april avril abril aprile",
                                                  " may mai mayo maggio maio mei",
                                                  " june juni juin junio giugno junho",
                                                  " july juli juillet julio luglio julho",
                                                  " august ao\u00FBt agosto augustus",
                                                  " september septembre septiembre settembre setembro",
                                                  " october oktober octobre octubre ottobre outubro",
                                                  " november novembre noviembre novembro",
                                                  " december dezember d\u00E9cembre diciembre dicembre dezembro"};

struct Pieces {
    std::vector<int> numbers;
    std::vector<std::string> words;
};

Pieces piecesOf(std::string_view cell)
{
    std::string text = caseFolded(cell);
    std::ranges::replace_if(
        text, [](char sign) { return std::string_view("-/.,").find(sign) != std::string_view::npos; }, ' ');
    Pieces pieces;
    for (const std::string& piece : splitAt(text, ' ')) {
        if (const std::optional<int> number = parseWhole<int>(piece))
            pieces.numbers.push_back(*number);
        else if (piece.find(':') == std::string::npos && piece != "am" && piece != "pm")
            pieces.words.push_back(piece);
    }
    return pieces;
}

// From 1; 0 for any other word.
int monthOf(const std::string& word)
{
    const auto found = std::ranges::find_if(
        months, [&](std::string_view names) { return names.find(' ' + word) != std::string_view::npos; });
    return word.size() >= 3 && found != months.end() ? static_cast<int>(found - months.begin()) + 1 : 0;
}

// The month and the day, in either order.
std::optional<std::pair<int, int>> dayAndMonthIn(std::string_view cell)
{
    constexpr int firstYear = 1900;
    constexpr int lastDay = 31;
    auto [numbers, words] = piecesOf(cell);
    if (words.size() == 1 && monthOf(words.front()) > 0 && !numbers.empty())
        return std::pair(monthOf(words.front()), numbers.front() % 100);
    if (!words.empty() || numbers.size() != 3)
        return std::nullopt;
    if (numbers.front() >= firstYear)
        std::ranges::rotate(numbers, numbers.begin() + 1);
    const auto [low, high] = std::minmax(numbers[0], numbers[1]);
    const bool hasYear = numbers[2] >= firstYear || (numbers[2] >= 20 && numbers[2] < 100);
    return hasYear && low >= 1 && low <= std::ssize(months) && high <= lastDay ? std::optional(std::pair(low, high))
                                                                               : std::nullopt;
}

} // namespace

std::optional<std::string> complaintOfDate(std::string_view cell)
{
    constexpr std::size_t longestDate = 40;
    if (cell.size() > longestDate)
        return std::nullopt;
    const std::optional<std::pair<int, int>> date = dayAndMonthIn(cell);
    const bool isEastAsian = cell.find("\u6708") != std::string_view::npos && cell.ends_with("\u65E5");
    if (!date && !isEastAsian)
        return std::nullopt;
    const std::string typed = date
        ? fmt::format("{}-{}", std::min(date->first, date->second), std::max(date->first, date->second))
        : "a range";
    return fmt::format(
        "found {}: the spreadsheet has turned what was typed, probably {}, into a date; format the column "
        "as text, and type it again",
        inQuotes(cell), typed);
}

} // namespace sandtable
