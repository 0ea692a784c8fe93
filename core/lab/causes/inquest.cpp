#include "core/lab/causes/inquest.h"

#include "core/base/lists.h"
#include "core/lab/findings/main_findings.h"
#include "core/lab/findings/troops.h"
#include "core/lab/studies/scorecard.h"
#include "core/model/brief.h"
#include "core/scenario/role_table.h"

#include <cmath>

namespace sandtable {
namespace {

constexpr std::uint64_t mostTrialRuns = 1000;
constexpr std::uint64_t fewestScreeningRuns = 40;
constexpr std::size_t mostFinalists = 5;
// Times the 95% margin, which makes about three standard errors.
constexpr double causeMargins = 1.5;
// Of the mean gain from taking away some other opponent: that much comes of there being one fewer.
constexpr double gainFromNumbers = 0.4;
// Trials that all win every battle are told apart by the health that the party keeps.
constexpr double tieBreakByHealth = 0.05;

// A batch with every run kept, so that it can be judged by any measure.
struct Hearing {
    ScenarioPtr played;
    Tally tally = {};
    std::vector<RunResult> runs = {};

    Scorecard cardBy(Measure measure) const
    {
        return {played, measure, tally,
                collected(runs, [&](const RunResult& run) { return run.outcome.winner == played->party(); }),
                collected(runs, [&](const RunResult& run) { return run.scores[indexOf(measure)]; })};
    }
};

Result<Hearing> hear(const ScenarioPtr& played, Study study, std::uint64_t runs)
{
    study.runs = runs;
    Hearing hearing{played};
    const RunSink keep = [&](std::span<const RunResult> more) {
        hearing.runs.insert(hearing.runs.end(), more.begin(), more.end());
    };
    return measure(*played, study, Depth::Outcomes, keep).map([&](const Tally& tally) {
        hearing.tally = tally;
        return std::move(hearing);
    });
}

// Practice for each would take minutes, so the party keeps the plan that it has.
std::optional<CauseTrial> trialOf(const Scenario& base, const Suspect& suspect)
{
    for (const Removal& removal : suspect.removals) {
        Encounter changed = base.source();
        removal.edit(changed);
        const Result<ScenarioPtr> made = changed != base.source() ? recompiled(base, std::move(changed)) : failure("");
        if (!made)
            continue;
        const std::optional<AiProfile> player = base.player();
        ScenarioPtr played = player && (*made)->player() != player ? (*made)->playedBy(*player) : *made;
        if (base.hasPractised())
            played = played->practisedTo(rolesCarriedOver(base, *played));
        return CauseTrial{suspect, removal.text, played};
    }
    return std::nullopt;
}

double leastGainOf(Measure measure, double before)
{
    if (measure == Measure::Rounds)
        return before / 10;
    return isShare(measure) ? 0.02 : 0.05;
}

void judge(CauseTrial& trial, const Hearing& with, const Hearing& without, Measure measure)
{
    trial = {trial.suspect, trial.change, trial.played, without.tally.runs};
    const Scorecard first = with.cardBy(measure);
    const Scorecard second = without.cardBy(measure);
    const std::optional<Rate> difference = pairedDifference(first, second);
    if (!difference)
        return;
    const double sign = isAnIll(measure) ? -1 : 1;
    trial.before = estimateOf(*with.played, with.tally, measure).value();
    trial.after = estimateOf(*without.played, without.tally, measure).value();
    trial.difference = *difference;
    trial.gain = sign * difference->rate;
    trial.isCause = trial.gain
        >= std::max(leastGainOf(measure, trial.before.rate), causeMargins * (difference->high - difference->low) / 2);
    trial.weight = trial.gain;
    if (measure == Measure::Wins)
        trial.weight +=
            tieBreakByHealth * (without.tally.meanHealthLeft().value() - with.tally.meanHealthLeft().value());
    for (std::size_t run = 0; run < with.runs.size() && !trial.turnedRun; ++run) {
        const std::optional<std::uint32_t> one = first.scoreAt(run);
        const std::optional<std::uint32_t> other = second.scoreAt(run);
        if (one && other && sign * *other > sign * *one)
            trial.turnedRun = run;
    }
}

// Whether it is something that those opponents have, and accounts for most of what taking them away gains.
bool explains(const CauseTrial& part, const CauseTrial& whole)
{
    return part.isCause && part.suspect.kind < SuspectKind::Wave && whole.suspect.kind > SuspectKind::Wave
        && !part.suspect.units.empty() && std::ranges::includes(whole.suspect.units, part.suspect.units)
        && part.gain > whole.gain / 2;
}

std::vector<CauseTrial> ranked(std::vector<CauseTrial> trials)
{
    const auto isOfOneFoe = [](const CauseTrial& trial) { return trial.suspect.kind == SuspectKind::Unit; };
    const auto foes = static_cast<double>(std::ranges::count_if(trials, isOfOneFoe));
    double gains = 0;
    for (const CauseTrial& trial : trials)
        gains += isOfOneFoe(trial) ? std::max(0.0, trial.gain) : 0;
    for (CauseTrial& trial : trials) {
        if (isOfOneFoe(trial) && foes > 1)
            trial.weight -= gainFromNumbers * (gains - std::max(0.0, trial.gain)) / (foes - 1);
        trial.weight *= trial.suspect.precision;
    }
    for (CauseTrial& part : trials) {
        // Just ahead, and by more the more it had, so that several keep their order.
        const double lead = part.weight / 100;
        for (const CauseTrial& whole : trials)
            if (explains(part, whole))
                part.weight = std::max(part.weight, whole.weight + lead);
    }
    std::ranges::sort(trials, {}, [](const CauseTrial& trial) {
        return std::tuple(!trial.isCause, -(trial.isCause ? trial.weight : trial.gain), trial.suspect.kind,
                          std::string_view(trial.change));
    });
    return trials;
}

class Coroner {
public:
    Coroner(ScenarioPtr played, const Tally& tally, Study study)
        : m_played(std::move(played))
        , m_tally(tally)
        , m_study(std::move(study))
        , m_finalRuns(std::min(tally.runs, mostTrialRuns))
        , m_screeningRuns(std::clamp(m_finalRuns / 8, std::min(m_finalRuns, fewestScreeningRuns), m_finalRuns))
    {
    }

