#include "widgets/battle/view/tint_key.h"

#include "widgets/common/controls.h"
#include "widgets/look/theme.h"

#include <QPainter>

namespace sandtable {

class TintKey::Ramp final : public QWidget {
public:
    void setScale(const TintScale& scale)
    {
        m_scale = scale;
        QStringList ticks;
        for (const auto& [place, text] : scale.ticks)
            ticks << text;
        setAccessibleDescription(ticks.join(", "));
        setFixedHeight(barHeight + tickLength + fontMetrics().height());
        setVisible(!scale.ramp.empty());
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        QLinearGradient gradient(0, 0, width(), 0);
        for (std::size_t stop = 0; stop < m_scale.ramp.size(); ++stop)
            gradient.setColorAt(static_cast<qreal>(stop) / static_cast<qreal>(m_scale.ramp.size() - 1),
                                QColor(m_scale.ramp[stop].rgb()));
        painter.fillRect(0, 0, width(), barHeight, gradient);
        painter.setPen(themeColors().text);
        std::vector<QRect> taken;
        for (const auto& [place, text] : m_scale.ticks) {
            const int x = qRound(place * (width() - 1));
            const int length = fontMetrics().horizontalAdvance(text);
            const QRect label(std::max(0, std::min(x - length / 2, width() - length)), barHeight + tickLength, length,
                              fontMetrics().height());
            if (std::ranges::any_of(taken, [&](const QRect& other) { return other.intersects(label); }))
                continue;
            taken.push_back(label.adjusted(-6, 0, 6, 0));
            painter.drawLine(x, barHeight, x, barHeight + tickLength - 1);
            painter.drawText(label, Qt::AlignCenter | Qt::TextDontClip, text);
        }
    }

private:
    static constexpr int barHeight = 10;
    static constexpr int tickLength = 4;

    TintScale m_scale;
};

TintKey::TintKey()
    : m_title(makeLabel({}, "headline", "tintTitle"))
    , m_ramp(new Ramp)
    , m_note(makeLabel({}, "muted", "tintNote"))
{
    setObjectName("tintKey");
    m_ramp->setObjectName("tintScale");
    for (QLabel* label : {m_title, m_note}) {
        label->setWordWrap(true);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }
    makeColumn(this, {QMargins(10, 4, 10, 4), 2}, {m_title, m_ramp, m_note});
    hide();
}

void TintKey::describe(const std::optional<Tinting>& tinting)
{
    setVisible(tinting.has_value());
    if (!tinting)
        return;
    m_title->setText(tinting->scale.title);
    m_ramp->setScale(tinting->scale);
    m_note->setText(tinting->scale.note);
}

} // namespace sandtable
