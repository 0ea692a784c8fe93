#include "widgets/document/branches.h"

namespace sandtable {

Branches::Branches(Document& document, Playback& playback)
    : m_document(document)
    , m_playback(playback)
{
    startAfresh();
    connect(&document, &Document::opened, this, &Branches::startAfresh);
    connect(&document, &Document::checked, this, &Branches::playAgain);
}

void Branches::setSeed(BattleSeed seed)
{
    if (seed == m_seed)
        return;
    m_seed = seed;
    emit seedChanged();
    m_playsOnOpening = m_playback.isPlaying();
    m_openingStep = 0;
    m_current = 0;
    playAgain();
}

void Branches::switchTo(std::size_t index)
{
    m_current = index;
    m_playback.pause();
    m_playback.show(current().timeline, m_playback.step());
    emit changed();
}

void Branches::addReplay(Replay replay)
{
    setSeed(replay.timeline.seed());
    m_branches.push_back({tr("Replay"), std::make_shared<const Timeline>(std::move(replay.timeline)),
                          replay.differsAtStep ? std::make_shared<const BattleReport>(replay.stored) : nullptr});
    m_current = m_branches.size() - 1;
    m_playback.show(current().timeline, replay.step);
    emit changed();
}

void Branches::openAt(std::optional<std::size_t> step)
{
    m_openingStep = step.value_or(0);
    m_playsOnOpening = !step;
    if (m_current == 0 && m_isBusy)
        return;
    m_playback.seek(*std::exchange(m_openingStep, std::nullopt));
    if (std::exchange(m_playsOnOpening, false))
        m_playback.play();
}

void Branches::startAfresh()
{
    m_branches = {{tr("AI battle"), nullptr, nullptr}};
    m_current = 0;
    m_playback.show(nullptr, 0);
    emit changed();
}

void Branches::playAgain()
{
    m_job.cancel();
    m_isBusy = m_document.scenario() != nullptr;
    emit changed();
    if (!m_isBusy)
        return;
    m_job.start([this, scenario = m_document.scenario(), seed = m_seed](const std::stop_token& stop, const auto& post) {
        const auto timeline = std::make_shared<Timeline>(scenario, seed);
        Ai ai(*scenario);
        timeline->playOn(ai, [&](const Battle&) { return stop.stop_requested(); });
        post([this, timeline] { accept(timeline); });
    });
}

void Branches::accept(TimelinePtr timeline)
{
    m_isBusy = false;
    m_branches.front().timeline = std::move(timeline);
    const std::optional<std::size_t> step = std::exchange(m_openingStep, std::nullopt);
    const bool plays = std::exchange(m_playsOnOpening, false);
    if (m_current == 0) {
        m_playback.show(current().timeline, step.value_or(m_playback.step()));
        if (plays)
            m_playback.play();
    }
    emit changed();
}

} // namespace sandtable
