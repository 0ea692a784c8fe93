#include "core/lab/findings/campaign_findings.h"

#include "core/base/percent.h"
#include "core/base/strings.h"
#include "core/lab/findings/tally_text.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string stageName(const Itinerary& itinerary, std::size_t stage)
{
    return fmt::format("{}. {}", stage + 1, excerpt(itinerary.legs[stage].title));
}

std::string spikeMark(const Curve& curve, std::size_t stage)
{
    return std::ranges::count(spikesOf(curve), stage, &Spike::stage) > 0 ? "! " : "";
}

std::vector<TableCell> stageRow(const Itinerary& itinerary, const Curve& curve, std::size_t stage)
{
    const StageFigures& figures = curve.stages[stage];
    const std::optional<int> level = itinerary.campaign.levelAt(stage);
    const std::optional<Rate> odds = figures.odds();
    return {{stageName(itinerary, stage)},
            {level ? std::to_string(*level) : "-"},
            {std::to_string(figures.tally.runs)},
            {odds ? percentText(figures.meanHealthOnArrival().value(), 0) : "-"},
            {odds ? fmt::format("{:.2f}", figures.meanFallenOnArrival().value()) : "-"},
            {odds ? spikeMark(curve, stage) + toText(*odds) : "not reached"},
            {percentText(figures.freshOdds().rate)}};
}

Section stagesSection(const Itinerary& itinerary, const Curve& curve)
{
    const Campaign& campaign = itinerary.campaign;
    Table table{{"Encounter", "Level", "Reached", "Health", "Fallen", "Party wins", "If fresh"}};
    for (std::size_t stage = 0; stage < curve.stages.size(); ++stage)
        table.rows.push_back(stageRow(itinerary, curve, stage));
    std::string note = fmt::format("Played by {}. {} Health and fallen are on arrival.",
                                   playerNameOf(curve).value_or("each unit's own AI"), carrySentence(campaign.carry));
    for (std::size_t stage = 0; stage + 1 < curve.stages.size() && campaign.carry.isAnything(); ++stage)
        if (const std::string rest = restText(campaign.stages[stage].rest); !rest.empty())
            note += fmt::format("\n  A rest after {} {}.", stage + 1, rest);
    return {fmt::format("{}: {}, seed {}, with 95% intervals",
                        campaign.name.empty() ? "Campaign" : excerpt(campaign.name),
                        counted(static_cast<std::int64_t>(curve.runs), "run"), curve.stages.front().seed),
            note,
            {},
            table};
}

Section playersSection(const Itinerary& itinerary, std::span<const Curve> players)
{
    Table table{{"Encounter"}};
    for (std::size_t stage = 0; stage < itinerary.legs.size(); ++stage)
        table.rows.push_back({{stageName(itinerary, stage)}});
    table.rows.push_back({{"Finishes"}});
    for (const Curve& curve : players) {
        table.headings.push_back(playerText(curve));
        for (std::size_t stage = 0; stage < curve.stages.size(); ++stage) {
            const std::optional<Rate> odds = curve.stages[stage].odds();
            table.rows[stage].push_back({odds ? spikeMark(curve, stage) + percentText(odds->rate) : "-"});
        }
        table.rows.back().push_back({percentText(curve.finishRate().rate)});
    }
    return {"The curve for each player",
            "Wins among the runs that got there. ! marks a spike, and - that none did.",
            {},
            table};
}

Section spikesSection(const Itinerary& itinerary, const Curve& headline, std::span<const Curve> players)
{
    std::vector<std::string> lines;
    const auto add = [&](const Curve& curve) {
        for (const Spike& spike : spikesOf(curve))
            lines.push_back(fmt::format("{}, {}: {}", stageName(itinerary, spike.stage), playerText(curve),
                                        spikeSentence(itinerary, curve, spike)));
    };
    add(headline);
    for (const Curve& curve : players)
        if (curve.player != headline.player)
            add(curve);
    if (lines.empty())
        return {"No spikes", noSpikeSentence()};
    return {.title = "Spikes", .note = fmt::format("{}", fmt::join(lines, "\n  ")), .isWarning = true};
}

} // namespace

std::optional<std::string> playerNameOf(const Curve& curve)
{
    const std::optional<std::string> name = playerNameOf(curve.stages.front().tally.lineup);
    const bool isAlike = std::ranges::all_of(
        curve.stages, [&](const StageFigures& stage) { return playerNameOf(stage.tally.lineup) == name; });
    if (curve.player)
        return toText(AiSpec{*curve.player});
    return isAlike ? name : std::nullopt;
}

std::string playerText(const Curve& curve)
{
    return playerNameOf(curve).value_or("as written");
}

std::string restText(const Rest& rest)
{
    std::vector<std::string> parts;
    if (rest.healPercent > 0)
        parts.push_back(fmt::format("heals {}%", rest.healPercent));
    if (rest.restoresResources)
        parts.emplace_back("restores resources");
    if (rest.raisesFallen)
        parts.emplace_back("raises the fallen");
    return listed(parts);
}

std::string carrySentence(Carry carry)
{
    std::vector<std::string> parts;
    for (const auto& [isCarried, name] :
         {std::pair(carry.wounds, "wounds"), {carry.resources, "resources"}, {carry.fallen, "the fallen"}})
        if (isCarried)
            parts.emplace_back(name);
    return parts.empty() ? "Nothing carries over." : "What carries over: " + listed(parts) + ".";
}

std::string spikeSentence(const Itinerary& itinerary, const Curve& curve, const Spike& spike)
{
    const StageFigures& figures = curve.stages[spike.stage];
    const double odds = figures.odds().value().rate;
    std::string text = fmt::format("The party wins {}, against {} at {}.", percentText(odds, 0),
                                   percentText(curve.stages[spike.neighbour].odds().value().rate, 0),
                                   excerpt(itinerary.legs[spike.neighbour].title));
    if (const double fresh = figures.freshOdds().rate;
        itinerary.campaign.carry.isAnything() && fresh - odds > spike.drop.rate / 2)
        text += fmt::format(" It arrives worn down: fresh, it wins {}.", percentText(fresh, 0));
    return text;
}

std::string noSpikeSentence()
{
    return fmt::format("No encounter's odds are clearly more than {:.0f} points below the one before.",
                       100 * spikeDrop);
}

Findings findingsOf(const Itinerary& itinerary, const Curve& headline, std::span<const Curve> players)
{
    Findings findings{stagesSection(itinerary, headline)};
    if (players.size() > 1)
        findings.push_back(playersSection(itinerary, players));
    findings.push_back(spikesSection(itinerary, headline, players));
    findings.push_back(
        {fmt::format("Chance of finishing, {}: {}", playerText(headline), toText(headline.finishRate()))});
    return findings;
}

} // namespace sandtable
