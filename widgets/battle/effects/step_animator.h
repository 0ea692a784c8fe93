#pragma once

#include "widgets/battle/effects/damage_numbers.h"
#include "widgets/board/unit_item.h"
#include "widgets/models/playback/playback.h"
#include "widgets/models/preferences.h"

#include <QVariantAnimation>

namespace sandtable {

/// Acts out a step that the engine has already finished. It only changes how units look, so stopping it at any
/// moment is safe.
class StepAnimator : public QObject {
    Q_OBJECT

public:
    /// The geometry is the view's, and follows its map.
    StepAnimator(QGraphicsScene& scene, const BoardGeometry& geometry, const Preferences& preferences);

    /// Acts out the step that the playback has just taken, from the way the units looked before it.
    void start(const Playback& playback, std::vector<UnitLook> before);
    /// Also takes the numbers off the board.
    void cancel();
    bool isRunning() const { return m_animation.state() == QAbstractAnimation::Running; }

    /// Whether the board is behind the cursor. A tick is too short for that to matter.
    bool isActingOut() const { return isRunning() && !m_isTick; }
    /// Whether what is being acted out moves the unit.
    bool isMoving(UnitId unit) const;

    /// Changes the looks of the finished step into those of this instant.
    void adjust(std::vector<UnitLook>& looks) const;
    const DamageNumbers& numbers() const { return m_numbers; }

signals:
    /// At the instant that the event is seen to happen.
    void happened(const sandtable::Happening& happening);
    void frame();
    void finished();

private:
    // One thing to be seen: a strike, a change of health, an announcement, or a stretch of a walk or a slide.
    struct Beat {
        UnitId target{};
        /// In the scene.
        QPointF from;
        QPointF to;
        QString text = {};
        DamageNumbers::Style style = {};
        std::optional<UnitId> attacker = {};
        /// Empty where that does not change.
        std::optional<int> healthLeft = {};
        bool hurts = false;
        /// Something flies from the attacker to the target.
        bool isShot = false;
        /// Empty unless the target moves.
        std::vector<Tile> path = {};
        /// In the time that a strike takes.
        qreal start = 0;
        qreal length = 1;
        Happening happening = {};

        qreal phaseAt(qreal time) const { return std::clamp((time - start) / length, 0.0, 1.0); }
    };

    std::optional<Beat> beatOf(const World& world, const Happening& happening);
    std::optional<Beat> announcementOf(const World& world, const Happening& happening) const;
    std::optional<Beat> motionOf(const World& world, const Happening& happening);
    /// As far as the events have been gone through.
    QPointF middleOf(const World& world, UnitId unit) const;
    bool isBeyondTouch(const World& world, UnitId one, UnitId other) const;
    void advance();
    void land(const Beat& beat);
    void adjustTick(std::vector<UnitLook>& looks) const;
    qreal beatTime() const;
    void adjustPlaces(std::vector<UnitLook>& looks) const;
    void adjustVitals(std::vector<UnitLook>& looks) const;
    void adjustStrike(std::vector<UnitLook>& looks) const;

    const BoardGeometry& m_geometry;
    const Preferences& m_preferences;
    DamageNumbers m_numbers;
    QGraphicsEllipseItem* m_missile;
    QVariantAnimation m_animation;
    std::vector<UnitLook> m_before;
    /// What is left of the move's way.
    std::vector<Tile> m_path;
    /// By unit; empty when motion is not acted out.
    std::vector<Tile> m_tiles;
    std::vector<Beat> m_beats;
    /// Of all the beats.
    qreal m_length = 0;
    std::size_t m_landed = 0;
    std::vector<UnitId> m_falling;
    /// What follows the last beat.
    std::vector<Happening> m_aftermath;
    bool m_isTick = false;
    /// In real time, by unit: how many more ticks it flinches from a hit.
    std::vector<int> m_flinches;
};

} // namespace sandtable
