#include "core/lab/design/design.h"

#include "core/base/lists.h"
#include "core/lab/design/race.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace sandtable {
namespace {

constexpr std::size_t broodSize = 32;
constexpr std::size_t parentCount = 10;
// Generations without a further or a smaller answer, after which it settles: with all that it wants, and with fewer.
constexpr std::size_t patienceWhenFull = 3;
constexpr std::size_t patienceWhenShort = 20;
// A confirmation that is in doubt is doubled, up to this many batches.
constexpr std::uint64_t longestConfirmation = 4;

using Verdict = BriefGauge::Verdict;

class DesignSearch {
public:
    DesignSearch(const DesignSpace& space, const DesignGoal& goal, const Study& study, Auditions& auditions,
                 Audition present)
        : m_space(space)
        , m_goal(goal)
        , m_study(study)
        , m_auditions(auditions)
        , m_present(std::move(present))
        , m_gauge(space.scenario(), goal.criteria, std::ranges::max(m_present.tallies, {}, &Tally::stalemates))
        , m_race(space, auditions, m_gauge, study, reserve())
        , m_dice({study.seed, 0}, Dice::streamFor("design"))
    {
    }

    Design run()
    {
        Design found{.criteria = m_goal.criteria, .before = answerOf({}, m_present)};
        const bool isMetAlready =
            m_space.isWithinRanges({}) && m_gauge.verdictOn(m_auditions.figuresOf(m_present)) != Verdict::Missed;
        found.end = isMetAlready ? DesignEnd::MetAlready : search();
        found.answers = isMetAlready ? std::vector{found.before} : answers();
        found.draftsPlayed = m_race.ranked([](const Entrant&) { return true; }, Race::rankOf).size();
        found.draftsStalled = m_race.ranked([](const Entrant& one) { return one.reading.stalls; }, Race::rankOf).size();
        return found;
    }

private:
    struct Confirmation {
        Audition audition;
        Verdict verdict = Verdict::Missed;
    };

    // What the search leaves for confirming.
    std::uint64_t reserve() const
    {
        return std::min(m_auditions.left() / 2, (m_goal.answers + 1) * m_study.runs * m_auditions.playerCount());
    }

    static double bySize(const Entrant& one)
    {
        const auto changes = static_cast<double>(one.size.changes);
        return changes + one.size.extent / (changes + 1);
    }

    std::vector<const Entrant*> differentAmong(const std::function<bool(const Entrant&)>& passes) const
    {
        std::vector<const Entrant*> chosen;
        for (const Entrant* one : m_race.ranked(passes, bySize))
            if (chosen.size() < m_goal.answers && std::ranges::none_of(chosen, [&](const Entrant* smaller) {
                    return m_space.repeats(one->draft, smaller->draft);
                }))
                chosen.push_back(one);
        return chosen;
    }

    // Those that met the brief in the last heat, unless fresh seeds have since cast doubt on them.
    void drawUpShortlist()
    {
        m_shortlist = differentAmong([this](const Entrant& one) {
            const auto confirmed = m_confirmations.find(&one);
            return confirmed != m_confirmations.end() ? confirmed->second.verdict == Verdict::Sure
                                                      : one.heats == Race::heatCount && one.reading.miss == 0;
        });
    }

    // Whether it would get on the shortlist, and be worth having there.
    bool wouldBeNews(const Draft& draft, const DraftSize& size) const
    {
        const auto isPlainlySmaller = [&](const Entrant* listed) {
            return size < DraftSize{listed->size.changes, 0.8 * listed->size.extent};
        };
        return (m_shortlist.size() < m_goal.answers || isPlainlySmaller(m_shortlist.back()))
            && std::ranges::all_of(m_shortlist, [&](const Entrant* listed) {
                   return isPlainlySmaller(listed) || !m_space.repeats(draft, listed->draft);
               });
    }

    Stock stock(std::size_t lull) const
    {
        Stock known{.origin = {{}, m_gauge.read(m_auditions.figuresOf(m_present)).offsets},
                    .answers = collected(m_shortlist, [](const Entrant* one) { return one->draft; }),
                    .lull = lull};
        // The best of many short batches is flattered by luck.
        std::vector<const Entrant*> best =
            m_race.ranked([this](const Entrant& one) { return wouldBeNews(one.draft, one.size); },
                          [](const Entrant& one) { return Race::rankOf(one) + one.reading.noise; });
        best.resize(std::min(best.size(), parentCount));
        known.best = collected(best, [](const Entrant* one) { return Ancestor{one->draft, one->reading.offsets}; });
        return known;
    }

