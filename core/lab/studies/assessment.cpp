#include "core/lab/studies/assessment.h"

#include "core/wording/measure_text.h"

#include <map>
#include <set>

namespace sandtable {
namespace {

// In usual tolerances: further than any figure that is worth telling apart.
constexpr double farOff = 1000;

// The study's own batch serves a criterion that names the one who plays it anyway.
std::optional<AiProfile> otherPlayerOf(const Criterion& criterion, const Scenario& scenario, const Study& study)
{
    const bool isAnAgents = std::ranges::count(study.agents, scenario.sideName(scenario.party()), &AgentSeat::side) > 0;
    const std::optional<AiProfile> own = study.player ? study.player : scenario.player();
    return criterion.player == own && !isAnAgents ? std::nullopt : criterion.player;
}

} // namespace

bool Ruling::isInDoubt() const
{
    if (!estimate || estimate->isOfOneBattle)
        return false;
    const auto isWithin = [&](const std::optional<double>& end) {
        return end && *end > estimate->low && *end < estimate->high;
    };
    return isWithin(criterion.least) || isWithin(criterion.most);
}

double Ruling::leeway() const
{
    if (!estimate)
        return -farOff;
    double least = farOff;
    if (criterion.least)
        least = (estimate->rate - *criterion.least) / usualTolerance(criterion.measure, *criterion.least);
    if (criterion.most)
        least =
            std::min(least, (*criterion.most - estimate->rate) / usualTolerance(criterion.measure, *criterion.most));
    return isMet() ? std::max(0.0, least) : least;
}

double Assessment::shortfall() const
{
    double sum = 0;
    for (const Ruling& ruling : rulings)
        sum += std::max(0.0, -ruling.leeway());
    return sum;
}

Ruling rulingOn(const Criterion& criterion, const Scenario& scenario, const Tally& tally)
{
    return {criterion, estimateOf(scenario, tally, criterion.measure), tally.runs, tally.lineup};
}

Study studyFor(std::optional<AiProfile> player, const Scenario& scenario, Study study)
{
    if (!player)
        return study;
    const std::optional<AiProfile> own = study.player ? study.player : scenario.player();
    if (player == AiProfile::Expert && own != player && !scenario.isRealTime())
        study.runs = (study.runs + 9) / 10;
    study.player = player;
    std::erase_if(study.agents,
                  [&](const AgentSeat& seat) { return seat.side == scenario.sideName(scenario.party()); });
    return study;
}

std::vector<std::string> missesIn(const Assessment& assessment)
{
    std::vector<std::string> misses;
    for (const Ruling& ruling : assessment.rulings)
        if (ruling.isMissed())
            misses.push_back(missText(ruling.criterion,
                                      ruling.estimate ? std::optional(ruling.estimate->rate) : std::nullopt,
                                      assessment.isRealTime));
    return misses;
}

std::uint64_t battlesToAssess(const Scenario& scenario, std::span<const Criterion> criteria, const Study& study)
{
    std::set<std::optional<AiProfile>> players;
    std::uint64_t battles = 0;
    for (const Criterion& criterion : criteria)
        if (const auto player = otherPlayerOf(criterion, scenario, study); players.insert(player).second)
            battles += studyFor(player, scenario, study).options().runs;
    return battles;
}

Result<Assessment> assess(const Scenario& scenario, std::span<const Criterion> criteria, const Study& study,
                          const Tally* played)
{
    std::map<std::optional<AiProfile>, std::optional<Tally>> tallies;
    if (played != nullptr)
        tallies[std::nullopt] = *played;
    for (const Criterion& criterion : criteria)
        if (const auto player = otherPlayerOf(criterion, scenario, study); tallies.try_emplace(player).second)
            studyFor(player, scenario, study).expect(1);
    Assessment assessment{{}, scenario.isRealTime()};
    assessment.rulings.reserve(criteria.size());
    for (const Criterion& criterion : criteria) {
        const std::optional<AiProfile> player = otherPlayerOf(criterion, scenario, study);
        std::optional<Tally>& tally = tallies[player];
        if (!tally) {
            Result<Tally> measured = measure(scenario, studyFor(player, scenario, study));
            if (!measured)
                return tl::make_unexpected(measured.error());
            tally = std::move(*measured);
        }
        assessment.rulings.push_back(rulingOn(criterion, scenario, *tally));
    }
    return assessment;
}

Result<Assessment> assess(const Scenario& scenario, const Study& study, const Tally* played)
{
    return assess(scenario, criteriaOf(scenario.spec().expected), study, played);
}

} // namespace sandtable
