#include "core/wording/sight_text.h"

#include "core/base/lists.h"
#include "core/base/strings.h"

#include <fmt/format.h>

namespace sandtable {

std::string describe(const World& world, std::span<const SightBlocker> blockers)
{
    constexpr std::size_t mostNamed = 3;
    auto names = collected(blockers.first(std::min(blockers.size(), mostNamed)), [&](const SightBlocker& blocker) {
        return fmt::format("{} {}",
                           blocker.unit ? world.scenario().label(*blocker.unit)
                                        : excerpt(world.grid().terrainAt(blocker.cell).name),
                           toText(world.grid().tileAt(blocker.cell)));
    });
    if (blockers.size() > mostNamed)
        names.push_back(fmt::format("{} more", blockers.size() - mostNamed));
    if (names.size() < 2)
        return names.empty() ? "nothing" : names.front();
    return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

std::string describe(const World& world, const SightLine& line)
{
    if (!line.clear)
        return fmt::format("Blocked by {}{}", describe(world, line.blockers),
                           line.returnClear ? ". One way only: the line back is clear" : "");
    if (!line.blockers.empty())
        return fmt::format("Clear by mutual sight, though this way meets {}", describe(world, line.blockers));
    if (!line.returnClear)
        return fmt::format("Clear, one way only: the line back meets {}", describe(world, line.returnBlockers));
    return "Clear";
}

} // namespace sandtable
