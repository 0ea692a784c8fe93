#include "core/lab/studies/dial_line.h"

#include "core/base/lists.h"

#include <cmath>

namespace sandtable {
namespace {

// The less the better: the shortfall, how many limits are in doubt, and the distance from home.
using RungRank = std::tuple<double, std::ptrdiff_t, std::size_t>;

RungRank rankOfRung(const Assessment& assessment, std::size_t distance)
{
    return {assessment.shortfall(),
            assessment.isMet() ? std::ranges::count_if(assessment.rulings, &Ruling::isInDoubt) : 0, distance};
}

// The best that a rung between two could be, if each measure goes steadily from the one to the other.
Assessment hopeBetween(const Assessment& one, const Assessment& other)
{
    Assessment hope;
    for (std::size_t index = 0; index < one.rulings.size(); ++index) {
        for (const auto otherLimit : {&Criterion::least, &Criterion::most}) {
            std::array ends{one.rulings[index], other.rulings[index]};
            for (Ruling& end : ends)
                (end.criterion.*otherLimit).reset();
            hope.rulings.push_back(std::ranges::max(ends, {}, &Ruling::leeway));
        }
    }
    return hope;
}

} // namespace

DialLine::DialLine(const Scenario& scenario, std::vector<Dial> dials, std::vector<Criterion> criteria,
                   const Study& study)
    : m_scenario(scenario)
    , m_dials(std::move(dials))
    , m_criteria(std::move(criteria))
    , m_study(study)
    , m_freshStudy(study)
{
    ++m_freshStudy.seed;
    for (const Dial& dial : m_dials)
        m_top = std::max(m_top, dial.steps());
}

std::size_t DialLine::home() const
{
    double share = 0;
    for (const Dial& dial : m_dials)
        share += dial.to != dial.from ? std::clamp((dial.current - dial.from) / (dial.to - dial.from), 0.0, 1.0) : 0;
    return static_cast<std::size_t>(
        std::llround(share / static_cast<double>(m_dials.size()) * static_cast<double>(m_top)));
}

DialLine::Values DialLine::valuesAt(std::size_t rung) const
{
    const double share = m_top > 0 ? static_cast<double>(rung) / static_cast<double>(m_top) : 0;
    return collected(m_dials, [&](const Dial& dial) {
        return dial.valueAt(static_cast<std::size_t>(std::llround(share * static_cast<double>(dial.steps()))));
    });
}

ScenarioPtr DialLine::scenarioWith(const Values& values) const
{
    return orAbandon(varied(m_scenario, assignmentsOf(m_dials, values)));
}

void DialLine::expect(std::size_t rungs)
{
    m_reserved += rungs * battlesToAssess(m_scenario, m_criteria, m_study);
    if (m_study.progress != nullptr)
        m_study.progress->total += m_reserved;
}

const Assessment& DialLine::searched(const Values& values)
{
    if (m_searched.contains(values))
        return m_searched.at(values);
    const std::uint64_t claimed = std::min(m_reserved, battlesToAssess(m_scenario, m_criteria, m_study));
    m_reserved -= claimed;
    if (m_study.progress != nullptr)
        m_study.progress->total -= claimed;
    return m_searched[values] = orAbandon(assess(*scenarioWith(values), m_criteria, m_study));
}

const Assessment& DialLine::at(std::size_t rung)
{
    if (!m_rungs.contains(rung))
        m_rungs.emplace(rung, searched(valuesAt(rung)));
    return m_rungs.at(rung);
}

DialLine::FreshTrial DialLine::trialOf(const Values& values, const Study& study) const
{
    const ScenarioPtr scenario = scenarioWith(values);
    study.expect(1);
    const Tally tally = orAbandon(measure(*scenario, study));
    return {tally, orAbandon(assess(*scenario, m_criteria, study, &tally))};
}

const DialLine::FreshTrial& DialLine::fresh(const Values& values)
{
    if (!isFresh(values))
        m_fresh.emplace(values, trialOf(values, m_freshStudy));
    return m_fresh.at(values);
}

const DialLine::FreshTrial& DialLine::confirmed(const Values& values)
{
    constexpr std::uint64_t mostTimes = 16;
    const auto couldGoEitherWay = [](const Assessment& assessment) {
        const auto isSurelyMissed = [](const Ruling& ruling) { return !ruling.isMet() && !ruling.isInDoubt(); };
        return std::ranges::any_of(assessment.rulings, &Ruling::isInDoubt)
            && std::ranges::none_of(assessment.rulings, isSurelyMissed);
    };
    while (couldGoEitherWay(fresh(values).assessment) && fresh(values).tally.runs < mostTimes * m_freshStudy.runs) {
        Study longer = m_freshStudy;
        longer.runs = 4 * fresh(values).tally.runs;
        m_fresh[values] = trialOf(values, longer);
    }
    return fresh(values);
}

std::vector<std::size_t> rungsThatSuit(DialLine& line)
{
    constexpr int mostHalvings = 24;
    const auto rankAt = [&](std::size_t rung) { return rankOfRung(line.at(rung), line.distanceHome(rung)); };
    const auto ranked = [&] {
        std::vector<std::size_t> rungs = collected(line.rungs(), [](const auto& entry) { return entry.first; });
        std::ranges::sort(rungs, {}, [&](std::size_t rung) { return std::pair(rankAt(rung), rung); });
        return rungs;
    };
    for (int halving = 0; halving < mostHalvings; ++halving) {
        RungRank toBeat = rankAt(ranked().front());
        std::optional<std::size_t> middle;
        for (auto next = std::next(line.rungs().begin()); next != line.rungs().end(); ++next) {
            const auto& [last, assessment] = *std::prev(next);
            if (next->first - last < 2)
                continue;
            const RungRank hope = rankOfRung(hopeBetween(assessment, next->second),
                                             std::min(line.distanceHome(last), line.distanceHome(next->first)) + 1);
            if (hope < toBeat) {
                toBeat = hope;
                middle = (last + next->first) / 2;
            }
        }
        if (!middle)
            break;
        line.at(*middle);
    }
    return ranked();
}

} // namespace sandtable
