#pragma once

#include "core/lab/findings/findings.h"
#include "core/lab/studies/study.h"
#include "widgets/models/playback/branches.h"

#include <QTimer>

namespace sandtable {

enum class StudyKind : std::uint8_t {
    Batch,
    Difficulty,
    Compare,
    Variants,
    Sweep,
    Sensitivity,
    Tune,
    Design,
    WhatIf,
    Rulebook,
    Check
};
inline constexpr std::size_t studyKindCount = 11;

struct WhatIf;

struct StudyResult {
    Findings findings;
    /// The document's, when the study began.
    ScenarioPtr scenario = {};
    /// In a comparison, the first encounter.
    ScenarioPtr baseline = {};
    std::uint64_t seed = 1;
    std::uint64_t runs = 0;
    /// The pick; empty for as the file says.
    std::optional<AiProfile> player = {};
    /// A batch's.
    std::optional<Tally> tally = {};
    /// Its runs or points, for a spreadsheet.
    std::string csv = {};
    /// For the board to show.
    std::shared_ptr<const WhatIf> whatIf = {};
    /// The encounters that its links open, by the links' titles.
    std::map<std::string, QString> files = {};
};

/// The studies of the Balance pane: one runs at a time in the background, and the last result of each kind is kept.
class Lab : public QObject {
    Q_OBJECT

public:
    /// Runs off the window's thread, so it must hold copies of all that it needs.
    using Work = std::function<Result<StudyResult>(const ScenarioPtr&, const Study&)>;

    /// The battles behind a figure.
    struct Listing {
        QString title;
        ScenarioPtr scenario;
        std::uint64_t seed = 1;
        std::vector<FoundRun> runs = {};
    };
    static constexpr std::size_t mostListed = 50;

    Lab(Document& document, const PartyPlayer& partyPlayer, Branches& branches);

    /// The document must have a scenario.
    void start(StudyKind kind, std::uint64_t runs, Work work, Measure measure = Measure::Wins);
    /// For other work with the same progress and Cancel. `work` returns what to do with its result on the window's
    /// thread.
    using Errand = std::function<std::function<void()>(const Study&)>;
    void run(const Study& study, Errand work);
    /// With the window's seed and player.
    Study studyOf(std::uint64_t runs) const;
    void cancel();
    bool isBusy() const { return m_progress != nullptr; }
    /// From 0 to 1.
    double progress() const { return shareDone(m_progress.get()); }

    /// Null before the first.
    const StudyResult* result(StudyKind kind) const;
    /// Whether the encounter, the seed or the picked player has changed since.
    bool isStale(StudyKind kind) const;

    /// Lists the link's battles or, if it names one, shows it. A link to an encounter asks for that.
    void follow(StudyKind kind, const Link& link);
    const std::optional<Listing>& listing() const { return m_listing; }
    void closeListing();
    void watch(const Listing& listing, std::uint64_t run, std::size_t step = 0);

signals:
    /// It has begun, moved on or stopped.
    void progressed();
    void finished(sandtable::StudyKind kind);
    void failed(const QString& reason);
    /// What is stale may have changed.
    void viewChanged();
    void listingChanged();
    /// One of its battles is about to be shown.
    void watching();
    void encounterWanted(const QString& path);
    /// Asks the pane to turn to a study and, for a sweep or tuning, to a field.
    void requested(sandtable::StudyKind kind, const QString& path);

private:
    Document& m_document;
    const PartyPlayer& m_partyPlayer;
    Branches& m_branches;
    std::array<std::optional<StudyResult>, studyKindCount> m_results;
    std::optional<Listing> m_listing;
    std::shared_ptr<Progress> m_progress;
    QTimer m_ticker;
    BackgroundJob m_job;
    BackgroundJob m_battleJob;
};

} // namespace sandtable
