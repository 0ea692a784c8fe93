#include "core/exchange/monsters/prose.h"

#include "core/base/per_thread.h"
#include "core/base/strings.h"

#include <unicode/regex.h>

#include <algorithm>
#include <map>
#include <memory>

namespace sandtable::d20 {
namespace {

std::string expanded(std::string pattern)
{
    for (const auto& [word, meaning] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"AMOUNT", R"(<?(\d{1,2}d\d{1,3}(?:[+-]\d{1,3})?|\d{1,4})>?)"},
             {"DC", R"(dc (\d{1,2}) (strength|dexterity|constitution|intelligence|wisdom|charisma))"},
             {"SIZE", "(tiny|small|medium|large|huge)"},
             {"CONDITION",
              "(blinded|deafened|frightened|incapacitated|paralyzed|petrified|poisoned|prone|restrained|stunned|"
              "unconscious)"},
             {"THE", R"((?:the|this) [\w'-]+(?: [\w'-]+){0,2}?)"}})
        for (std::size_t at = pattern.find(word); at != std::string::npos; at = pattern.find(word, at + meaning.size()))
            pattern.replace(at, word.size(), meaning);
    return pattern;
}

// It reads the text, which must outlive its use.
icu::RegexMatcher& matcherOn(const icu::UnicodeString& text, std::string_view pattern)
{
    // In ICU's units, which are well under a millisecond. No real text comes near it.
    constexpr int mostWork = 5;
    auto& matchers =
        perThread<std::map<std::string, std::unique_ptr<icu::RegexMatcher>, std::less<>>, struct KeptMatchers>();
    auto known = matchers.find(pattern);
    if (known == matchers.end()) {
        UErrorCode status = U_ZERO_ERROR;
        known = matchers
                    .emplace(pattern,
                             std::make_unique<icu::RegexMatcher>(
                                 icu::UnicodeString::fromUTF8(expanded(std::string(pattern))), 0, status))
                    .first;
        known->second->setTimeLimit(mostWork, status);
        if (U_FAILURE(status) != 0)
            throw std::logic_error("a pattern does not compile: " + known->first);
    }
    return known->second->reset(text);
}

std::string bytesOf(const icu::UnicodeString& text)
{
    std::string bytes;
    return text.toUTF8String(bytes);
}

std::optional<Groups> match(const std::string& bytes, std::string_view pattern, bool isAtStart)
{
    const icu::UnicodeString text = icu::UnicodeString::fromUTF8(bytes);
    icu::RegexMatcher& matcher = matcherOn(text, pattern);
    UErrorCode status = U_ZERO_ERROR;
    if ((isAtStart ? matcher.lookingAt(status) : matcher.find(status)) == 0)
        return std::nullopt;
    Groups groups;
    for (int group = 0; group <= matcher.groupCount(); ++group)
        groups.push_back(bytesOf(matcher.group(group, status)));
    return groups;
}

std::string replaced(const std::string& bytes, std::string_view pattern, const char* with)
{
    const icu::UnicodeString text = icu::UnicodeString::fromUTF8(bytes);
    UErrorCode status = U_ZERO_ERROR;
    const icu::UnicodeString result = matcherOn(text, pattern).replaceAll(with, status);
    return U_FAILURE(status) != 0 ? bytes : bytesOf(result);
}

} // namespace

Prose::Prose(std::string_view written)
    : m_text(asciiLower(written))
{
    for (const auto& [pattern, with] : {std::pair{R"([*_])", ""},
                                        {R"(\u2019)", "'"},
                                        {R"([\u2212\u2013\u2014])", "-"},
                                        {R"(\s+)", " "},
                                        {R"((\d)[ -]?(?:ft\b\.?(?= ?[a-z,.(]|$)|ft\b|feet\b|foot\b))", "$1 ft"},
                                        {R"(saving throw)", "save"},
                                        {R"( \.)", "."},
                                        {R"((\dd\d+) ([+-]) (\d))", "$1$2$3"},
                                        {R"(\d+ ?\((\d+d\d+) ?([+-]?) ?(\d*)\))", "<$1$2$3>"}})
        m_text = replaced(m_text, pattern, with);
    m_text = trimmed(m_text);
}

std::optional<Groups> Prose::find(std::string_view pattern) const
{
    return match(m_text, pattern, false);
}

std::optional<Groups> Prose::take(std::string_view pattern)
{
    std::optional<Groups> groups = match(m_text, pattern, true);
    if (groups)
        m_text = std::string(trimmed(std::string_view(m_text).substr(groups->front().size())));
    return groups;
}

void Prose::removeAll(std::string_view pattern)
{
    m_text = std::string(trimmed(replaced(m_text, pattern, "")));
}

int wholeIn(const std::string& digits)
{
    constexpr int largest = 100'000;
    return std::clamp(parseWhole<int>(std::string_view(digits).substr(digits.starts_with('+') ? 1 : 0)).value_or(0),
                      -largest, largest);
}

int tilesOf(const std::string& feet)
{
    constexpr int longest = 512;
    return std::clamp(wholeIn(feet) / 5, 1, longest);
}

} // namespace sandtable::d20
