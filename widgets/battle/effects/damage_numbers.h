#pragma once

#include <QGraphicsPixmapItem>
#include <QVariantAnimation>

#include <array>

namespace sandtable {

/// Figures that rise from a tile and fade, from a fixed pool: the oldest makes way for a new one.
class DamageNumbers {
public:
    /// The scene takes the items.
    explicit DamageNumbers(QGraphicsScene& scene);

    struct Style {
        QColor color;
        qreal scale = 1;
        bool rises = true;
        /// In pixels of art, to keep clear of a figure on the same tile.
        qreal lift = 0;
    };

    /// `centre` is that of a tile, or of a unit.
    void show(QPointF centre, const QString& text, const Style& style);
    void clear();
    /// The texts now on the board.
    QStringList showing() const;

private:
    struct Number {
        QGraphicsPixmapItem* item = nullptr;
        QVariantAnimation animation;
        QString text;
        QPointF start;
        qreal rise = 0;
    };

    std::array<Number, 20> m_pool;
    std::size_t m_next = 0;
};

} // namespace sandtable
