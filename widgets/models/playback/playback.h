#pragma once

#include "core/play/timeline.h"
#include "core/players/ai.h"
#include "widgets/models/support/background_job.h"

#include <QObject>
#include <QTimer>

#include <memory>

namespace sandtable {

using TimelinePtr = std::shared_ptr<const Timeline>;

/// The one cursor in time, which drives every panel.
class Playback : public QObject {
    Q_OBJECT

public:
    /// The AI's reasons for the command that comes next.
    struct Reasons {
        Explanation explanation;
        /// The battle as the AI saw it: one step back for the attack of a move-and-attack.
        const Battle* battle = nullptr;
        bool isHalfDone = false;
        /// False when a person gives the command, and this is only what the AI would do.
        bool isFollowed = true;
        /// What the unit really does. It is the explanation's, unless it `departs`.
        Decision decision = {};
        bool departs = false;
        /// Whether an expert thinks ahead about it.
        bool isExperts = false;

        /// False where a plan has changed the order of play, whatever the explanation's trials chose.
        bool isByBehaviors() const;
    };

    /// How the cursor came to where it is. Only a step may be acted out.
    enum class Motion : std::uint8_t { Jump, Step, None };

    Playback();

    /// Null shows nothing.
    void show(TimelinePtr timeline, std::size_t step);
    /// Swaps in the same battle played further, without disturbing what is being acted out.
    void extend(TimelinePtr timeline);
    /// For a live fight: plays one more tick when the cursor runs out of them, and returns the longer timeline.
    void setSource(std::function<TimelinePtr()> source) { m_source = std::move(source); }
    const TimelinePtr& timeline() const { return m_timeline; }
    std::size_t step() const { return m_step; }
    bool isAtEnd() const { return !m_timeline || m_step == m_timeline->lastStep(); }

    /// The battle at the cursor; null when nothing is shown.
    const Battle* battle() const { return m_battle.get(); }
    /// Null when nobody is about to act, and while they are sought.
    const Reasons* reasons() const { return m_reasons ? &*m_reasons : nullptr; }
    /// On a large board that is not flat and square, they are found in the background.
    bool isSeekingReasons() const { return m_isSeekingReasons; }
    /// The way of the move just played, though a trigger may have cut it short. Empty after a jump, or any other step.
    const std::vector<Tile>& pathWalked() const { return m_pathWalked; }

    void seek(std::size_t step);
    void stepForward();
    void stepBack();
    void turnForward();
    void turnBack();

    bool isPlaying() const { return m_timer.isActive(); }
    /// Whether there is a next step, or one can be played.
    bool canAdvance() const { return !isAtEnd() || (m_source && m_battle && !m_battle->isOver()); }
    bool canPlay() const;
    /// From the end of a finished battle, it starts over.
    void play();
    /// Plays from here, beginning at once.
    void playOn();
    void pause();
    double speed() const { return m_speed; }
    void setSpeed(double speed) { m_speed = speed; }
    /// How long the view should take to act out the step just played.
    int animationMs() const;

signals:
    /// Sent before `moved`.
    void timelineChanged();
    void moved(sandtable::Playback::Motion motion);
    void playingChanged();
    /// Only for those that were not ready when the cursor moved.
    void reasonsFound();

private:
    struct Explainer;

    void advance();
    int pauseMs() const;
    int flipsMs() const;
    void load(std::size_t step);
    void explain();
    void explainLater(Reasons reasons, UnitId unit);
    void dropReasons();
    /// They have their explanation, and are yet to be compared with what is done.
    void takeReasons(Reasons reasons);

    TimelinePtr m_timeline;
    std::size_t m_step = 0;
    std::unique_ptr<Battle> m_battle;
    std::unique_ptr<Battle> m_battleBefore;
    std::shared_ptr<Explainer> m_explainer;
    std::optional<Reasons> m_reasons;
    bool m_isSeekingReasons = false;
    std::vector<Tile> m_pathWalked;
    std::function<TimelinePtr()> m_source;
    QTimer m_timer;
    double m_speed = 1;
    BackgroundJob m_reasonsJob;
};

} // namespace sandtable
