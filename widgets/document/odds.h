#pragma once

#include "core/balance/batch.h"
#include "widgets/document/background_job.h"

#include <QObject>

namespace sandtable {

/// A batch played in the background, whose figures sharpen as it goes.
class Odds : public QObject {
    Q_OBJECT

public:
    static constexpr std::uint64_t fullRuns = 10'000;

    struct Figures {
        ScenarioPtr scenario;
        Tally tally;

        Rate partyWins() const { return tally.winRate(scenario->party()); }
    };

    /// With a null scenario, the figures so far just become stale.
    void measure(ScenarioPtr scenario, std::uint64_t seed);
    /// Forgets the figures too.
    void clear();

    /// Null before the first battles are in.
    const Figures* figures() const { return m_figures ? &*m_figures : nullptr; }
    /// Whether the figures are of an earlier encounter or seed.
    bool isStale() const { return m_isStale; }
    bool isRunning() const { return m_isRunning; }

signals:
    void changed();

private:
    std::optional<Figures> m_figures;
    bool m_isStale = false;
    bool m_isRunning = false;
    BackgroundJob m_job;
};

} // namespace sandtable
