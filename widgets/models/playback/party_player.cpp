#include "widgets/models/playback/party_player.h"

#include "core/lab/studies/study.h"
#include "core/scenario/role_table.h"
#include "widgets/art/conversions.h"

namespace sandtable {

bool isSlow(const Scenario& scenario)
{
    return !scenario.isRealTime() && scenario.has(AiProfile::Expert);
}

unsigned threadsToPractise(const Scenario& scenario)
{
    return scenario.hasMechanics() ? spareThreads() : static_cast<unsigned>(QThread::idealThreadCount());
}

bool needsPractice(const Scenario& scenario)
{
    return !scenario.hasPractised() && hasPlanners(scenario);
}

bool playsAlike(const Scenario& one, const Scenario& other)
{
    const auto hasOneProfile = [&](UnitId unit) {
        return one.unit(unit).spec.ai.profile == other.unit(unit).spec.ai.profile;
    };
    return one.source() == other.source() && std::ranges::all_of(one.unitIds(), hasOneProfile)
        && needsPractice(one) == needsPractice(other) && std::ranges::equal(one.roles(), other.roles());
}

ScenarioPtr withPlayer(const ScenarioPtr& scenario, std::optional<AiProfile> player)
{
    return player && player != scenario->player() ? scenario->playedBy(*player) : scenario;
}

ScenarioPtr withoutThinkingAhead(const ScenarioPtr& scenario, const Dialogues& dialogues)
{
    if (!isSlow(*scenario))
        return scenario;
    Encounter encounter = encounterAsPlayed(*scenario);
    for (std::size_t index = 0; index < encounter.units.size(); ++index)
        if (scenario->unit(static_cast<UnitId>(index)).spec.ai.profile == AiProfile::Expert)
            encounter.units[index].settings.values["ai"] = valueOf(AiSpec{AiProfile::Practised});
    return Scenario::compile(std::move(encounter), dialogues).value_or(scenario);
}

QString playerName(std::optional<AiProfile> player)
{
    return player ? toQt(profileNames()[indexOf(*player)]) : PartyPlayer::tr("its own AI");
}

PartyPlayer::PartyPlayer(Document& document)
    : m_document(document)
{
    connect(&document, &Document::changed, this, &PartyPlayer::drop);
    connect(&document, &Document::checked, this, &PartyPlayer::prepare);
    connect(&document, &Document::opened, this, [this] {
        m_written.reset();
        setPick({});
    });
}

void PartyPlayer::setPick(std::optional<AiProfile> pick)
{
    if (std::exchange(m_pick, pick) == pick)
        return;
    prepare();
    emit picked();
}

void PartyPlayer::drop()
{
    m_job.cancel();
    m_progress.reset();
    m_scenario.reset();
}

void PartyPlayer::prepare()
{
    drop();
    if (const ScenarioPtr& written = m_document.scenario()) {
        m_written = written->player();
        m_scenario = withPlayer(written, m_pick);
        m_isSlow = sandtable::isSlow(*m_scenario);
    }
    if (m_scenario && needsPractice(*m_scenario)) {
        if (player() && followsAPlan(*player()))
            m_scenario = m_scenario->playedBy(AiProfile::Tactician);
        m_progress = std::make_shared<Progress>();
        m_job.start([this, coach = m_coach, written = m_document.scenario(), pick = m_pick,
                     progress = m_progress](const std::stop_token& stop, const auto& post) {
            if (const Result<ScenarioPtr> ready =
                    coach->ready(*written, pick, {threadsToPractise(*written), stop, progress.get()}))
                post([this, scenario = *ready] {
                    m_progress.reset();
                    m_scenario = scenario;
                    emit changed();
                });
        });
    }
    emit changed();
}

} // namespace sandtable
