#include "widgets/lab/arranged_layout.h"

#include "core/base/lists.h"

#include <numeric>

namespace sandtable {
namespace {

struct CardColumns {
    int width = 0;
    int count = 1;

    int leftOf(int column) const { return column * (width + cardGap) / count; }
    QRect across(int column, int span, int top, int height) const
    {
        return {leftOf(column), top, leftOf(column + span) - leftOf(column) - cardGap, height};
    }
    int spanFor(int wanted) const
    {
        int span = 1;
        while (span < count && leftOf(span) - cardGap < wanted)
            ++span;
        return span;
    }
};

int lowestEdgeOf(const std::vector<QRect>& places)
{
    int edge = 0;
    for (const QRect& place : places)
        edge = std::max(edge, place.y() + place.height());
    return edge;
}

bool isFreeOf(const std::vector<QRect>& taken, const QRect& place)
{
    return std::ranges::none_of(taken,
                                [&](const QRect& other) { return other.intersects(place.adjusted(0, 0, 0, cardGap)); });
}

QRect highestFreePlace(const std::vector<QRect>& taken, CardColumns columns, int span, int height)
{
    // A card may fill a gap, but not one so far back that it would be read out of turn.
    constexpr std::size_t lookBack = 8;
    std::vector<int> tops{taken.size() <= lookBack ? 0 : taken.back().y()};
    for (std::size_t index = taken.size() - std::min(taken.size(), lookBack); index < taken.size(); ++index)
        tops.insert(tops.end(), {taken[index].y(), taken[index].y() + taken[index].height() + cardGap});
    std::ranges::sort(tops);
    for (const int top : tops)
        for (int column = 0; column + span <= columns.count; ++column)
            if (const QRect place = columns.across(column, span, top, height);
                isFreeOf(taken, place.adjusted(0, -cardGap, 0, 0)))
                return place;
    return columns.across(0, span, lowestEdgeOf(taken) + cardGap, height);
}

void closeGapsBelow(std::vector<QRect>& places)
{
    // More than this is better left as a gap than drawn as an empty card.
    constexpr int mostGrowth = 140;
    const int end = lowestEdgeOf(places);
    for (QRect& place : places) {
        int floor = end;
        for (const QRect& other : places)
            if (other.y() > place.y() && other.left() <= place.right() && other.right() >= place.left())
                floor = std::min(floor, other.y() - cardGap);
        if (floor - place.y() - place.height() <= mostGrowth)
            place.setHeight(floor - place.y());
    }
}

} // namespace

ArrangedLayout::ArrangedLayout(Arrange arrange, QWidget* owner)
    : QLayout(owner)
    , m_arrange(std::move(arrange))
{
    setContentsMargins({});
}

ArrangedLayout::~ArrangedLayout()
{
    qDeleteAll(m_items);
}

QLayoutItem* ArrangedLayout::takeAt(int index)
{
    return index >= 0 && index < m_items.size() ? m_items.takeAt(index) : nullptr;
}

int ArrangedLayout::heightForWidth(int width) const
{
    return lowestEdgeOf(m_arrange(m_items, width));
}

void ArrangedLayout::setGeometry(const QRect& rect)
{
    QLayout::setGeometry(rect);
    const std::vector<QRect> places = m_arrange(m_items, rect.width());
    for (std::size_t index = 0; index < places.size(); ++index)
        m_items[static_cast<qsizetype>(index)]->setGeometry(places[index].translated(rect.topLeft()));
}

int heightAt(const QLayoutItem& item, int width)
{
    return item.hasHeightForWidth() ? item.heightForWidth(width) : item.sizeHint().height();
}

std::vector<QRect> inEvenRows(const ArrangedLayout::Items& items, int width, int least)
{
    const int most = std::max(1, (width + cardGap) / (least + cardGap));
    std::vector<QRect> places;
    places.reserve(static_cast<std::size_t>(items.size()));
    for (int first = 0, top = 0; first < items.size();) {
        const int left = static_cast<int>(items.size()) - first;
        const int rows = (left + most - 1) / most;
        const CardColumns columns{width, (left + rows - 1) / rows};
        int height = 0;
        for (int column = 0; column < columns.count; ++column)
            height = std::max(height, heightAt(*items[first + column], columns.across(column, 1, 0, 0).width()));
        for (int column = 0; column < columns.count; ++column)
            places.push_back(columns.across(column, 1, top, height));
        first += columns.count;
        top += height + cardGap;
    }
    return places;
}

std::vector<QRect> inFlowingColumns(const ArrangedLayout::Items& items, const std::vector<int>& leastWidths, int width,
                                    int least)
{
    CardColumns columns{width, std::max(1, (width + cardGap) / (least + cardGap))};
    const std::vector<int> spans = collected(leastWidths, [&](int wanted) { return columns.spanFor(wanted); });
    columns.count = std::clamp(std::reduce(spans.begin(), spans.end()), 1, columns.count);
    std::vector<QRect> places;
    places.reserve(leastWidths.size());
    for (const QLayoutItem* item : items) {
        const int span = spans[places.size()];
        // Columns can differ by a pixel, and the first is never the wider.
        const int height = heightAt(*item, columns.across(0, span, 0, 0).width());
        places.push_back(highestFreePlace(places, columns, span, height));
    }
    closeGapsBelow(places);
    return places;
}

} // namespace sandtable
