#include "widgets/models/playback/deliberation.h"

namespace sandtable {

Deliberation::Deliberation(const Playback& playback)
    : m_playback(playback)
{
    connect(&playback, &Playback::moved, this, &Deliberation::follow);
    connect(&playback, &Playback::reasonsFound, this, &Deliberation::follow);
}

void Deliberation::setWanted(bool isWanted)
{
    m_isWanted = isWanted;
    follow();
}

void Deliberation::follow()
{
    std::optional<Question> question;
    if (const Playback::Reasons* reasons = m_playback.reasons(); m_isWanted && reasons != nullptr && reasons->isExperts)
        question = {m_playback.timeline()->sharedScenario(), reasons->battle->state(), reasons->explanation.unit};
    if (question == m_question)
        return;
    m_question = std::move(question);
    m_options.clear();
    start();
}

// An expert cannot be stopped, so the latest question waits for the one before, and those in between are never asked.
void Deliberation::start()
{
    if (!m_question || m_isBusy)
        return;
    m_isBusy = true;
    m_job.start([this, asked = *m_question](const std::stop_token& /*stop*/, const auto& post) {
        const Battle battle(*asked.scenario, asked.state);
        post([this, asked, options = Expert(*asked.scenario).weigh(battle, asked.unit)] {
            m_isBusy = false;
            if (asked != m_question) {
                start();
                return;
            }
            m_options = options;
            emit changed();
        });
    });
}

} // namespace sandtable
