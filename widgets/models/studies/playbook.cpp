#include "widgets/models/studies/playbook.h"

#include "core/scenario/role_table.h"

namespace sandtable {
namespace {

constexpr auto planKey = "plan";

std::optional<std::uint64_t> firstWin(const Scenario& scenario, std::uint64_t seed, std::uint64_t runs,
                                      const std::stop_token& stop)
{
    constexpr std::uint64_t runsAtOnce = 16;
    std::vector<RunResult> results;
    for (std::uint64_t first = 0; first < runs && !stop.stop_requested(); first += runsAtOnce) {
        runBatch(scenario,
                 {.seed = seed, .firstRun = first, .runs = runsAtOnce, .threads = spareThreads(), .results = &results},
                 stop);
        for (const RunResult& result : results)
            if (result.outcome.winner == scenario.party())
                return result.run;
    }
    return std::nullopt;
}

} // namespace

Playbook::Playbook(Document& document, const OddsLadder& odds, Branches& branches, Lab& lab)
    : m_document(document)
    , m_odds(odds)
    , m_branches(branches)
    , m_lab(lab)
{
    connect(&odds, &OddsLadder::changed, this, &Playbook::follow);
}

void Playbook::follow()
{
    const Odds::Figures* figures = m_odds.rung(AiProfile::Practised).freshFigures();
    const ScenarioPtr practised = figures != nullptr ? figures->scenario : nullptr;
    if (std::exchange(m_practised, practised) == practised)
        return;
    m_search.cancel();
    m_weighing.cancel();
    m_keyParts.clear();
    m_hasSoughtKeyParts = false;
    findKeyParts();
    if (practised) {
        m_account = accountOfPlan(*practised, practised->party());
        Encounter kept = m_document.encounter();
        keepPlan(kept, *practised);
        m_canKeep = kept != m_document.encounter();
    }
    emit changed();
}

void Playbook::findKeyParts()
{
    if (!m_isShown || !m_practised || std::exchange(m_hasSoughtKeyParts, true))
        return;
    m_weighing.start([this, practised = m_practised](const std::stop_token& stop, const auto& post) {
        post([this, parts = keyPartsOf(*practised, {.threads = spareThreads(), .stop = stop})] {
            m_keyParts = parts;
            emit changed();
        });
    });
}

bool Playbook::isFor(const Scenario& scenario) const
{
    return m_practised && (&scenario == m_practised.get() || scenario.source() == m_document.encounter());
}

void Playbook::setShown(bool isShown)
{
    if (std::exchange(m_isShown, isShown) == isShown)
        return;
    findKeyParts();
    emit changed();
}

bool Playbook::canWatch() const
{
    const Odds::Figures* figures = m_odds.rung(AiProfile::Practised).freshFigures();
    return figures != nullptr && figures->partyWins().rate > 0;
}

void Playbook::watchAWin()
{
    if (!canWatch())
        return;
    const Lab::Listing listing{tr("the plan wins"), m_practised, m_branches.seed().seed};
    m_search.start([this, listing, runs = m_odds.rung(AiProfile::Practised).figures()->tally.runs](
                       const std::stop_token& stop, const auto& post) {
        if (const std::optional<std::uint64_t> run = firstWin(*listing.scenario, listing.seed, runs, stop))
            post([this, listing, run = *run] { m_lab.watch(listing, run); });
    });
}

void Playbook::keep()
{
    if (const ScenarioPtr practised = m_practised)
        m_document.edit(tr("Keep the Plan"), [&](Encounter& edited) { keepPlan(edited, *practised); });
}

bool Playbook::canForget() const
{
    return std::ranges::any_of(m_document.encounter().units,
                               [](const UnitEntry& unit) { return unit.settings.values.contains(planKey); });
}

void Playbook::forget()
{
    m_document.edit(tr("Forget the Plan"), [](Encounter& edited) {
        for (UnitEntry& unit : edited.units)
            unit.settings.values.erase(planKey);
    });
}

} // namespace sandtable
