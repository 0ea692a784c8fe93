#include "core/rules/actions/tasks.h"

#include "core/model/limits.h"
#include "core/rules/perception/hostility.h"

#include <fmt/format.h>

namespace sandtable {

namespace {

// Where a task is written, if it is a link of the chain.
const std::string* linkOf(const Arsenal& arsenal, const Task& task)
{
    if (const auto* reaction = std::get_if<Reaction>(&task))
        return reaction->isLink ? &arsenal[reaction->trigger.value()].path : nullptr;
    const auto* performance = std::get_if<Performance>(&task);
    return performance != nullptr && performance->stage != Performance::Stage::Begin
        ? &arsenal[performance->doer.action].path
        : nullptr;
}

// Those that come round again, in the order in which they first do.
std::vector<std::string> repeatedLinks(const World& world, const std::string& last)
{
    std::vector<std::string> seen;
    std::vector<std::string> repeated;
    for (const Task& task : world.state().agenda) {
        if (const std::string* path = linkOf(world.arsenal(), task); path != nullptr && !path->empty()) {
            if (std::ranges::count(seen, *path) == 1)
                repeated.push_back(*path);
            seen.push_back(*path);
        }
    }
    return repeated.empty() ? std::vector{last} : repeated;
}

} // namespace

void advanceAgenda(World& world, Events& events)
{
    std::vector<Task>& agenda = world.mutableState().agenda;
    Task task = std::move(agenda.back());
    agenda.pop_back();
    const std::ptrdiff_t below = std::ssize(agenda);
    const bool isOver = std::visit([&](auto& kind) { return advance(world, kind, events); }, task);
    std::reverse(agenda.begin() + below, agenda.end());
    // One that is over stays under what it set off, so that the chain can be counted and named.
    if (!isOver || (std::ssize(agenda) > below && linkOf(world.arsenal(), task) != nullptr))
        agenda.insert(agenda.begin() + below, std::move(task));
    if (world.state().fault)
        agenda.clear();
}

void orderAgenda(World& world)
{
    std::ranges::reverse(world.mutableState().agenda);
}

void workThroughAgenda(World& world, Events& events)
{
    for (orderAgenda(world); !world.state().agenda.empty();)
        advanceAgenda(world, events);
}

void settleSightings(World& world, Events& events)
{
    do {
        runAgenda(world, events);
        if (!world.state().fault)
            noteSightings(world);
    } while (!world.state().agenda.empty());
}

bool lengthenChain(World& world, const std::string& path)
{
    const std::vector<Task>& agenda = world.state().agenda;
    const auto isLink = [&](const Task& task) { return linkOf(world.arsenal(), task) != nullptr; };
    const bool isTooLong =
        std::ssize(agenda) >= limits::chainLength && std::ranges::count_if(agenda, isLink) >= limits::chainLength;
    if (!isTooLong && ++world.chainWork() <= limits::chainWork)
        return true;
    const std::vector<std::string> links = repeatedLinks(world, path);
    world.fail(
        errorAt(links.front(),
                fmt::format("a chain without end: {}{}; the limit is {}. Give a trigger a limit or a condition",
                            fmt::join(links, " sets off "),
                            links.size() > 1 ? ", which sets off the first again" : " is set off again and again",
                            isTooLong ? fmt::format("{} in a row", limits::chainLength)
                                      : fmt::format("{} from one command", limits::chainWork))));
    return false;
}

bool heedsInterruption(World& world, UnitId unit, Events& events)
{
    if (std::erase(world.mutableState().interrupted, unit) == 0)
        return false;
    world.report(events, Interrupted{unit});
    return true;
}

} // namespace sandtable
