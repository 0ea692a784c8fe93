#include "widgets/models/studies/hindsight.h"

namespace sandtable {
namespace {

// Longer than a tick of a live fight at any speed, so that a review waits for a pause.
constexpr int restMs = 400;

bool beginsWith(const Timeline& timeline, const Timeline& beginning)
{
    const std::size_t count = beginning.entries().size();
    return &timeline.scenario() == &beginning.scenario() && timeline.seed() == beginning.seed()
        && timeline.entries().size() >= count
        && std::ranges::equal(timeline.entries().first(count), beginning.entries(), {}, &Entry::command,
                              &Entry::command);
}

} // namespace

Hindsight::Hindsight(const Playback& playback)
    : m_playback(playback)
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(restMs);
    m_ticker.setInterval(100);
    connect(&m_delay, &QTimer::timeout, this, &Hindsight::start);
    connect(&m_ticker, &QTimer::timeout, this, &Hindsight::progressed);
    connect(&playback, &Playback::timelineChanged, this, &Hindsight::follow);
}

void Hindsight::setWanted(bool isWanted)
{
    if (std::exchange(m_isWanted, isWanted) != isWanted)
        isWanted ? start() : cancel();
}

void Hindsight::follow()
{
    const TimelinePtr& shown = m_playback.timeline();
    if (m_reviewed && (!shown || !beginsWith(*shown, *m_reviewed)))
        m_reviewed.reset();
    else if (m_reviewed && shown->entries().size() == m_reviewed->entries().size())
        m_reviewed = shown;
    cancel();
    if (m_isWanted && shown && !isComplete()) {
        m_delay.start();
        emit progressed();
    }
}

void Hindsight::start()
{
    cancel();
    if (!m_playback.timeline() || isComplete())
        return;
    m_progress = std::make_shared<Progress>();
    m_job.start(
        [this, timeline = m_playback.timeline(), progress = m_progress](const std::stop_token& stop, const auto& post) {
            if (const Result<Review> found = sandtable::review(*timeline, {spareThreads(), stop, progress.get()}))
                post([this, timeline, done = *found] {
                    m_reviewed = timeline;
                    m_review = done;
                    cancel();
                });
        });
    m_ticker.start();
    emit progressed();
}

void Hindsight::cancel()
{
    m_job.cancel();
    m_delay.stop();
    m_ticker.stop();
    m_progress.reset();
    emit changed();
}

} // namespace sandtable
