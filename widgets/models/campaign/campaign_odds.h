#pragma once

#include "core/files/campaigns/campaign_opening.h"
#include "widgets/models/campaign/campaign_document.h"
#include "widgets/models/document/project_files.h"

namespace sandtable {

/// Each player's curve, counted in the background a little at a time, and afresh after any edit that bears on it.
class CampaignOdds : public QObject {
    Q_OBJECT

public:
    /// Empty for the units' own AIs, where the encounters give the party to no one player of the ladder.
    using Player = std::optional<AiProfile>;

    CampaignOdds(CampaignDocument& document, ProjectFiles& files);

    /// Nothing is opened or counted while it is not active. What has been counted is kept.
    void setActive(bool isActive);

    QString pathOf(std::size_t stage) const;
    QString titleOf(std::size_t stage) const;
    /// As it is written, with any unsaved edits. Null if it cannot be read.
    std::shared_ptr<const Encounter> encounterOf(std::size_t stage) const;
    /// Null from a change in the list of stages until they have been opened again.
    const Itinerary* itinerary() const { return m_itinerary.get(); }

    /// Weakest first.
    std::vector<Player> players() const;
    /// The player whose figures lead: at first, whoever the encounters name.
    Player pick() const;
    /// The expert is counted only while it is picked.
    void setPick(Player player);

    /// Null before that player's first runs are in.
    const Curve* curveOf(Player player) const;
    /// Whether that curve is of the campaign before the last edit.
    bool isStale(Player player) const { return !m_counts.contains(player); }
    /// Why the count was given up: a formula gave no number in one of its battles.
    const std::optional<Diagnostic>& fault() const { return m_fault; }
    bool isBusy() const { return m_isBusy || m_settling.isActive(); }
    /// Whether the work in hand is a player's practice.
    bool isPractising() const { return m_isPractising; }
    /// From 0 to 1.
    double progress() const;

signals:
    void changed();

private:
    StageEncounters encountersInProject() const;
    void followEdits();
    void outdate();
    void advance();
    void open();
    void countMore(Player player);
    std::uint64_t runsOf(Player player) const;
    std::uint64_t goalOf(Player player) const;

    CampaignDocument& m_document;
    ProjectFiles& m_files;
    /// What the figures are of, or soon will be. Its name and description are left out.
    Campaign m_campaign;
    StageEncounters m_encounters;
    std::shared_ptr<const Itinerary> m_itinerary;
    /// They refer to the itinerary.
    std::map<Player, std::shared_ptr<const CampaignCount>> m_counts;
    std::map<Player, Curve> m_curves;
    std::optional<Diagnostic> m_fault;
    std::optional<Player> m_pick;
    bool m_isActive = false;
    bool m_isOutdated = true;
    bool m_isBusy = false;
    bool m_isPractising = false;
    StoryShelf m_shelf;
    std::shared_ptr<Coach> m_coach = std::make_shared<Coach>();
    QTimer m_settling;
    /// Of the stages that are not among the project's encounters.
    FileWatcher m_watcher;
    BackgroundJob m_job;
};

} // namespace sandtable
