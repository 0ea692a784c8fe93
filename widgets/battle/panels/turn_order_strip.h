#pragma once

#include "widgets/battle/panels/turn_card.h"
#include "widgets/models/workspace.h"

#include <QWidget>

namespace sandtable {

/// Portraits in the order that units will act, each over its ticks until ready. Knocked-out units come last.
/// The cards narrow to fit. Those that still do not are counted at either end, where a click brings them in.
class TurnOrderStrip : public QWidget {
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
    /// For a pane that has little height.
    void setLow(bool isLow);
    bool isShown(std::size_t index) const { return index >= m_first && index < m_first + shownCount(); }
    /// Of the count of cards before those shown, or after them. Empty if there are none.
    QRect moreRect(bool isAfter) const;
    QRect cardRect(std::size_t index) const;
    QRect portraitRect(std::size_t index) const;
    QRect waitRect(std::size_t index) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool event(QEvent* event) override;

private:
    void refresh();
    Card cardFor(const Battle& battle, const turns::OrderEntry& entry) const;
    Card realTimeCardFor(const Battle& battle, UnitId unit) const;
    /// Shows the cards from this one on, or from as near it as fills the strip.
    void scrollTo(std::ptrdiff_t first);
    int narrowestCard() const;
    /// What is left for cards between the counts.
    int room() const;
    std::size_t shownCount() const;
    int cardWidth() const;
    const Card* cardAt(QPoint point) const;
    TurnCardLook lookOf(const Card& card) const;
    void paintMore(QPainter& painter, bool isAfter) const;

    Workspace& m_workspace;
    std::vector<Card> m_cards;
    std::size_t m_first = 0;
    int m_wheelRemainder = 0;
};

} // namespace sandtable
