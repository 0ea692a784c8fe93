#include "widgets/battle/effects/damage_numbers.h"

#include "widgets/board/board_geometry.h"

#include <QGraphicsScene>

namespace sandtable {
namespace {

constexpr int lifeMs = 1000;

} // namespace

DamageNumbers::DamageNumbers(QGraphicsScene& scene)
{
    for (Number& number : m_pool) {
        number.item = scene.addPixmap({});
        number.item->setZValue(zOf(Layer::Effects));
        number.item->hide();
        number.animation.setDuration(lifeMs);
        number.animation.setStartValue(0.0);
        number.animation.setEndValue(1.0);
        QObject::connect(&number.animation, &QVariantAnimation::valueChanged, [&number](const QVariant& value) {
            const qreal age = value.toReal();
            number.item->setPos(number.start - QPointF(0, number.rise * age * (2 - age)));
            number.item->setOpacity(std::min(1.0, 2.5 * (1 - age)));
        });
        QObject::connect(&number.animation, &QVariantAnimation::finished, [&number] { number.item->hide(); });
    }
}

void DamageNumbers::show(QPointF centre, const QString& text, const Style& style)
{
    Number& number = m_pool[m_next];
    m_next = (m_next + 1) % m_pool.size();
    const QPixmap pixmap = pixelText(text, style.color, TextEdge::Outline);
    number.animation.stop();
    number.text = text;
    number.start = centre - QPointF(pixmap.width() * style.scale / 2, 5 + style.lift + pixmap.height() * style.scale);
    number.rise = style.rises ? 10 : 0;
    number.item->setPixmap(pixmap);
    number.item->setScale(style.scale);
    number.item->setPos(number.start);
    number.item->setOpacity(1);
    number.item->show();
    number.animation.start();
}

void DamageNumbers::clear()
{
    for (Number& number : m_pool) {
        number.animation.stop();
        number.item->hide();
    }
}

QStringList DamageNumbers::showing() const
{
    QStringList texts;
    for (const Number& number : m_pool)
        if (number.item->isVisible())
            texts << number.text;
    return texts;
}

} // namespace sandtable
