#include "core/wording/sight_text.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/wording/position_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string blockerName(const World& world, const SightBlocker& blocker)
{
    const Grid& grid = world.grid();
    const std::string at = toText(grid.tileAt(blocker.cell));
    switch (blocker.kind) {
    case Obstacle::Kind::Height:
        return fmt::format("the ground at {} (height {})", at, grid.heightAt(blocker.cell));
    case Obstacle::Kind::Edge:
        return fmt::format("the {} between {} and {}", edgeName(grid.edgeBetween(blocker.cell, blocker.other).value()),
                           at, toText(grid.tileAt(blocker.other)));
    case Obstacle::Kind::Diagonal:
        return fmt::format("the corner where {} and {} meet", at, toText(grid.tileAt(blocker.other)));
    case Obstacle::Kind::Filling:
        break;
    }
    return fmt::format(
        "{} {}", blocker.unit ? world.scenario().label(*blocker.unit) : excerpt(grid.terrainAt(blocker.cell).name), at);
}

std::string howClear(const World& world, const SightLine& line)
{
    if (line.leans)
        return fmt::format("Clear by leaning out, from {} to {}", toText(world.grid().tileAt(line.from)),
                           toText(world.grid().tileAt(line.to)));
    if (!line.blockers.empty())
        return fmt::format("Clear by mutual sight, though this way meets {}", describe(world, line.blockers));
    if (!line.returnClear)
        return fmt::format("Clear, one way only: the line back meets {}", describe(world, line.returnBlockers));
    return line.overlooked.empty() ? "Clear" : "Clear, over " + describe(world, line.overlooked);
}

} // namespace

std::string describe(const World& world, std::span<const SightBlocker> blockers)
{
    constexpr std::size_t mostNamed = 3;
    auto names = collected(blockers.first(std::min(blockers.size(), mostNamed)),
                           [&](const SightBlocker& blocker) { return blockerName(world, blocker); });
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
    std::string text = howClear(world, line);
    if (line.shield.cover != Cover::None)
        text += ". It has " + describe(world.grid(), line.shield);
    else if (line.isFlanked)
        text += ". Flanked: its cover is on another side";
    return line.above != 0 ? text + ". It is " + riseText(-line.above) : text;
}

} // namespace sandtable
