#pragma once

#include "core/lab/batches/batch.h"
#include "widgets/models/support/background_job.h"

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

    /// From the start, or from a moment of a battle. With a null scenario, the figures so far just become stale.
    void measure(ScenarioPtr scenario, std::uint64_t seed, std::optional<State> start = {});
    /// Makes the figures stale until the next `measure`. A new undo step also makes them the ones to compare with.
    void noteEdit(bool continuesStep);
    void forgetEdit() { m_rateBeforeEdit.reset(); }
    /// Forgets the figures too.
    void clear();
    /// Why the last count was given up: a formula gave no number in one of its battles.
    const std::optional<Diagnostic>& fault() const { return m_fault; }

    /// Null before the first battles are in.
    const Figures* figures() const { return m_figures ? &*m_figures : nullptr; }
    /// Whether the figures are of an earlier encounter or seed.
    bool isStale() const { return m_isStale; }
    bool isRunning() const { return m_isRunning; }
    /// How far the last edit has moved the party's win rate; empty until both rates are known.
    std::optional<double> changeByEdit() const;

signals:
    void changed();

private:
    std::optional<Figures> m_figures;
    std::optional<double> m_rateBeforeEdit;
    std::optional<Diagnostic> m_fault;
    bool m_isStale = false;
    bool m_isRunning = false;
    BackgroundJob m_job;
};

} // namespace sandtable
