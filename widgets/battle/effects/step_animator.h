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
    StepAnimator(QGraphicsScene& scene, const Preferences& preferences);

    /// Acts out the step that the playback has just taken, from the way the units looked before it.
    void start(const Playback& playback, std::vector<UnitLook> before);
    /// Also takes the numbers off the board.
    void cancel();
    bool isRunning() const { return m_animation.state() == QAbstractAnimation::Running; }

    /// Whether the board is behind the cursor. A tick is too short for that to matter.
    bool isActingOut() const { return isRunning() && !m_isTick; }

    /// Changes the looks of the finished step into those of this instant.
    void adjust(std::vector<UnitLook>& looks) const;
    const DamageNumbers& numbers() const { return m_numbers; }

signals:
    /// At the instant that the event is seen to happen.
    void happened(const sandtable::Happening& happening);
    void frame();
    void finished();

private:
    // One strike, or one change of health by a command.
    struct Blow {
        std::optional<UnitId> attacker;
        UnitId target{};
        Tile from;
        Tile to;
        /// Empty for a miss.
        std::optional<int> healthLeft;
        bool hurts = false;
        QString text;
        DamageNumbers::Style style;
        Happening happening = {};
    };

    void collect(const World& world, const Event& event);
    void advance();
    void land(const Blow& blow);
    void adjustTick(std::vector<UnitLook>& looks) const;
    /// Counts blows: 1.5 is halfway through the second.
    qreal blowTime() const;
    void adjustWalker(UnitLook& look) const;
    void adjustStrike(std::vector<UnitLook>& looks) const;

    const Preferences& m_preferences;
    DamageNumbers m_numbers;
    QGraphicsEllipseItem* m_missile;
    QVariantAnimation m_animation;
    std::vector<UnitLook> m_before;
    std::optional<UnitId> m_walker;
    std::vector<Tile> m_path;
    std::vector<Blow> m_blows;
    std::size_t m_landed = 0;
    std::vector<UnitId> m_falling;
    /// What follows the last blow.
    std::vector<Happening> m_aftermath;
    bool m_isTick = false;
    /// In real time, by unit: how many more ticks it flinches from a hit.
    std::vector<int> m_flinches;
};

} // namespace sandtable
