#include "core/lab/design/race.h"

#include "core/base/lists.h"
#include "core/base/threads.h"

namespace sandtable {
namespace {

struct HeatRule {
    /// Its runs are a confirmation's divided by this, but no fewer than the least.
    std::uint64_t divisor;
    std::uint64_t leastRuns;
    /// The most that run it in one generation.
    std::size_t places;
    Auditions::Care care;
};
constexpr std::array<HeatRule, Race::heatCount> heatRules{{{125, 8, 0, Auditions::Care::Glance},
                                                           {32, 16, 12, Auditions::Care::Glance},
                                                           {8, 17, 4, Auditions::Care::Whole},
                                                           {2, 18, 2, Auditions::Care::Whole}}};
// The heat in which those that practise first do.
constexpr std::size_t firstWholeHeat = 2;

} // namespace

Race::Race(const DesignSpace& space, Auditions& auditions, const BriefGauge& gauge, const Study& study,
           std::uint64_t reserve)
    : m_space(space)
    , m_auditions(auditions)
    , m_gauge(gauge)
    , m_study(study)
    , m_reserve(reserve)
{
}

std::size_t Race::enter(std::span<const Draft> drafts)
{
    std::vector<ScenarioPtr> scenarios(drafts.size());
    shareOut(drafts.size(), m_study.threads, [&](std::size_t place) {
        if (!m_study.stop.stop_requested())
            scenarios[place] = m_space.scenarioOf(drafts[place]);
    });
    const std::size_t before = m_newcomers.size();
    for (std::size_t place = 0; place < drafts.size(); ++place)
        if (scenarios[place])
            m_newcomers.push_back(
                &m_entrants.emplace_back(Entrant{drafts[place], m_space.sizeOf(drafts[place]), {scenarios[place]}}));
    return m_newcomers.size() - before;
}

double Race::rankOf(const Entrant& entrant)
{
    // A further change must bring the odds a point and a half nearer.
    constexpr double priceOfAChange = 0.015;
    return entrant.reading.miss + priceOfAChange * (static_cast<double>(entrant.size.changes) + entrant.size.extent);
}

std::vector<const Entrant*> Race::ranked(const std::function<bool(const Entrant&)>& passes,
                                         const std::function<double(const Entrant&)>& rank) const
{
    std::vector<std::pair<double, std::size_t>> order;
    for (std::size_t place = 0; place < m_entrants.size(); ++place)
        if (const Entrant& entrant = m_entrants[place]; entrant.heats > 0 && !entrant.isBroken && passes(entrant))
            order.emplace_back(rank(entrant), place);
    std::ranges::sort(order);
    return collected(order, [this](const auto& entry) { return &m_entrants[entry.second]; });
}

// A line through the drafts that have been practised, drawn towards a slope of 1 while they are few or close together.
double Race::expectedAfterPractice(std::size_t criterion, double glanced) const
{
    if (criterion >= m_lessons.size() || m_lessons[criterion].empty())
        return glanced;
    const std::vector<std::pair<double, double>>& lessons = m_lessons[criterion];
    std::pair<double, double> mean;
    for (const auto& [before, after] : lessons)
        mean = {mean.first + before / static_cast<double>(lessons.size()),
                mean.second + after / static_cast<double>(lessons.size())};
    double spread = 0.02 * std::max(1.0, mean.first * mean.first);
    double together = spread;
    for (const auto& [before, after] : lessons) {
        spread += (before - mean.first) * (before - mean.first);
        together += (before - mean.first) * (after - mean.second);
    }
    return mean.second + std::max(0.1, together / spread) * (glanced - mean.first);
}

void Race::read(Entrant& entrant) const
{
    std::vector<BriefGauge::Figure> figures = m_auditions.figuresOf(entrant.audition);
    for (std::size_t criterion = 0; criterion < figures.size() && entrant.heats <= firstWholeHeat; ++criterion) {
        std::optional<Rate>& estimate = figures[criterion].estimate;
        if (!estimate || !m_auditions.standsIn(m_auditions.playerOf(criterion)))
            continue;
        const double shift = expectedAfterPractice(criterion, estimate->rate) - estimate->rate;
        estimate = Rate{estimate->rate + shift, estimate->low + shift, estimate->high + shift};
    }
    entrant.reading = m_gauge.read(figures);
}

void Race::runHeat(std::span<const Entrant* const> field, std::size_t heat)
{
    const HeatRule& rule = heatRules[heat];
    const std::uint64_t runs = std::max(rule.leastRuns, m_study.runs / rule.divisor);
    const bool startsAfresh = heat == firstWholeHeat && m_auditions.hasStandIns();
    std::vector<Entrant*> runners;
    for (Entrant& entrant : m_entrants)
        if (std::ranges::count(field, &entrant) > 0)
            runners.push_back(&entrant);
    std::vector<Audition> auditions(runners.size());
    shareOut(runners.size(), m_study.threads, [&](std::size_t runner) {
        Entrant& entrant = *runners[runner];
        Audition audition = entrant.audition;
        entrant.audition.scenario = nullptr;
        // Thousands of scenarios would fill the memory, so each is made again for its next heat.
        audition.scenario = audition.scenario ? audition.scenario : m_space.scenarioOf(entrant.draft);
        auditions[runner] = startsAfresh ? Audition{audition.scenario} : audition;
    });
    std::size_t place = 0;
    m_auditions.play(collected(runners, [&](Entrant* /*entrant*/) { return &auditions[place++]; }), m_study.seed, runs,
                     rule.care, m_reserve);
    for (place = 0; place < runners.size(); ++place) {
        Entrant& entrant = *runners[place];
        entrant.isBroken = auditions[place].scenario == nullptr;
        if (entrant.isBroken || auditions[place].runs != runs)
            continue;
        if (startsAfresh)
            learnFrom(entrant.audition, auditions[place]);
        entrant.audition = std::move(auditions[place]);
        entrant.audition.scenario = nullptr;
        entrant.heats = heat + 1;
        read(entrant);
    }
}

void Race::learnFrom(const Audition& glanced, const Audition& whole)
{
    const std::vector<BriefGauge::Figure> before = m_auditions.figuresOf(glanced);
    const std::vector<BriefGauge::Figure> after = m_auditions.figuresOf(whole);
    m_lessons.resize(before.size());
    for (std::size_t criterion = 0; criterion < before.size(); ++criterion)
        if (const auto& [one, other] = std::pair(before[criterion].estimate, after[criterion].estimate); one && other)
            m_lessons[criterion].emplace_back(one->rate, other->rate);
    for (Entrant& entrant : m_entrants)
        if (entrant.heats > 0 && !entrant.isBroken)
            read(entrant);
}

void Race::run(const std::function<bool(const Entrant&)>& isWanted)
{
    runHeat(std::exchange(m_newcomers, {}), 0);
    for (std::size_t heat = 1; heat < heatCount; ++heat) {
        const auto leaders = ranked([&](const Entrant& one) { return one.heats > heat && isWanted(one); }, rankOf);
        const double bar = leaders.empty() ? std::numeric_limits<double>::infinity() : rankOf(*leaders.front());
        // It may be an answer or, short of the last heat, lead to one better than the leader does.
        const auto isPromising = [&](const Entrant& one) {
            const bool mayLead = heat + 1 < heatCount && rankOf(one) - one.reading.noise < bar;
            return one.heats == heat && (one.reading.leastMiss == 0 || mayLead) && isWanted(one);
        };
        std::vector<const Entrant*> field = ranked(isPromising, rankOf);
        field.resize(std::min(field.size(), heatRules[heat].places));
        runHeat(field, heat);
    }
}

} // namespace sandtable
