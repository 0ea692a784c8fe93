#include "core/exchange/sync/ledger.h"

#include "core/base/strings.h"

#include <fmt/format.h>

// An item is `at=[4, 5]; name=orc|Orc 2`: the file's value and, where that differs, ours after a bar. A backslash makes
// the next character plain.
namespace sandtable {
namespace {

constexpr std::string_view marks = "=|;\\";

std::string escaped(std::string_view text)
{
    std::string plain;
    for (const char letter : text)
        plain.append(marks.find(letter) != std::string_view::npos ? 1 : 0, '\\').append(1, letter);
    return plain;
}

// Also takes the mark that ends it, which it gives.
char takePart(std::string_view& text, std::string& part)
{
    while (!text.empty()) {
        const bool isEscape = text.front() == '\\' && text.size() > 1;
        const char letter = text[isEscape ? 1 : 0];
        text.remove_prefix(isEscape ? 2 : 1);
        if (!isEscape && marks.find(letter) != std::string_view::npos)
            return letter;
        part += letter;
    }
    return ';';
}

Agreed agreedIn(std::string_view text)
{
    Agreed agreed;
    while (!text.empty()) {
        std::string key;
        std::string there;
        std::string here;
        if (takePart(text, key) != '=')
            continue;
        if (takePart(text, there) == '|')
            takePart(text, here);
        else
            here = there;
        setFact(agreed.there, std::string(trimmed(key)), there);
        setFact(agreed.here, std::string(trimmed(key)), here);
    }
    return agreed;
}

std::string textOf(const Agreed& agreed)
{
    Facts all = agreed.there;
    all.insert(agreed.here.begin(), agreed.here.end());
    std::vector<std::string> entries;
    for (const auto& [key, any] : all) {
        const std::string there = factIn(agreed.there, key);
        const std::string here = factIn(agreed.here, key);
        entries.push_back(escaped(key) + '=' + escaped(there) + (here != there ? '|' + escaped(here) : ""));
    }
    return fmt::format("{}", fmt::join(entries, "; "));
}

} // namespace

std::string factIn(const Facts& facts, std::string_view key)
{
    const auto found = facts.find(key);
    return found != facts.end() ? found->second : std::string();
}

void setFact(Facts& facts, const std::string& key, const std::string& text)
{
    if (text.empty())
        facts.erase(key);
    else
        facts.insert_or_assign(key, text);
}

Ledger ledgerIn(const FieldValues& values, std::string_view key)
{
    Ledger ledger;
    if (const auto written = values.find(key); written != values.end())
        for (const auto& [item, entry] : std::get<NamedValues>(written->second))
            if (const auto* text = std::get_if<std::string>(&entry))
                ledger.emplace(item, agreedIn(*text));
    return ledger;
}

void setLedger(FieldValues& values, std::string_view key, const Ledger& ledger)
{
    NamedValues table;
    for (const auto& [item, agreed] : ledger)
        table.emplace(item, textOf(agreed));
    if (table.empty())
        values.erase(std::string(key));
    else
        values.insert_or_assign(std::string(key), std::move(table));
}

} // namespace sandtable
