#pragma once

#include "core/lab/studies/assessment.h"
#include "widgets/models/project/project.h"

namespace sandtable {

/// Checks a project's encounters and counts their odds, one at a time in the background. Every encounter gets a glance
/// before any gets its full count.
class ProjectOdds : public QObject {
    Q_OBJECT

public:
    static constexpr std::uint64_t fullRuns = 1000;
    /// Where a count ends once it has taken seconds.
    static constexpr std::uint64_t fewestRuns = 100;

    /// What an encounter is waiting for, in the order in which those are done.
    enum class Due : std::uint8_t { Glance, Count, Practice, Brief, Nothing };

    struct Standing {
        Due due = Due::Glance;
        Diagnostics problems = {};
        /// The party's, with seed 1 and the players that the file names.
        std::optional<Rate> wins = {};
        std::uint64_t runs = 0;
        /// Whether the figures are from before a change.
        bool isStale = false;
        /// A line is not known until its player has been counted. Slow battles never are.
        Assessment brief = {};
        /// The finished counts by player, with none for the file's own. They outlast a change of the brief.
        std::map<std::optional<AiProfile>, Tally> counts = {};
    };

    explicit ProjectOdds(const Project& project);

    const Standing& standingOf(const QString& path) const;
    /// Both those of its text and those that checking it has found.
    Diagnostics problemsOf(const ProjectFile& file) const;
    /// How many encounters are still waiting for that, or for something before it.
    int waitingFor(Due due) const;

signals:
    void changed(const QString& path);

private:
    struct Entry {
        std::shared_ptr<const Encounter> encounter;
        Standing standing;
    };

    void follow();
    void retryFaulty();
    void advance();

    const Project& m_project;
    std::map<QString, Entry> m_entries;
    /// Empty while nothing runs.
    QString m_running;
    Due m_runningFor = Due::Nothing;
    QTimer m_following;
    BackgroundJob m_job;
};

} // namespace sandtable
