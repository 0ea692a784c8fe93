#pragma once

#include "core/lab/studies/assessment.h"
#include "core/lab/studies/variation.h"

#include <map>

// Private to tuning.
namespace sandtable {

/// Ends a tuning from within its search.
struct TuningAbandoned {
    Diagnostic reason;
};

template <typename T>
T orAbandon(Result<T> result)
{
    if (!result)
        throw TuningAbandoned{std::move(result.error())};
    return std::move(*result);
}

/// The ranges of several dials as one ladder, with a rung for each step of the finest, and all that has been measured
/// of them. Each set of values has at most one figure on the search's seed, and one on fresh seeds.
class DialLine {
public:
    using Values = std::vector<double>;

    struct FreshTrial {
        /// With the study's own player.
        Tally tally;
        Assessment assessment;
    };

    DialLine(const Scenario& scenario, std::vector<Dial> dials, std::vector<Criterion> criteria, const Study& study);

    const std::vector<Dial>& dials() const { return m_dials; }
    /// Before any rung is measured.
    void reverse(std::size_t dial) { std::swap(m_dials[dial].from, m_dials[dial].to); }
    std::size_t top() const { return m_top; }
    /// The rung most like the encounter as it is.
    std::size_t home() const;
    std::size_t distanceHome(std::size_t rung) const { return std::max(rung, home()) - std::min(rung, home()); }
    Values valuesAt(std::size_t rung) const;
    ScenarioPtr scenarioWith(const Values& values) const;

    /// Adds about that many rungs to the progress that is expected.
    void expect(std::size_t rungs);
    /// On the search's seed.
    const Assessment& searched(const Values& values);
    const Assessment& at(std::size_t rung);
    /// Those that `at` was asked for, in order.
    const std::map<std::size_t, Assessment>& rungs() const { return m_rungs; }

    const Study& freshStudy() const { return m_freshStudy; }
    const FreshTrial& fresh(const Values& values);
    /// The same, but while an interval reaches across a limit, more battles take its place.
    const FreshTrial& confirmed(const Values& values);
    bool isFresh(const Values& values) const { return m_fresh.contains(values); }

private:
    FreshTrial trialOf(const Values& values, const Study& study) const;

    const Scenario& m_scenario;
    std::vector<Dial> m_dials;
    std::vector<Criterion> m_criteria;
    const Study& m_study;
    Study m_freshStudy;
    std::size_t m_top = 0;
    /// The battles that were expected in advance, and that no rung has claimed yet.
    std::uint64_t m_reserved = 0;
    std::map<Values, Assessment> m_searched;
    std::map<std::size_t, Assessment> m_rungs;
    std::map<Values, FreshTrial> m_fresh;
};

/// Measures more rungs, between those that are in, wherever one could do better. It gives all that it has, best first:
/// those that meet the criteria beyond doubt, then those that meet them, then the least short; and among equals, the
/// nearest to the encounter as it is.
std::vector<std::size_t> rungsThatSuit(DialLine& line);

} // namespace sandtable
