#include "core/rules/objectives/objectives.h"

#include "core/rules/objectives/waves.h"

#include <algorithm>

namespace sandtable {
namespace {

Standing metIf(bool isSo)
{
    return isSo ? Standing::Met : Standing::Pending;
}

template <typename Judge>
Standing combined(std::span<const std::size_t> parts, bool needsAll, Judge judge)
{
    std::array<std::size_t, 4> counts{};
    for (const std::size_t part : parts)
        ++counts[indexOf(judge(part))];
    const auto some = [&](Standing standing) { return counts[indexOf(standing)] > 0; };
    if (needsAll) {
        if (some(Standing::Failed) || some(Standing::Pending))
            return some(Standing::Failed) ? Standing::Failed : Standing::Pending;
        return some(Standing::Met) ? Standing::Met : Standing::Holding;
    }
    if (some(Standing::Met) || some(Standing::Holding))
        return some(Standing::Met) ? Standing::Met : Standing::Holding;
    return some(Standing::Pending) ? Standing::Pending : Standing::Failed;
}

// Where its last whole step ended, so that a tile which it has only reserved does not count.
bool standsIn(const World& world, UnitId unit, const Zone& zone)
{
    return world.isFighter(unit) && world.standsOnAny(unit, [&](Cell cell) { return zone.contains(cell); });
}

bool isHeld(const World& world, const Aim& aim)
{
    const Zone& zone = world.scenario().plot().zones[aim.zone];
    return isEntered(world, zone, aim.unit)
        && std::ranges::none_of(world.scenario().rivalsOf(world.scenario().party()),
                                [&](UnitId rival) { return standsIn(world, rival, zone); });
}

// Were nothing to happen but the passing of time.
Standing standingInTime(const World& world, std::size_t aim)
{
    const Aim& wanted = world.scenario().plot().aims[aim];
    if (wanted.spec.kind == Goal::All || wanted.spec.kind == Goal::Any)
        return combined(wanted.parts, wanted.spec.kind == Goal::All,
                        [&](std::size_t part) { return standingInTime(world, part); });
    return wanted.spec.kind == Goal::Survive ? Standing::Met : standingOf(world, aim);
}

} // namespace

Standing standingOf(const World& world, std::size_t aim)
{
    const Aim& wanted = world.scenario().plot().aims[aim];
    const std::int64_t progress = world.state().progress[aim];
    switch (wanted.spec.kind) {
    case Goal::DefeatAll:
        return metIf(std::ranges::none_of(world.scenario().rivalsOf(world.scenario().party()),
                                          [&](UnitId rival) { return isInTheFight(world, rival); }));
    case Goal::Defeat:
        return metIf(world.isKnockedOut(wanted.unit.value()));
    case Goal::Protect:
        return world.isKnockedOut(wanted.unit.value()) ? Standing::Failed : Standing::Holding;
    case Goal::Survive:
        return metIf(countOf(world.state().tick) >= wanted.ticks);
    case Goal::Reach:
    case Goal::Hold:
        if (progress >= (wanted.spec.kind == Goal::Hold ? wanted.ticks : 1))
            return Standing::Met;
        return wanted.unit && world.isKnockedOut(*wanted.unit) ? Standing::Failed : Standing::Pending;
    case Goal::All:
    case Goal::Any:
        break;
    }
    return combined(wanted.parts, wanted.spec.kind == Goal::All,
                    [&](std::size_t part) { return standingOf(world, part); });
}

Standing overallStanding(const World& world)
{
    const std::vector<std::size_t>& top = world.scenario().plot().topAims;
    return top.empty() ? Standing::Pending
                       : combined(top, world.rules().objectivesNeeded == Combination::All,
                                  [&](std::size_t aim) { return standingOf(world, aim); });
}

bool isWonByWaiting(const World& world)
{
    const Plot& plot = world.scenario().plot();
    return std::ranges::any_of(plot.aims, [](const Aim& aim) { return aim.spec.kind == Goal::Survive; })
        && combined(plot.topAims, world.rules().objectivesNeeded == Combination::All,
                    [&](std::size_t aim) { return standingInTime(world, aim); })
        == Standing::Met;
}

bool isEntered(const World& world, const Zone& zone, std::optional<UnitId> unit)
{
    return std::ranges::any_of(world.scenario().unitIds(), [&](UnitId other) {
        return (unit ? other == *unit : world.sideOf(other) == world.scenario().party())
            && standsIn(world, other, zone);
    });
}

void trackObjectives(World& world, std::int64_t elapsed)
{
    const Plot& plot = world.scenario().plot();
    for (std::size_t index = 0; index < plot.aims.size(); ++index) {
        const Aim& aim = plot.aims[index];
        std::int64_t& progress = world.mutableState().progress[index];
        if (aim.spec.kind == Goal::Reach && isEntered(world, plot.zones[aim.zone], aim.unit))
            progress = 1;
        else if (aim.spec.kind == Goal::Hold && progress < aim.ticks)
            progress = isHeld(world, aim) ? progress + elapsed : 0;
    }
}

std::optional<std::int64_t> ticksToNextObjective(const World& world)
{
    const Plot& plot = world.scenario().plot();
    std::optional<std::int64_t> soonest;
    for (std::size_t index = 0; index < plot.aims.size(); ++index) {
        const Aim& aim = plot.aims[index];
        const bool isHolding = aim.spec.kind == Goal::Hold && isHeld(world, aim);
        const std::int64_t left = aim.ticks - (isHolding ? world.state().progress[index] : countOf(world.state().tick));
        if ((isHolding || aim.spec.kind == Goal::Survive) && left > 0)
            soonest = std::min(soonest.value_or(left), left);
    }
    return soonest;
}

} // namespace sandtable