    void enterBrood(std::size_t lull)
    {
        const Stock known = stock(lull);
        constexpr std::size_t mostTries = 20 * broodSize;
        for (std::size_t entered = 0, tried = 0;
             entered < broodSize && tried < mostTries && !m_study.stop.stop_requested();) {
            std::vector<Draft> drafts;
            for (; entered + drafts.size() < broodSize && tried < mostTries; ++tried)
                if (Draft draft = m_goal.breeder(m_space, known, m_dice);
                    !draft.empty() && wouldBeNews(draft, m_space.sizeOf(draft)) && m_seen.insert(draft).second)
                    drafts.push_back(std::move(draft));
            entered += m_race.enter(drafts);
        }
    }

    // Lower is better. It falls with a further answer or fewer changes or, while there is none, with each 2 points.
    std::pair<double, double> standing() const
    {
        double changes = 0;
        for (const Entrant* one : m_shortlist)
            changes += static_cast<double>(one->size.changes);
        const std::vector<const Entrant*> nearest = nearestFirst();
        const double miss = m_shortlist.empty() && !nearest.empty() ? nearest.front()->reading.miss : 1000;
        return {-static_cast<double>(m_shortlist.size()), m_shortlist.empty() ? std::floor(50 * miss) : changes};
    }

    std::vector<const Entrant*> nearestFirst() const
    {
        return m_race.ranked(
            [](const Entrant& one) { return !one.reading.stalls; },
            [](const Entrant& one) { return one.reading.miss + 2 * one.reading.noise + 1e-3 * bySize(one); });
    }

    DesignEnd search()
    {
        for (std::size_t lull = 0;;) {
            const std::pair<double, double> before = standing();
            const std::uint64_t leftBefore = m_auditions.left();
            enterBrood(lull);
            const bool hadNewcomers = m_race.hasNewcomers();
            m_race.run([this](const Entrant& one) { return wouldBeNews(one.draft, one.size); });
            drawUpShortlist();
            lull = standing() < before ? 0 : lull + 1;
            m_goal.watch->drafts = m_race.entrants().size();
            m_goal.watch->answers = m_shortlist.size();
            if (m_goal.watch->hasEnough)
                return cutShort();
            const bool isStuck = m_auditions.left() == leftBefore;
            const std::size_t patience = m_shortlist.size() == m_goal.answers ? patienceWhenFull : patienceWhenShort;
            if (!isStuck && (m_shortlist.empty() || lull < patience))
                continue;
            const bool hasHeld = confirmShortlist();
            if (hasHeld && !m_shortlist.empty())
                return DesignEnd::Settled;
            if (hasHeld)
                return hadNewcomers || m_auditions.left() < 2 * reserve() ? DesignEnd::BudgetSpent
                                                                          : DesignEnd::NothingLeftToTry;
        }
    }

    DesignEnd cutShort()
    {
        while (!confirmShortlist()) { }
        return DesignEnd::CutShort;
    }

    const Confirmation& confirm(const Entrant& entrant)
    {
        const auto [place, isNew] = m_confirmations.try_emplace(&entrant);
        auto& [audition, verdict] = place->second;
        if (!isNew)
            return place->second;
        audition = {m_space.scenarioOf(entrant.draft), {}, entrant.audition.practised};
        for (std::uint64_t batches = 1; batches <= longestConfirmation; batches *= 2) {
            m_auditions.play(std::array{&audition}, m_study.seed + 1, batches * m_study.runs, Auditions::Care::Whole);
            if (!audition.scenario || audition.runs == 0) {
                verdict = Verdict::Missed;
                break;
            }
            const std::vector<BriefGauge::Figure> figures = m_auditions.figuresOf(audition);
            verdict = m_gauge.verdictOn(figures);
            const double narrowing = std::sqrt(static_cast<double>(batches) / longestConfirmation);
            if (verdict != Verdict::WithinLuck || m_gauge.verdictOn(figures, narrowing) != Verdict::Sure)
                break;
        }
        return place->second;
    }

    // Whether every one of them held.
    bool confirmShortlist()
    {
        const bool hasHeld = std::ranges::all_of(
            m_shortlist, [this](const Entrant* one) { return confirm(*one).verdict == Verdict::Sure; });
        drawUpShortlist();
        return hasHeld;
    }