    Result<Inquest> inquest()
    {
        if (measuresToTry().empty())
            return Inquest{};
        summon();
        if (m_study.progress != nullptr)
            m_study.progress->total += (m_trials.size() + 1) * m_screeningRuns
                + (m_finalRuns > m_screeningRuns ? (std::min(m_trials.size(), mostFinalists) + 1) * m_finalRuns : 0);
        return screen().and_then([this] { return confirm(); }).map([this] {
            return Inquest{m_measure, ranked(m_trials), m_untried};
        });
    }

private:
    // The first on which some trial finds a cause is used.
    std::vector<Measure> measuresToTry() const
    {
        if (m_study.measure != Measure::Wins && goodnessOf(m_study.measure) != 0)
            return {m_study.measure};
        // Draws that a trial turns into losses would add nothing to the wins.
        if (m_study.measure == Measure::Draws || 2 * m_tally.draws > m_tally.runs)
            return {Measure::Draws};
        if (hardlyEverLoses(*m_played, m_tally)) {
            if (m_tally.meanHealthLeft().value() == 1)
                return {};
            return {m_tally.meanFallen().value() >= 0.1 ? Measure::Fallen : Measure::HealthLeft};
        }
        const std::uint64_t losses = m_tally.runs - m_tally.wins[indexOf(m_played->party())] - m_tally.draws;
        if (shareOf(losses, m_tally.runs) < 0.9)
            return {Measure::Wins};
        return {Measure::Wins, Measure::Rounds};
    }

    void summon()
    {
        for (const auto& [family, most] : {std::pair(&suspectedTerms, std::size_t{6}),
                                           {&suspectedMechanics, 12},
                                           {&suspectedGroups, 4},
                                           {&suspectedUnits, 8}}) {
            std::vector<Suspect> suspects = family(*m_played, m_tally);
            std::ranges::sort(suspects, {},
                              [](const Suspect& one) { return std::tuple(-one.lead, std::string_view(one.name)); });
            const std::size_t end = m_trials.size() + most;
            for (const Suspect& suspect : suspects) {
                if (m_trials.size() == end || m_study.stop.stop_requested())
                    ++m_untried;
                else if (std::optional<CauseTrial> trial = trialOf(*m_played, suspect))
                    m_trials.push_back(std::move(*trial));
            }
        }
    }

    // A formula that gives no number without the suspect only rules out that trial.
    bool endsTheInquest() const { return m_study.stop.stop_requested() || !m_study.agents.empty(); }

    Result<void> screen()
    {
        const Result<Hearing> with = hear(m_played, m_study, m_screeningRuns);
        if (!with)
            return tl::make_unexpected(with.error());
        std::vector<Hearing> hearings;
        for (CauseTrial& trial : std::exchange(m_trials, {})) {
            Result<Hearing> without = hear(trial.played, m_study, m_screeningRuns);
            if (!without && endsTheInquest())
                return tl::make_unexpected(without.error());
            if (!without)
                continue;
            hearings.push_back(std::move(*without));
            m_trials.push_back(std::move(trial));
        }
        const auto findsACause = [&](Measure measure) {
            m_measure = measure;
            for (std::size_t place = 0; place < m_trials.size(); ++place)
                judge(m_trials[place], *with, hearings[place], measure);
            return std::ranges::any_of(m_trials, &CauseTrial::isCause);
        };
        if (const std::vector<Measure> measures = measuresToTry(); std::ranges::none_of(measures, findsACause))
            findsACause(measures.front());
        return {};
    }

    Result<void> confirm()
    {
        if (m_finalRuns == m_screeningRuns)
            return {};
        const Result<Hearing> with = hear(m_played, m_study, m_finalRuns);
        if (!with)
            return tl::make_unexpected(with.error());
        std::vector<CauseTrial> finalists = ranked(m_trials);
        finalists.resize(std::min(finalists.size(), mostFinalists));
        for (const CauseTrial& finalist : finalists) {
            const Result<Hearing> without = hear(finalist.played, m_study, m_finalRuns);
            if (without)
                judge(*std::ranges::find(m_trials, finalist.played, &CauseTrial::played), *with, *without, m_measure);
            else if (endsTheInquest())
                return tl::make_unexpected(without.error());
        }
        return {};
    }

    ScenarioPtr m_played;
    const Tally& m_tally;
    Study m_study;
    std::uint64_t m_finalRuns;
    std::uint64_t m_screeningRuns;
    Measure m_measure = Measure::Wins;
    std::vector<CauseTrial> m_trials;
    std::size_t m_untried = 0;
};

} // namespace

bool isAnIll(Measure measure)
{
    return goodnessOf(measure) < 0 || measure == Measure::Draws;
}

Result<Inquest> holdInquest(const ScenarioPtr& played, const Tally& tally, const Study& study)
{
    return Coroner(played, tally, study).inquest();
}

} // namespace sandtable
