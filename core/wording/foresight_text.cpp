#include "core/wording/foresight_text.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/model/value.h"
#include "core/rules/actions/statuses.h"
#include "core/wording/command_text.h"
#include "core/wording/event_text.h"
#include "core/wording/refusal_text.h"

#include <fmt/format.h>

namespace sandtable {

namespace {

std::string shareText(double chance)
{
    return toText(asChance(100 * chance));
}

// Runs of amounts share a line where there are too many to read.
std::string barsOf(const std::map<int, double>& health)
{
    constexpr std::size_t mostLines = 24;
    constexpr double longestBar = 40;
    const int width = health.size() <= mostLines ? 1 : health.rbegin()->first / static_cast<int>(mostLines) + 1;
    std::map<int, double> runs;
    for (const auto& [left, chance] : health)
        runs[left == 0 ? 0 : (left - 1) / width * width + 1] += chance;
    std::string text;
    for (const auto& [least, chance] : runs) {
        const std::string label = least == 0
            ? "KO"
            : (width == 1 ? std::to_string(least)
                          : fmt::format("{}-{}", least, std::min(least + width - 1, health.rbegin()->first)));
        text += std::string(
                    trimmed(fmt::format(".{:>9} {:>8} {}", label, shareText(chance),
                                        std::string(static_cast<std::size_t>(std::lround(chance * longestBar)), '#'))))
                    .substr(1)
            + '\n';
    }
    return text;
}

} // namespace

Result<Foresight> forecastOrder(const Battle& battle, std::span<const std::string> words)
{
    const Result<Command> order = parseCommand(battle.scenario(), words);
    if (!order)
        return tl::make_unexpected(order.error());
    const std::optional<UnitId> unit = orderedUnit(*order);
    if (!unit || endsTheTurn(*order) || std::holds_alternative<Delay>(*order) || std::holds_alternative<Knock>(*order))
        return failure(
            foundButAllowed(inQuotes(words.front()), "an order within a turn, such as attack, use, use-at or move"));
    const auto seen = battle.foresee(*order);
    if (!seen)
        return failure(describe(battle.inTurnOf(*unit), *order, seen.error()));
    const Foresight& ways = seen->value();
    return ways.fault ? tl::make_unexpected(*ways.fault) : Result<Foresight>(ways);
}

std::vector<UnitId> unitsAtStake(const World& world, const Foresight& seen)
{
    std::vector<UnitId> units;
    for (const UnitId unit : world.scenario().unitIds()) {
        const Outlook& outlook = seen.units[indexOf(unit)];
        const bool gainsStatus = std::ranges::any_of(
            outlook.statuses, [&](const auto& borne) { return timeLeftOf(world, unit, borne.first) == 0; });
        if (outlook.health.size() > 1 || !outlook.health.contains(world.healthLeft(unit)) || gainsStatus)
            units.push_back(unit);
    }
    return units;
}

std::string outlookText(const World& world, UnitId unit, const Outlook& outlook)
{
    double mean = 0;
    for (const auto& [left, chance] : outlook.health)
        mean += left * chance;
    std::string text = outlook.health.size() > 1
        ? fmt::format("{} to about {:.1f}", world.healthLeft(unit), mean)
        : (outlook.health.contains(world.healthLeft(unit)) ? fmt::format("stays at {}", mean)
                                                           : fmt::format("{} to {}", world.healthLeft(unit), mean));
    if (outlook.health.contains(0))
        text += ", KO " + shareText(outlook.health.at(0));
    for (const auto& [status, chance] : outlook.statuses)
        if (timeLeftOf(world, unit, status) == 0)
            text += fmt::format(", {} {}", excerpt(world.arsenal()[status].name), shareText(chance));
    return text;
}

std::vector<std::string> partLines(const Scenario& scenario, const Foresight& seen)
{
    std::vector<std::string> lines;
    for (const Happening& part : seen.parts) {
        const auto* trigger = std::get_if<Triggered>(&part);
        std::string line = trigger != nullptr
            ? fmt::format("{}'s {} can go off", scenario.label(trigger->unit), excerpt(trigger->trait))
            : describe(scenario, part);
        if (!isAmong(lines, line))
            lines.push_back(std::move(line));
    }
    return lines;
}

std::string toText(const World& world, const Foresight& seen)
{
    std::string text =
        seen.isExact ? "" : "There are too many outcomes to count, so these are the shares of a sample.\n";
    const std::vector<UnitId> units = unitsAtStake(world, seen);
    for (const UnitId unit : units)
        text +=
            fmt::format("{}: {}\n{}", world.scenario().label(unit), outlookText(world, unit, seen.units[indexOf(unit)]),
                        barsOf(seen.units[indexOf(unit)].health));
    if (units.empty())
        text += "Nobody's health or statuses can change.\n";
    for (const std::string& line : partLines(world.scenario(), seen))
        text += line + '\n';
    return text;
}

} // namespace sandtable
