#include "core/lab/studies/tuning.h"

#include "core/base/lists.h"
#include "core/lab/studies/dial_line.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <set>

namespace sandtable {
namespace {

// A measure need not rise steadily, so the whole range is looked over before any part of it is halved.
constexpr std::size_t firstIntervals = 8;

// Halves until `kept` and `other` are neighbours, with `kept` still passing the test.
template <typename Test>
std::pair<std::size_t, std::size_t> narrowed(std::size_t kept, std::size_t other, Test passes)
{
    while (std::max(kept, other) - std::min(kept, other) > 1) {
        const std::size_t middle = (kept + other) / 2;
        (passes(middle) ? kept : other) = middle;
    }
    return {kept, other};
}

class Tuner {
public:
    Tuner(const Scenario& scenario, TuningGoal goal, std::vector<Criterion> criteria, const Study& study)
        : m_scenario(scenario)
        , m_study(study)
        , m_goal(std::move(goal))
        , m_line(scenario, m_goal.dials, std::move(criteria), study)
        , m_present(collected(m_goal.dials, &Dial::current))
    {
        if (std::ranges::none_of(m_goal.dials, &Dial::isInRulebook))
            m_goal.others.clear();
    }

    Tuning run()
    {
        const auto halvings = static_cast<std::size_t>(std::bit_width(m_line.top() / firstIntervals));
        m_line.expect(firstIntervals + 2 + halvings + (m_goal.dials.size() > 1 ? 2 * m_goal.dials.size() : 0));
        const std::vector<Ruling> now =
            (m_goal.target ? m_line.fresh(m_present) : m_line.confirmed(m_present)).assessment.rulings;
        m_followed = static_cast<std::size_t>(std::ranges::find_if(now, &Ruling::isMissed) - now.begin()) % now.size();
        m_result.followed = now[m_followed].criterion;
        lookOver(std::ranges::all_of(now, &Ruling::isMet));
        m_result.end = m_below && m_above ? Tuning::End::JumpsOver : Tuning::End::OutOfRange;
        if (!m_goal.others.empty())
            respectOthers();
        if (m_line.fresh(bestValues()).assessment.isMet())
            m_result.end = Tuning::End::Reached;
        report();
        return m_result;
    }

private:
    using Values = DialLine::Values;

    Values bestValues() const { return m_best ? m_line.valuesAt(*m_best) : m_present; }

    // Battles that never end are longer than any target.
    double levelOf(const Assessment& assessment) const
    {
        const std::optional<Rate>& estimate = assessment.rulings[m_followed].estimate;
        return estimate ? estimate->rate : std::numeric_limits<double>::max();
    }
    double missAt(std::size_t rung) { return std::abs(levelOf(m_line.at(rung)) - m_goal.target.value()); }
    bool isBelow(std::size_t rung) { return levelOf(m_line.at(rung)) < m_goal.target.value(); }

    void lookOver(bool isMetNow)
    {
        if (m_goal.dials.size() > 1)
            orient();
        m_line.at(m_line.home());
        for (std::size_t part = 0; part <= firstIntervals; ++part)
            m_line.at(m_line.top() * part / firstIntervals);
        if (m_goal.target)
            seekTarget();
        else if (!isMetNow)
            seekBrief();
        m_line.confirmed(bestValues());
        lookForQuirk(collected(m_line.rungs(), [&](const auto& entry) { return m_line.valuesAt(entry.first); }));
    }

    void lookForQuirk(const std::vector<Values>& line)
    {
        std::vector<RatedVariant> variants;
        for (const Values& values : line)
            if (const std::optional<Rate>& estimate = m_line.searched(values).rulings[m_followed].estimate)
                variants.push_back({assignmentsOf(m_goal.dials, values), *estimate});
        if (!m_result.quirk)
            m_result.quirk = quirkAlong(m_scenario, variants, m_result.followed.measure);
    }

    void orient()
    {
        for (std::size_t index = 0; index < m_goal.dials.size(); ++index) {
            std::vector ends(2, m_present);
            ends[0][index] = m_goal.dials[index].from;
            ends[1][index] = m_goal.dials[index].to;
            lookForQuirk(ends);
            if (levelOf(m_line.searched(ends[1])) < levelOf(m_line.searched(ends[0])))
                m_line.reverse(index);
        }
    }

    // Each is a rung below the target and its neighbour above it, the nearest to home first.
    std::vector<std::pair<std::size_t, std::size_t>> crossings()
    {
        std::vector<std::pair<std::size_t, std::size_t>> all;
        for (auto next = std::next(m_line.rungs().begin()); next != m_line.rungs().end(); ++next)
            if (const std::size_t last = std::prev(next)->first; isBelow(last) != isBelow(next->first))
                all.push_back(isBelow(last) ? std::pair(last, next->first) : std::pair(next->first, last));
        std::ranges::sort(all, {}, [&](const auto& pair) { return std::pair(m_line.distanceHome(pair.first), pair); });
        return all;
    }

