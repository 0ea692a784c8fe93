#include "core/lab/studies/tuning.h"

#include "core/base/lists.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <map>
#include <set>

namespace sandtable {
namespace {

// A win rate need not rise steadily, so the whole range is looked over before any part of it is halved.
constexpr std::size_t firstIntervals = 8;

struct Abandoned {
    Diagnostic reason;
};

template <typename T>
T orAbandon(Result<T> result)
{
    if (!result)
        throw Abandoned{std::move(result.error())};
    return std::move(*result);
}

// The dials' ranges are one ladder, with a rung for each step of the finest.
class Tuner {
public:
    Tuner(const Scenario& scenario, TuningGoal goal, const Study& study)
        : m_scenario(scenario)
        , m_study(study)
        , m_fresh(study)
    {
        m_result.goal = std::move(goal);
        m_result.freshSeed = ++m_fresh.seed;
        for (const Dial& dial : dials()) {
            m_top = std::max(m_top, dial.steps());
            m_result.before.values.push_back(dial.current);
        }
        if (std::ranges::none_of(dials(), &Dial::isInRulebook))
            m_result.goal.others.clear();
    }

    Tuning run()
    {
        m_study.expect(firstIntervals + 4 + std::bit_width(m_top / firstIntervals)
                       + (dials().size() > 1 ? 2 * dials().size() : 0));
        m_result.before.winRate = rateWith(m_result.before.values, m_fresh);
        if (dials().size() > 1)
            orient();
        std::size_t best = search();
        m_result.best = confirmed(best);
        m_result.end = m_result.below && m_result.above ? Tuning::End::JumpsOver : Tuning::End::OutOfRange;
        if (!m_result.goal.others.empty())
            respectOthers(best);
        if (missOf(m_result.best.winRate) <= m_result.goal.tolerance)
            m_result.end = Tuning::End::Reached;
        for (const auto& [rung, rate] : m_rates)
            m_result.tried.push_back({valuesAt(rung), rate});
        lookForQuirk(m_result.tried);
        return m_result;
    }

private:
    std::vector<Dial>& dials() { return m_result.goal.dials; }
    double missOf(const Rate& rate) const { return std::abs(rate.rate - m_result.goal.target); }
    bool isBelow(std::size_t rung) { return rateAt(rung).rate < m_result.goal.target; }

    std::vector<double> valuesAt(std::size_t rung)
    {
        const double share = m_top > 0 ? static_cast<double>(rung) / static_cast<double>(m_top) : 0;
        return collected(dials(), [&](const Dial& dial) {
            return dial.valueAt(static_cast<std::size_t>(std::llround(share * static_cast<double>(dial.steps()))));
        });
    }

    ScenarioPtr scenarioWith(const std::vector<double>& values) const
    {
        return orAbandon(varied(m_scenario, m_result.assignmentsOf({values, {}})));
    }

    Rate rateWith(const std::vector<double>& values, const Study& study)
    {
        const ScenarioPtr played = scenarioWith(values);
        const Tally tally = orAbandon(measure(*played, study));
        m_result.lineup = tally.lineup;
        return tally.winRate(played->party());
    }

    void lookForQuirk(std::span<const TuningPoint> line)
    {
        const auto variants = collected(
            line, [&](const TuningPoint& point) { return RatedVariant{m_result.assignmentsOf(point), point.winRate}; });
        if (!m_result.quirk)
            m_result.quirk = quirkAlong(m_scenario, variants, Measure::Wins);
    }

    const Rate& rateAt(std::size_t rung)
    {
        if (!m_rates.contains(rung))
            m_rates.emplace(rung, rateWith(valuesAt(rung), m_study));
        return m_rates.at(rung);
    }

    TuningPoint freshAt(std::size_t rung)
    {
        if (!m_freshRates.contains(rung))
            m_freshRates.emplace(rung, rateWith(valuesAt(rung), m_fresh));
        return {valuesAt(rung), m_freshRates.at(rung)};
    }

    // While its interval reaches across the edge of the tolerance, more battles must decide.
    TuningPoint confirmed(std::size_t rung)
    {
        constexpr std::uint64_t mostTimes = 16;
        const auto isInDoubt = [this](const Rate& rate) {
            return std::abs(missOf(rate) - m_result.goal.tolerance) < (rate.high - rate.low) / 2;
        };
        for (Study longer = m_fresh; isInDoubt(freshAt(rung).winRate) && longer.runs < mostTimes * m_fresh.runs;) {
            longer.runs *= 4;
            longer.expect(1);
            m_freshRates[rung] = rateWith(valuesAt(rung), longer);
        }
        for (std::optional<TuningPoint>* side : {&m_result.below, &m_result.above})
            if (*side && (*side)->values == valuesAt(rung))
                *side = freshAt(rung);
        return freshAt(rung);
    }

    void orient()
    {
        for (std::size_t index = 0; index < dials().size(); ++index) {
            Dial& dial = dials()[index];
            const auto pointAt = [&](double value) {
                std::vector<double> values = m_result.before.values;
                values[index] = value;
                return TuningPoint{values, rateWith(values, m_study)};
            };
            const std::array ends{pointAt(dial.from), pointAt(dial.to)};
            lookForQuirk(ends);
            if (ends[1].winRate.rate < ends[0].winRate.rate)
                std::swap(dial.from, dial.to);
        }
    }

