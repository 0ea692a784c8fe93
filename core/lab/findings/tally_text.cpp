#include "core/lab/findings/tally_text.h"

#include "core/base/percent.h"
#include "core/base/strings.h"
#include "core/lab/findings/caveats.h"
#include "core/wording/report_text.h"

#include <fmt/format.h>

namespace sandtable {

std::string toText(const Scenario& scenario, const Tally& tally, std::uint64_t seed)
{
    std::string text = fmt::format(
        "{}: {}, seed {}, {}\n  {}\n", titleOf(scenario), counted(static_cast<std::int64_t>(tally.runs), "battle"),
        seed, tally.areAllAlike() ? "and every one the same" : "with 95% intervals", lineupSentence(tally.lineup));
    const auto addRow = [&](const std::string& label, const Rate& rate, std::uint64_t count) {
        text += fmt::format("  {:<16} {:>20} {:>10}\n", label,
                            rate.isOfOneBattle ? percentText(rate.rate) : toText(rate), count);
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
    if (const std::string price = priceSentence(tally); !price.empty())
        text += fmt::format("  {}\n", price);
    if (tally.areAllAlike())
        text += fmt::format("  {}\n", oneBattleSentence());
    return text;
}

std::string priceSentence(const Tally& tally)
{
    const std::optional<double> fallen = tally.meanFallen();
    if (!fallen)
        return {};
    return fmt::format("The party ends with {:.2f} fallen and {} of its health, on average.", *fallen,
                       percentText(tally.meanHealthLeft().value(), 0));
}

std::pair<std::string, std::string> shownInterval(const Rate& rate)
{
    return {percentFigure(std::min(100 * rate.low, 99.9), 1), percentFigure(std::max(100 * rate.high, 0.1), 1)};
}

std::string toText(const Rate& rate)
{
    if (rate.isOfOneBattle)
        return percentText(rate.rate) + " (every battle the same)";
    const auto [low, high] = shownInterval(rate);
    return fmt::format("{} ({}-{})", percentText(rate.rate), low, high);
}

} // namespace sandtable