    DesignAnswer answerOf(const DraftSize& size, const Audition& audition) const
    {
        const Verdict verdict = m_gauge.verdictOn(m_auditions.figuresOf(audition));
        Assessment assessment{{}, audition.scenario->isRealTime()};
        for (const Criterion& criterion : m_goal.criteria)
            assessment.rulings.push_back(rulingOn(criterion, *audition.scenario,
                                                  audition.tallies[m_auditions.playerOf(assessment.rulings.size())]));
        return {audition.scenario,
                assessment,
                audition.tallies.front(),
                m_auditions.asPlayed(audition, 0, Auditions::Care::Whole),
                size,
                verdict != Verdict::Missed,
                verdict == Verdict::Sure};
    }

    // With no sure answer, the nearest are confirmed too: one may yet be inside the range, if only just.
    std::vector<DesignAnswer> answers()
    {
        std::vector<const Entrant*> chosen = m_shortlist;
        if (chosen.empty()) {
            const std::vector<const Entrant*> nearest = nearestFirst();
            for (const Entrant* one : std::span(nearest).first(std::min(nearest.size(), m_goal.answers)))
                confirm(*one);
            chosen = differentAmong([this](const Entrant& one) {
                return m_confirmations.contains(&one) && m_confirmations.at(&one).verdict != Verdict::Missed;
            });
        }
        if (chosen.empty())
            return nearestAnswer();
        return collected(chosen,
                         [this](const Entrant* one) { return answerOf(one->size, m_confirmations.at(one).audition); });
    }

    std::vector<DesignAnswer> nearestAnswer() const
    {
        const auto readingOf = [this](const Audition& audition) {
            return m_gauge.read(m_auditions.figuresOf(audition));
        };
        const auto isFit = [&](const Entrant& one) {
            const auto confirmed = m_confirmations.find(&one);
            return confirmed != m_confirmations.end() && confirmed->second.audition.scenario
                && confirmed->second.audition.runs > 0 && !readingOf(confirmed->second.audition).stalls;
        };
        const auto missOf = [&](const Entrant& one) { return readingOf(m_confirmations.at(&one).audition).miss; };
        const std::vector<const Entrant*> nearest = m_race.ranked(isFit, missOf);
        const Reading now = readingOf(m_present);
        if (m_space.isWithinRanges({}) && !now.stalls && (nearest.empty() || now.miss <= missOf(*nearest.front())))
            return {answerOf({}, m_present)};
        if (nearest.empty())
            return {};
        return {answerOf(nearest.front()->size, m_confirmations.at(nearest.front()).audition)};
    }

    const DesignSpace& m_space;
    const DesignGoal& m_goal;
    const Study& m_study;
    Auditions& m_auditions;
    Audition m_present;
    BriefGauge m_gauge;
    Race m_race;
    Dice m_dice;
    std::set<Draft> m_seen;
    std::vector<const Entrant*> m_shortlist;
    std::map<const Entrant*, Confirmation> m_confirmations;
};

} // namespace

Result<Design> design(const Scenario& scenario, const DesignGoal& goal, const Study& study)
{
    if (goal.criteria.empty())
        return failure("there is nothing to aim at: give a target, or give the encounter a brief");
    Result<std::vector<Knob>> knobs = knobsFor(scenario, goal.freedoms);
    if (!knobs)
        return tl::make_unexpected(knobs.error());
    const DesignSpace space(scenario, std::move(*knobs), goal.freedoms.counts);
    const std::uint64_t budget = goal.budget > 0 ? goal.budget : DesignGoal::usualBatches * study.runs;
    Auditions auditions(scenario, goal.criteria, study, budget);
    // The encounter as it is, a search, and one confirmation.
    if (const std::uint64_t least = 4 * auditions.costOf(study.runs); budget < least)
        return failure(
            fmt::format("a budget of {} battles is too small to confirm an answer with {}; it takes {} or more", budget,
                        study.runs, least));
    if (study.progress != nullptr)
        study.progress->total += budget;
    try {
        Audition present{std::make_shared<const Scenario>(scenario)};
        auditions.play(std::array{&present}, study.seed + 1, study.runs, Auditions::Care::Whole);
        Design found = DesignSearch(space, goal, study, auditions, std::move(present)).run();
        found.freshSeed = study.seed + 1;
        found.budget = budget;
        found.battles = auditions.battles();
        found.practices = auditions.practices();
        return found;
    } catch (const Auditions::Abandoned& abandoned) {
        return tl::make_unexpected(abandoned.reason);
    }
}

} // namespace sandtable
