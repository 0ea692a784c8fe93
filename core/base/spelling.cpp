#include "core/base/spelling.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace sandtable {
namespace {

icu::UnicodeString folded(std::string_view text)
{
    UErrorCode status = U_ZERO_ERROR;
    return icu::Normalizer2::getNFKCCasefoldInstance(status)->normalize(
        icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())}), status);
}

} // namespace

std::string caseFolded(std::string_view text)
{
    std::string result;
    return folded(text).toUTF8String(result);
}

std::u32string bareLetters(std::string_view text)
{
    UErrorCode status = U_ZERO_ERROR;
    const icu::UnicodeString parts = icu::Normalizer2::getNFDInstance(status)->normalize(folded(text), status);
    std::u32string letters;
    for (std::int32_t at = 0; at < parts.length(); at = parts.moveIndex32(at, 1))
        if (u_isalnum(parts.char32At(at)) != 0)
            letters += static_cast<char32_t>(parts.char32At(at));
    return letters;
}

std::string inPlainWidth(std::string_view text)
{
    constexpr char16_t firstWide = u'\uFF01';
    constexpr char16_t lastWide = u'\uFF5E';
    // Every wide letter begins with this byte, and most texts have none.
    if (text.find('\xEF') == std::string_view::npos)
        return std::string(text);
    icu::UnicodeString letters = icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
    for (std::int32_t at = 0; at < letters.length(); ++at)
        if (letters[at] >= firstWide && letters[at] <= lastWide)
            letters.setCharAt(at, static_cast<char16_t>(letters[at] - firstWide + u'!'));
    std::string result;
    return letters.toUTF8String(result);
}

std::size_t editDistance(std::u32string_view from, std::u32string_view to)
{
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> twoAbove = row;
    for (std::size_t down = 1; down <= from.size(); ++down) {
        twoAbove.swap(above);
        above.swap(row);
        row[0] = down;
        for (std::size_t across = 1; across <= to.size(); ++across) {
            const std::size_t changed = above[across - 1] + (from[down - 1] == to[across - 1] ? 0U : 1U);
            row[across] = std::min({changed, above[across] + 1, row[across - 1] + 1});
            if (down > 1 && across > 1 && from[down - 1] == to[across - 2] && from[down - 2] == to[across - 1])
                row[across] = std::min(row[across], twoAbove[across - 2] + 1);
        }
    }
    return row.back();
}

} // namespace sandtable
