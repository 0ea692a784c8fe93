#include "widgets/models/playback/forecaster.h"

namespace sandtable {

Forecaster::Forecaster(const Playback& playback)
    : m_playback(playback)
{
}

void Forecaster::ask(const std::optional<Command>& order)
{
    const ScenarioPtr scenario = order ? m_playback.timeline()->sharedScenario() : nullptr;
    if (order == m_order && scenario == m_scenario) {
        if (!order || m_playback.battle()->state() == m_state)
            return;
        if (m_playback.isPlaying()) {
            if (!m_isBusy)
                start();
            return;
        }
    }
    m_job.cancel();
    m_isBusy = false;
    m_foresight.reset();
    m_order = order;
    m_scenario = scenario;
    if (order)
        start();
    emit changed();
}

void Forecaster::start()
{
    m_state = m_playback.battle()->state();
    m_isBusy = true;
    m_job.start([this, scenario = m_scenario, state = m_state, order = *m_order](const std::stop_token& stop,
                                                                                 const auto& post) {
        post([this, seen = Battle(*scenario, state).foresee(order, {.stop = stop}).value_or(std::nullopt)] {
            m_isBusy = false;
            m_foresight = seen;
            emit changed();
        });
    });
}

} // namespace sandtable
