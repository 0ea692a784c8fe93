#pragma once

#include "widgets/models/studies/lab.h"

#include <mutex>

namespace sandtable {

struct HeatChoice {
    Heat kind = Heat::Falls;
    /// Empty for every side.
    std::string side = {};
};

/// Hands a What If's tiles to the window's thread while it runs.
class TileFeed {
public:
    void put(std::shared_ptr<const WhatIf> known);
    std::shared_ptr<const WhatIf> latest() const;

private:
    mutable std::mutex m_mutex;
    std::shared_ptr<const WhatIf> m_latest;
};

/// Which of the lab's results colours the board.
class BoardTint : public QObject {
    Q_OBJECT

public:
    struct ShownHeat {
        Heat kind = Heat::Falls;
        std::optional<SideId> side;
    };

    explicit BoardTint(Lab& lab);

    /// Whether the lab fills the window, so that the board is not in use for anything else.
    void setLabInFront(bool isInFront);
    /// The lab's open page, whose result alone may colour the board. Empty for the live odds.
    void turnTo(std::optional<StudyKind> page);
    std::optional<StudyKind> page() const { return m_page; }

    /// Empty when none is wanted, or the batch is out of date.
    std::optional<ShownHeat> shownHeat() const;
    void showHeat(std::optional<HeatChoice> heat);

    /// Whether the What If page is open, with the board beside it.
    bool isAskingWhatIf() const;
    /// As much as is known of the one that is running, or else the last if it is up to date. Otherwise null.
    std::shared_ptr<const WhatIf> shownWhatIf() const;
    /// For a What If that is about to start. The board follows it until the lab stops.
    std::shared_ptr<TileFeed> openFeed();
    bool isFed() const { return !m_feed.expired(); }

    bool isShown() const { return shownHeat() || shownWhatIf(); }
    /// Also while there is nothing to show yet.
    bool wantsTheBoard() const { return isAskingWhatIf() || (m_page == StudyKind::Batch && m_heat); }

signals:
    void changed();
    void pageTurned();

private:
    void followFeed();

    Lab& m_lab;
    bool m_isLabInFront = false;
    std::optional<StudyKind> m_page;
    std::optional<HeatChoice> m_heat;
    /// The running work owns it.
    std::weak_ptr<TileFeed> m_feed;
    std::shared_ptr<const WhatIf> m_soFar;
};

} // namespace sandtable