    // The one most like the encounter as it is.
    std::size_t homeRung()
    {
        double share = 0;
        for (const Dial& dial : dials())
            share +=
                dial.to != dial.from ? std::clamp((dial.current - dial.from) / (dial.to - dial.from), 0.0, 1.0) : 0;
        return static_cast<std::size_t>(
            std::llround(share / static_cast<double>(dials().size()) * static_cast<double>(m_top)));
    }

    // Halves until `kept` and `other` are neighbours, with `kept` still passing the test.
    template <typename Test>
    static std::pair<std::size_t, std::size_t> narrow(std::size_t kept, std::size_t other, Test passes)
    {
        while (std::max(kept, other) - std::min(kept, other) > 1) {
            const std::size_t middle = (kept + other) / 2;
            (passes(middle) ? kept : other) = middle;
        }
        return {kept, other};
    }

    std::size_t search()
    {
        const std::size_t home = homeRung();
        const auto distanceHome = [&](std::size_t rung) { return std::max(rung, home) - std::min(rung, home); };
        rateAt(home);
        for (std::size_t part = 0; part <= firstIntervals; ++part)
            rateAt(m_top * part / firstIntervals);
        // Each is a rung below the target and its neighbour above it.
        std::vector<std::pair<std::size_t, std::size_t>> crossings;
        for (auto next = std::next(m_rates.begin()); next != m_rates.end(); ++next)
            if (const std::size_t last = std::prev(next)->first; isBelow(last) != isBelow(next->first))
                crossings.push_back(isBelow(last) ? std::pair(last, next->first) : std::pair(next->first, last));
        std::ranges::sort(crossings, {},
                          [&](const auto& crossing) { return std::pair(distanceHome(crossing.first), crossing); });

        const auto gapOf = [&](const auto& crossing) {
            return std::min(missOf(rateAt(crossing.first)), missOf(rateAt(crossing.second)));
        };
        std::optional<std::pair<std::size_t, std::size_t>> tightest;
        for (const auto& [below, above] : crossings) {
            const auto crossing = narrow(below, above, [this](std::size_t rung) { return isBelow(rung); });
            tightest = tightest && gapOf(*tightest) <= gapOf(crossing) ? *tightest : crossing;
            if (gapOf(crossing) <= m_result.goal.tolerance)
                break;
        }
        if (tightest) {
            m_result.below = freshAt(tightest->first);
            m_result.above = freshAt(tightest->second);
            if (gapOf(*tightest) <= m_result.goal.tolerance)
                return missOf(rateAt(tightest->first)) < missOf(rateAt(tightest->second)) ? tightest->first
                                                                                          : tightest->second;
        }
        const std::size_t nearest = std::ranges::min_element(m_rates, {}, [&](const auto& entry) {
                                        return std::pair(missOf(entry.second), distanceHome(entry.first));
                                    })->first;
        if (!tightest)
            (isBelow(nearest) ? m_result.below : m_result.above) = freshAt(nearest);
        return nearest;
    }

    std::vector<Impact> impactsOf(const std::vector<double>& values) const
    {
        return orAbandon(impactOf(scenarioWith(values)->source().rulebook.value(), m_result.goal.others, m_study));
    }

    void respectOthers(std::size_t best)
    {
        std::set<std::string> guarded;
        for (const Checked& checked : orAbandon(checkMissions(m_result.goal.others, m_study)))
            if (checked.misses.empty())
                guarded.insert(checked.mission.name);
        const auto obstacleAt = [&](std::size_t rung) {
            for (const Impact& impact : impactsOf(valuesAt(rung)))
                if (guarded.contains(impact.name) && !impact.misses.empty())
                    return fmt::format("in {} {}", impact.name, impact.misses.front());
            return std::string();
        };
        m_result.obstacle = obstacleAt(best);
        if (!m_result.obstacle.empty()) {
            const auto isSafe = [&](std::size_t rung) { return obstacleAt(rung).empty(); };
            m_result.end = Tuning::End::HeldByOthers;
            m_result.best = isSafe(homeRung()) ? freshAt(narrow(homeRung(), best, isSafe).first) : m_result.before;
        }
        m_result.impacts = impactsOf(m_result.best.values);
    }

    const Scenario& m_scenario;
    const Study& m_study;
    Study m_fresh;
    Tuning m_result;
    std::size_t m_top = 0;
    std::map<std::size_t, Rate> m_rates;
    std::map<std::size_t, Rate> m_freshRates;
};

} // namespace

Assignments Tuning::assignmentsOf(const TuningPoint& point) const
{
    Assignments assignments;
    for (const double value : point.values)
        assignments.push_back(goal.dials[assignments.size()].assign(value));
    return assignments;
}

Result<Tuning> tune(const Scenario& scenario, TuningGoal goal, const Study& study)
{
    std::set<std::string> paths;
    for (const Dial& dial : goal.dials)
        paths.insert(dial.path);
    if (paths.empty() || paths.size() != goal.dials.size())
        return failure("tuning needs one or more fields, each named once");
    try {
        return Tuner(scenario, std::move(goal), study).run();
    } catch (const Abandoned& abandoned) {
        return tl::make_unexpected(abandoned.reason);
    }
}

} // namespace sandtable
