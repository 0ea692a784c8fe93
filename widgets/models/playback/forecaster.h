#pragma once

#include "widgets/models/playback/playback.h"
#include "widgets/models/support/background_job.h"

namespace sandtable {

/// Works out how one order could end in the battle at the cursor. That can take seconds, so it is a background job.
class Forecaster : public QObject {
    Q_OBJECT

public:
    explicit Forecaster(const Playback& playback);

    /// Drops the answer to any other order or moment; in a running fight, the last answer stays until the next is in.
    /// Empty asks nothing.
    void ask(const std::optional<Command>& order);
    const std::optional<Command>& order() const { return m_order; }
    bool isBusy() const { return m_isBusy; }
    /// Empty until it is ready, and for an order that would be refused.
    const std::optional<Foresight>& foresight() const { return m_foresight; }

signals:
    void changed();

private:
    void start();

    const Playback& m_playback;
    std::optional<Command> m_order;
    ScenarioPtr m_scenario;
    State m_state;
    std::optional<Foresight> m_foresight;
    bool m_isBusy = false;
    BackgroundJob m_job;
};

} // namespace sandtable
