#pragma once

#include "widgets/battle/effects/sounds.h"
#include "widgets/models/workspace.h"

#include <QVariantAnimation>

class QPainter;

namespace sandtable {

/// Full from two halves up, and empty from none down.
void paintHeart(QPainter& painter, QPoint corner, int halves);

/// What the whole board does about events, under either clock: flashes, shakes, sounds and the hero's hearts.
class ScreenFeedback : public QObject {
    Q_OBJECT

public:
    explicit ScreenFeedback(const Workspace& workspace);

    void react(const Happening& happening);
    void cancel();
    /// Unless sounds are off.
    void play(Sound sound);

    /// At the corners. Transparent when there is no flash.
    QColor flashColor() const;
    /// In pixels of the screen.
    int shakeOffset() const;
    /// How many half hearts are full; empty while the hearts are hidden.
    std::optional<int> halfHearts() const;
    const Speaker& speaker() const { return m_speaker; }

    void paint(QPainter& painter, const QRect& viewport) const;

signals:
    void changed();

private:
    void reactToHit(const Hit& hit);
    bool isOurs(UnitId unit) const;
    void flash(const QColor& color);
    void shake(int pixels);

    const Workspace& m_workspace;
    Speaker m_speaker;
    QVariantAnimation m_flash;
    QColor m_flashColor;
    QVariantAnimation m_shake;
    int m_shakePixels = 0;
};

} // namespace sandtable
