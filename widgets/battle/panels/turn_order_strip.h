#pragma once

#include "widgets/models/workspace.h"

#include <QAbstractScrollArea>

namespace sandtable {

/// Portraits in the order that units will act, each over its ticks until ready. Knocked-out units come last.
class TurnOrderStrip : public QAbstractScrollArea {
    Q_OBJECT

public:
    struct Card {
        UnitId unit{};
        QString name;
        /// The ticks until ready, or "KO".
        QString wait;
        QString tooltip;
        /// It is its turn or, in real time, its blow is on the way.
        bool isActive = false;
        /// How much of the portrait is shaded, from 0 to 1: what is left of a cooldown, or all for a unit that must
        /// wait.
        double cooldown = 0;
    };

    explicit TurnOrderStrip(Workspace& workspace);

    const std::vector<Card>& cards() const { return m_cards; }
    /// In the viewport.
    QRect cardRect(std::size_t index) const;
    QRect portraitRect(std::size_t index) const;
    QRect waitRect(std::size_t index) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void refresh();
    Card cardFor(const Battle& battle, const turns::OrderEntry& entry) const;
    Card realTimeCardFor(const Battle& battle, UnitId unit) const;
    void updateScrolling();
    int cardWidth() const;
    const Card* cardAt(QPoint point) const;
    void paintCard(QPainter& painter, std::size_t index) const;

    Workspace& m_workspace;
    std::vector<Card> m_cards;
};

} // namespace sandtable
