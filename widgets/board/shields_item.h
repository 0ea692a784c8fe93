#pragma once

#include "core/grid/cover.h"
#include "widgets/board/board_item.h"

namespace sandtable {

/// Half and full shields, each on the side of a tile that it shelters.
class ShieldsItem : public BoardItem {
public:
    enum class Weight : std::uint8_t { Faint, Plain, Flanked };

    struct Mark {
        Tile tile;
        int size = 1;
        std::size_t side = 0;
        Cover cover = Cover::None;
        Weight weight = Weight::Plain;
        /// It makes way for the mark of a unit that faces that side.
        bool standsAside = false;
    };

    explicit ShieldsItem(Layer layer = Layer::Marks);

    void clear();
    /// One for each side that has cover; none on a board that has none. `heading` is any that is marked there.
    void add(const Grid& grid, Footprint print, Weight weight = Weight::Plain, Tile heading = {});
    const std::vector<Mark>& marks() const { return m_marks; }

    QRectF boundingRect() const override { return m_bounds; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void reshape() override { clear(); }

    std::vector<Mark> m_marks;
    QRectF m_bounds;
};

} // namespace sandtable
