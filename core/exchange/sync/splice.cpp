#include "core/exchange/sync/splice.h"

#include "core/base/lists.h"
#include "core/base/strings.h"

#include <algorithm>
#include <span>

namespace sandtable {
namespace {

void putInOrder(std::vector<Splice>& splices)
{
    sortStably(splices, [](const Splice& one) { return std::pair(one.replaced.begin, one.replaced.end); });
}

// Out to the ends of its lines, or as far as anybody would read.
Span widened(std::string_view text, Span span)
{
    constexpr std::size_t farthest = 160;
    const auto isBreak = [&](std::size_t at) { return text[at] == '\n' || text[at] == '\r'; };
    Span wide = span;
    while (wide.begin > 0 && !isBreak(wide.begin - 1)
           && (span.begin - wide.begin < farthest || isUtf8Continuation(text[wide.begin])))
        --wide.begin;
    while (wide.end < text.size() && !isBreak(wide.end)
           && (wide.end - span.end < farthest || isUtf8Continuation(text[wide.end])))
        ++wide.end;
    return wide;
}

std::vector<std::string_view> linesOf(std::string_view text)
{
    std::vector<std::string_view> lines;
    while (!text.empty())
        lines.push_back(takeLine(text));
    return lines;
}

// A line that both have, in order, is no change.
void addChanges(std::string_view before, std::string_view after, std::size_t number, std::vector<ChangedLine>& changes)
{
    const std::vector<std::string_view> fresh = linesOf(after);
    auto next = fresh.begin();
    const auto addUpTo = [&](auto end) {
        for (; next != end; ++next)
            changes.push_back({number, true, std::string(*next)});
    };
    std::size_t at = number;
    for (const std::string_view line : linesOf(before)) {
        if (const auto kept = std::find(next, fresh.end(), line); kept != fresh.end()) {
            addUpTo(kept);
            ++next;
            number = at + 1;
        } else {
            changes.push_back({at, false, std::string(line)});
        }
        ++at;
    }
    addUpTo(fresh.end());
}

} // namespace

std::string spliced(std::string_view text, std::vector<Splice> splices)
{
    putInOrder(splices);
    std::string result;
    std::size_t done = 0;
    for (const Splice& splice : splices) {
        result.append(text.substr(done, std::max(done, splice.replaced.begin) - done)).append(splice.text);
        done = std::max(done, splice.replaced.end);
    }
    return result.append(text.substr(done));
}

std::vector<ChangedLine> linesChangedBy(std::string_view text, std::vector<Splice> splices)
{
    putInOrder(splices);
    std::vector<ChangedLine> changes;
    std::size_t counted = 0;
    std::size_t number = 1;
    for (auto next = splices.begin(); next != splices.end();) {
        Span lines = widened(text, next->replaced);
        std::vector<Splice> within;
        for (; next != splices.end() && widened(text, next->replaced).begin <= lines.end; ++next) {
            lines.end = widened(text, next->replaced).end;
            within.push_back({{next->replaced.begin - lines.begin, next->replaced.end - lines.begin}, next->text});
        }
        number += static_cast<std::size_t>(std::ranges::count(Span{counted, lines.begin}.in(text), '\n'));
        counted = lines.begin;
        addChanges(lines.in(text), spliced(lines.in(text), within), number, changes);
    }
    return changes;
}

std::string_view spaceBefore(std::string_view text, std::size_t place)
{
    text = text.substr(0, place);
    return text.substr(text.find_last_not_of(" \t\r\n") + 1);
}

std::string_view takeLine(std::string_view& text)
{
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return line;
}

} // namespace sandtable
