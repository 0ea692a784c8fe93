#pragma once

#include "widgets/battle/effects/sounds.h"
#include "widgets/board/unit_item.h"
#include "widgets/models/playback/knock_timing.h"
#include "widgets/models/workspace.h"

#include <QVariantAnimation>

namespace sandtable {

/// Acts out flips and knocks that the engine has already finished, so it can be skipped or cut short at any moment.
class KnockDrama : public QObject {
    Q_OBJECT

public:
    /// Large words over the board.
    struct Caption {
        QString text;
        qreal scale = 1;
        qreal opacity = 1;
    };

    explicit KnockDrama(const Workspace& workspace);

    /// For the step that the playback has just taken. One with no flips leaves what is running alone.
    void start();
    void cancel();

    QVariantAnimation& clock() { return m_clock; }
    bool isRunning() const { return m_clock.state() != QAbstractAnimation::Stopped; }
    /// Until then, the final turn has begun but is not yet to be shown.
    bool isBeforeFinalTurn() const { return isRunning() && now() < m_timing.finalTurnAt; }
    /// "KNOCK!", for the side that knocked.
    std::optional<Caption> banner() const;
    /// Who knocked, for the other sides.
    std::optional<Caption> announcement() const;
    /// In pixels of the screen.
    int shakeOffset() const;

    void adjust(std::vector<UnitLook>& looks) const;
    void paint(QPainter& painter, const QRect& viewport) const;

signals:
    void sounded(sandtable::Sound sound);
    void changed();

private:
    int now() const { return m_clock.currentValue().toInt(); }
    void advance();

    const Workspace& m_workspace;
    QVariantAnimation m_clock;
    KnockTiming m_timing;
    std::size_t m_flipsHeard = 0;
    bool m_isOurKnock = false;
    /// Empty unless somebody else is watching.
    QString m_news;
};

} // namespace sandtable
