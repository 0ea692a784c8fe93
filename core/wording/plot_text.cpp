#include "core/wording/plot_text.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/rules/objectives/objectives.h"
#include "core/rules/objectives/waves.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

std::int64_t ticksInAMeasure(const World& world)
{
    return world.scenario().isRealTime() ? realTimeTicksPerSecond : world.rules().ticksPerRound;
}

// Rounded up.
std::string roundsText(const World& world, std::int64_t ticks)
{
    const std::int64_t count = (ticks + ticksInAMeasure(world) - 1) / ticksInAMeasure(world);
    return world.scenario().isRealTime() ? fmt::format("{} s", count) : counted(count, "round");
}

std::string progressText(const World& world, std::int64_t done, std::int64_t wanted)
{
    return fmt::format("({} of {})", std::clamp<std::int64_t>(done, 0, wanted) / ticksInAMeasure(world),
                       roundsText(world, wanted));
}

std::string nameOf(const World& world, UnitId unit)
{
    return world.isFaceDown(unit) ? "a face-down unit" : world.scenario().label(unit);
}

std::string taskText(const World& world, std::size_t index)
{
    const Aim& aim = world.scenario().plot().aims[index];
    const std::string with = aim.unit ? " with " + nameOf(world, *aim.unit) : "";
    switch (aim.spec.kind) {
    case Goal::DefeatAll:
        return fmt::format("Defeat all ({} left)",
                           std::ranges::count_if(world.scenario().rivalsOf(world.scenario().party()),
                                                 [&](UnitId unit) { return isInTheFight(world, unit); }));
    case Goal::Defeat:
    case Goal::Protect:
        return fmt::format("{} {}{}", aim.spec.kind == Goal::Defeat ? "Defeat" : "Protect", nameOf(world, *aim.unit),
                           world.isStanding(*aim.unit) ? fmt::format(" ({} left)", world.healthLeft(*aim.unit)) : "");
    case Goal::Survive:
        return "Survive "
            + progressText(world, countOf(world.state().tick) - aim.graceTicks, aim.ticks - aim.graceTicks);
    case Goal::Reach:
        return fmt::format("Reach {}{}", excerpt(aim.spec.zone), with);
    case Goal::Hold:
        return fmt::format("Hold {}{} {}", excerpt(aim.spec.zone), with,
                           progressText(world, world.state().progress[index], aim.ticks));
    case Goal::All:
    case Goal::Any:
        break;
    }
    const auto parts = collected(aim.parts, [&](std::size_t part) { return objectiveText(world, part); });
    return fmt::format("[{}]", fmt::join(parts, aim.spec.kind == Goal::All ? " and " : " or "));
}

} // namespace

std::string objectiveText(const World& world, std::size_t aim)
{
    // In the order of the Standing enumerators.
    constexpr std::array marks{"", "", "\u2713 ", "\u2717 "};
    return marks[indexOf(standingOf(world, aim))] + taskText(world, aim);
}

std::string whyObjectiveIsLost(const Scenario& scenario, const BattleReport& report)
{
    if (!report.outcome || report.outcome->reason != EndReason::ObjectiveFailed)
        return {};
    const auto isDown = [&](UnitId unit) { return report.units[indexOf(unit)].knockedOut; };
    std::vector<std::string> sentences;
    for (const Aim& aim : scenario.plot().aims) {
        if (!aim.unit || !isDown(*aim.unit))
            continue;
        const std::string& name = scenario.label(*aim.unit);
        if (aim.spec.kind == Goal::Protect)
            sentences.push_back(fmt::format("{} had to be protected, and is knocked out.", name));
        else if (aim.spec.kind == Goal::Reach || aim.spec.kind == Goal::Hold)
            sentences.push_back(fmt::format("{} had to {} {}, and is knocked out.", name,
                                            aim.spec.kind == Goal::Reach ? "reach" : "hold", excerpt(aim.spec.zone)));
    }
    if (std::ranges::all_of(scenario.rivalsOf(scenario.party()), isDown))
        sentences.emplace_back("That is a defeat, even with no opponent standing.");
    return fmt::format("{}", fmt::join(sentences, "\n"));
}

std::string waveText(const World& world, std::size_t wave)
{
    const Wave& coming = world.scenario().plot().waves[wave];
    const std::string name = "Wave " + inQuotes(coming.spec.name);
    if (std::ranges::none_of(coming.members, [&](UnitId unit) { return world.isAway(unit); }))
        return {};
    if (const std::optional<Tick> arrival = world.state().arrivals[wave])
        return *arrival > world.state().tick
            ? fmt::format("{} in {}", name, roundsText(world, countOf(*arrival) - countOf(world.state().tick)))
            : name + " is due";
    if (coming.spec.after == WaveCue::KnockedOut)
        return fmt::format("{} once {} falls", name, nameOf(world, *coming.unit));
    return name
        + (coming.spec.after == WaveCue::ZoneEntered ? " once the party enters " + excerpt(coming.spec.zone)
                                                     : " once its side is down");
}

} // namespace sandtable