    void seekTarget()
    {
        const auto gapOf = [&](const auto& pair) { return std::min(missAt(pair.first), missAt(pair.second)); };
        std::optional<std::pair<std::size_t, std::size_t>> tightest;
        for (const auto& [below, above] : crossings()) {
            const auto crossing = narrowed(below, above, [this](std::size_t rung) { return isBelow(rung); });
            tightest = tightest && gapOf(*tightest) <= gapOf(crossing) ? *tightest : crossing;
            if (gapOf(crossing) <= m_goal.tolerance)
                break;
        }
        const std::size_t nearest = std::ranges::min_element(m_line.rungs(), {}, [&](const auto& entry) {
                                        return std::pair(missAt(entry.first), m_line.distanceHome(entry.first));
                                    })->first;
        m_best = nearest;
        if (!tightest) {
            (isBelow(nearest) ? m_below : m_above) = nearest;
            return;
        }
        std::tie(m_below, m_above) = *tightest;
        if (gapOf(*tightest) <= m_goal.tolerance)
            m_best = missAt(tightest->first) < missAt(tightest->second) ? m_below : m_above;
    }

    // One that met the brief by luck gives way to the next.
    void seekBrief()
    {
        constexpr std::size_t mostConfirmed = 3;
        const std::vector<std::size_t> ranked = rungsThatSuit(m_line);
        m_best = ranked.front();
        for (const std::size_t rung : std::span(ranked).first(std::min(ranked.size(), mostConfirmed))) {
            if (m_line.at(rung).isMet() && m_line.confirmed(m_line.valuesAt(rung)).assessment.isMet()) {
                m_best = rung;
                return;
            }
        }
    }

    std::vector<Impact> impactsOf(const Values& values) const
    {
        return orAbandon(impactOf(m_line.scenarioWith(values)->source().rulebook.value(), m_goal.others, m_study));
    }

    void respectOthers()
    {
        std::set<std::string> guarded;
        for (const Checked& checked : orAbandon(checkMissions(m_goal.others, m_study)))
            if (checked.brief.isMet())
                guarded.insert(checked.mission.name);
        const auto obstacleAt = [&](std::size_t rung) {
            for (const Impact& impact : impactsOf(m_line.valuesAt(rung)))
                if (guarded.contains(impact.name) && !impact.misses.empty())
                    return fmt::format("in {} {}", impact.name, impact.misses.front());
            return std::string();
        };
        m_result.obstacle = m_best ? obstacleAt(*m_best) : "";
        if (!m_result.obstacle.empty()) {
            const auto isSafe = [&](std::size_t rung) { return obstacleAt(rung).empty(); };
            m_result.end = Tuning::End::HeldByOthers;
            m_best = isSafe(m_line.home()) ? std::optional(narrowed(m_line.home(), m_best.value(), isSafe).first)
                                           : std::nullopt;
        }
        m_result.impacts = impactsOf(bestValues());
    }

    TuningPoint freshPoint(const Values& values)
    {
        const auto& [tally, assessment] = m_line.fresh(values);
        const Ruling& ruling = assessment.rulings[m_followed];
        return {values, ruling.estimate, ruling.runs, tally.winRate(m_scenario.party())};
    }

    Assessment briefWith(const Values& values)
    {
        const auto& [tally, assessment] = m_line.fresh(values);
        return m_goal.target ? orAbandon(assess(*m_line.scenarioWith(values), m_line.freshStudy(), &tally))
                             : assessment;
    }

    // Every figure is taken here, after the last battle, so that none can have been outdone by a longer batch.
    void report()
    {
        m_result.before = freshPoint(m_present);
        m_result.best = freshPoint(bestValues());
        for (const auto& [rung, point] : {std::pair(m_below, &m_result.below), {m_above, &m_result.above}})
            if (rung)
                *point = freshPoint(m_line.valuesAt(*rung));
        m_result.tried = collected(m_line.rungs(), [&](const auto& entry) {
            const Values values = m_line.valuesAt(entry.first);
            const Ruling& ruling = entry.second.rulings[m_followed];
            return m_line.isFresh(values) ? freshPoint(values) : TuningPoint{values, ruling.estimate, ruling.runs};
        });
        m_result.briefBefore = briefWith(m_present);
        m_result.briefAfter = bestValues() == m_present ? m_result.briefBefore : briefWith(bestValues());
        m_result.goal = m_goal;
        m_result.goal.dials = m_line.dials();
        m_result.isRealTime = m_scenario.isRealTime();
        m_result.freshSeed = m_line.freshStudy().seed;
        m_result.lineup = m_line.fresh(m_present).tally.lineup;
    }

    const Scenario& m_scenario;
    const Study& m_study;
    TuningGoal m_goal;
    DialLine m_line;
    Values m_present;
    /// Among the criteria.
    std::size_t m_followed = 0;
    /// Rungs. With no best one, the encounter is best as it is.
    std::optional<std::size_t> m_best;
    std::optional<std::size_t> m_below;
    std::optional<std::size_t> m_above;
    Tuning m_result;
};

} // namespace

Assignments Tuning::assignmentsOf(const TuningPoint& point) const
{
    return sandtable::assignmentsOf(goal.dials, point.values);
}

Result<Tuning> tune(const Scenario& scenario, TuningGoal goal, const Study& study)
{
    std::set<std::string> paths;
    for (const Dial& dial : goal.dials)
        paths.insert(dial.path);
    if (paths.empty() || paths.size() != goal.dials.size())
        return failure("tuning needs one or more fields, each named once");
    std::vector<Criterion> criteria = goal.target
        ? std::vector{criterionAround(study.measure, *goal.target, goal.tolerance)}
        : criteriaOf(scenario.spec().expected);
    if (criteria.empty())
        return failure("there is nothing to aim at: give a target, or state a brief");
    try {
        return Tuner(scenario, std::move(goal), std::move(criteria), study).run();
    } catch (const TuningAbandoned& abandoned) {
        return tl::make_unexpected(abandoned.reason);
    }
}

} // namespace sandtable
