#include "core/dialogue/entrances.h"

#include <algorithm>

namespace sandtable {
namespace {

// The exchange that began the conversation, or began it again.
const Exchange& openingOf(const Exchange& last)
{
    const Exchange* opening = &last;
    while (opening->input != beginStory)
        opening = opening->previous;
    return *opening;
}

bool followsList(const Entrance& entrance, const Exchange& last)
{
    const Exchange& opening = openingOf(last);
    if (opening.knot != entrance.knot || last.depth - opening.depth > entrance.choices.size())
        return false;
    for (const Exchange* step = &last; step != &opening; step = step->previous)
        if (step->input != entrance.choices[step->depth - opening.depth - 1])
            return false;
    return true;
}

} // namespace

std::optional<int> listedAnswer(const Entrance& entrance, const Exchange& last)
{
    const std::size_t given = last.depth - openingOf(last).depth;
    if (given >= entrance.choices.size() || last.ending != Ending::None || !followsList(entrance, last))
        return std::nullopt;
    return entrance.choices[given] != beginStory ? std::optional(entrance.choices[given]) : std::nullopt;
}

std::vector<const Exchange*> playEntrance(const Entrance& entrance, const Exchange* from, const EntrySource& next)
{
    std::vector<const Exchange*> path;
    for (const Exchange* last = next(from, {beginStory, entrance.knot}); last != nullptr;) {
        path.push_back(last);
        const std::optional<int> answer = last->passage.fault ? std::nullopt : listedAnswer(entrance, *last);
        if (!answer || *answer > std::ssize(last->passage.choices))
            return path;
        last = next(last, *answer);
    }
    return {};
}

Entrances::Entrances(std::vector<Entrance> all, const StorySetup& setup)
    : m_all(std::move(all))
{
    std::size_t passages = 0;
    for (const Entrance& entrance : m_all)
        passages += 1 + entrance.choices.size();
    for (std::size_t ahead = passages; m_remembered < mostRemembered; ++m_remembered) {
        ahead = passages * (1 + ahead);
        if (ahead > (setup.isLuckless ? mostPassages : mostPassagesWithLuck))
            break;
    }
}

std::optional<std::size_t> Entrances::find(const Entrance& entrance) const
{
    const auto found = std::ranges::find(m_all, entrance);
    return found != m_all.end() ? std::optional(static_cast<std::size_t>(found - m_all.begin())) : std::nullopt;
}

const Exchange* Entrances::listedEntryOf(const Exchange* last) const
{
    const auto leadsThere = [&](const Entrance& entrance) { return followsList(entrance, *last); };
    return last != nullptr && std::ranges::any_of(m_all, leadsThere) ? &openingOf(*last) : nullptr;
}

const Exchange* Entrances::footingAfter(const Exchange* last) const
{
    const Exchange* latest = listedEntryOf(last);
    int inARow = 0;
    for (const Exchange* entry = latest; entry != nullptr; entry = listedEntryOf(entry->previous))
        ++inARow;
    return latest != nullptr && inARow >= m_remembered ? latest->previous : last;
}

bool Entrances::explore(const Exchange* last, const EntrySource& next) const
{
    const Exchange* footing = footingAfter(last);
    return std::ranges::all_of(m_all, [&](const Entrance& entrance) {
        const std::vector<const Exchange*> path = playEntrance(entrance, footing, next);
        // One that will be forgotten leads back to this footing.
        return !path.empty() && std::ranges::all_of(path, [&](const Exchange* step) {
            return step->passage.fault || footingAfter(step) != step || explore(step, next);
        });
    });
}

} // namespace sandtable
