#include "core/lab/findings/tally_text.h"

#include "core/base/percent.h"
#include "core/base/strings.h"
#include "core/wording/report_text.h"

#include <fmt/format.h>

namespace sandtable {

std::string toText(const Scenario& scenario, const Tally& tally, std::uint64_t seed)
{
    std::string text = fmt::format("{}: {}, seed {}, with 95% intervals\n", titleOf(scenario),
                                   counted(static_cast<std::int64_t>(tally.runs), "battle"), seed);
    const auto addRow = [&](const std::string& label, const Rate& rate, std::uint64_t count) {
        text += fmt::format("  {:<16} {:>20} {:>10}\n", label, toText(rate), count);
    };
    for (const SideId side : scenario.sideIds())
        addRow("Won by " + excerpt(scenario.sideName(side)), tally.winRate(side), tally.wins[indexOf(side)]);
    addRow("Drawn", tally.drawRate(), tally.draws);
    for (const SideId side : scenario.playsKnockEarly() ? scenario.sideIds() : std::span<const SideId>()) {
        addRow("Knocked: " + excerpt(scenario.sideName(side)), tally.knockRate(side), tally.knocks[indexOf(side)]);
        if (tally.knocks[indexOf(side)] > 0)
            addRow("  and then won", tally.knockWinRate(side), tally.knockWins[indexOf(side)]);
    }
    if (const auto seconds = tally.meanSecondsDecided(); seconds && scenario.isRealTime())
        text += fmt::format("  A decided fight lasts {:.1f} s on average.\n", *seconds);
    else if (const auto turns = tally.meanTurnsDecided())
        text += fmt::format("  A decided battle lasts {:.1f} turns on average.\n", *turns);
    return text;
}

std::pair<std::string, std::string> shownInterval(const Rate& rate)
{
    return {percentFigure(std::min(100 * rate.low, 99.9), 1), percentFigure(std::max(100 * rate.high, 0.1), 1)};
}

std::string toText(const Rate& rate)
{
    const auto [low, high] = shownInterval(rate);
    return fmt::format("{} ({}-{})", percentText(rate.rate), low, high);
}

} // namespace sandtable
