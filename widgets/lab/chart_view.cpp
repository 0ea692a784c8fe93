#include "widgets/lab/chart_view.h"

#include "widgets/common/controls.h"
#include "widgets/lab/chart_plot.h"

#include <QToolTip>

namespace sandtable {
namespace {

class ChartView final : public ChartPlot {
public:
    ChartView(Chart drawn, LinkHandler follow)
        : ChartPlot(std::move(drawn))
        , m_points(drawnPointsOf(chart()))
        , m_follow(std::move(follow))
    {
        setObjectName("chart");
        setFocusPolicy(Qt::TabFocus);
        // So that the wheel reaches the page.
        setAttribute(Qt::WA_NoMousePropagation, false);
        keepKeys(*this,
                 {Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_Home, Qt::Key_End, Qt::Key_Return,
                  Qt::Key_Enter});
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
    void mousePressEvent(QMouseEvent* event) override { event->accept(); }
    void mouseDoubleClickEvent(QMouseEvent* event) override { event->accept(); }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        pick(nearestTo(event->position()));
        showTip();
        setCursor(link() != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
    }

    void mouseReleaseEvent(QMouseEvent* event) override
    {
        mouseMoveEvent(event);
        if (event->button() == Qt::LeftButton && link() != nullptr)
            m_follow(*link());
    }

    void leaveEvent(QEvent* /*event*/) override { pick({}); }
    void focusOutEvent(QFocusEvent* /*event*/) override { pick({}); }

    void focusInEvent(QFocusEvent* /*event*/) override
    {
        if (!m_points.empty())
            pick(0);
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
        if (isEnter && link() != nullptr) {
            m_follow(*link());
        } else if (const std::optional<std::size_t> next = pointAfter(event->key())) {
            pick(next);
            showTip();
        } else {
            event->ignore();
        }
    }

private:
    const Link* link() const
    {
        const Datum* datum = m_current ? &datumAt(chart(), m_points[*m_current]) : nullptr;
        return datum != nullptr && datum->link ? &*datum->link : nullptr;
    }

    // The nearest place, and then the nearest series, so that a bar too short to see can be picked too.
    std::optional<std::size_t> nearestTo(QPointF pointer) const
    {
        if (m_points.empty() || !axisRect()->rect().adjusted(-6, -6, 6, 6).contains(pointer.toPoint()))
            return std::nullopt;
        const QPointF at = lies() ? pointer.transposed() : pointer;
        const auto distanceOf = [&](ChartPoint point) {
            const QRectF drawn = boxOf(point);
            const QRectF box = lies() ? QRectF(drawn.topLeft().transposed(), drawn.size().transposed()) : drawn;
            return std::pair(qRound(std::abs(box.center().x() - at.x())),
                             std::abs(box.center().y() - at.y()) - box.height() / 2);
        };
        return static_cast<std::size_t>(std::ranges::min_element(m_points, {}, distanceOf) - m_points.begin());
    }

    // Left and right keep to a line, and up and down change it. Among bars, any arrow goes on to the next.
    std::optional<std::size_t> pointAfter(int key) const
    {
        const bool isAcross = key == Qt::Key_Left || key == Qt::Key_Right;
        if (m_points.empty())
            return std::nullopt;
        if (key == Qt::Key_Home || key == Qt::Key_End)
            return key == Qt::Key_Home ? 0 : m_points.size() - 1;
        if (!isAcross && key != Qt::Key_Up && key != Qt::Key_Down)
            return std::nullopt;
        const std::size_t from = m_current.value_or(0);
        const std::ptrdiff_t step = key == Qt::Key_Left || key == Qt::Key_Up ? -1 : 1;
        for (auto next = static_cast<std::ptrdiff_t>(from) + step; next >= 0 && next < std::ssize(m_points);
             next += step) {
            const auto index = static_cast<std::size_t>(next);
            if (!isAcross || !isOfLines(chart()) || m_points[index].series == m_points[from].series)
                return index;
        }
        return from;
    }

    void pick(std::optional<std::size_t> index)
    {
        m_current = index;
        outline(index ? std::optional(m_points[*index]) : std::nullopt);
        setAccessibleDescription(index ? toQt(chartPointText(chart(), m_points[*index])) : QString());
        if (!index)
            QToolTip::hideText();
    }

    // Beside the point, and not over it.
    void showTip()
    {
        constexpr int longestLine = 520;
        if (!m_current)
            return;
        QStringList lines = accessibleDescription().split('\n');
        if (link() != nullptr)
            lines << "▸ " + toQt(link()->title);
        for (QString& line : lines)
            line = fontMetrics().elidedText(line, Qt::ElideMiddle, longestLine).toHtmlEscaped();
        QToolTip::showText(mapToGlobal(boxOf(m_points[*m_current]).bottomRight().toPoint()),
                           "<p style='white-space:pre'>" + lines.join('\n') + "</p>", this);
    }

    std::vector<ChartPoint> m_points;
    std::optional<std::size_t> m_current;
    LinkHandler m_follow;
};

} // namespace

QWidget* makeChartView(const Chart& chart, const LinkHandler& follow)
{
    return new ChartView(chart, follow);
}

} // namespace sandtable
