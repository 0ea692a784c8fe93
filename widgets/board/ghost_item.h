#pragma once

#include "widgets/board/board_view.h"

namespace sandtable {

class MarksItem;
class Playback;
class Workspace;

namespace ink {
inline constexpr QColor ghost(0x8c, 0xff, 0xe0);
} // namespace ink

/// What another version of an encounter would change on its map: units that move, come or go, and tiles.
class GhostItem : public BoardItem {
public:
    /// Of a unit that is only proposed.
    static constexpr qreal presence = 0.7;

    /// It puts itself on the board.
    explicit GhostItem(BoardView& board);

    void draw(const Encounter& before, const Encounter& after, SpriteStore& sprites);
    void clear();
    std::size_t ghostCount() const { return m_ghosts.size(); }
    bool isEmpty() const;

    QRectF boundingRect() const override { return m_bounds; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void drawTiles(const TileMap& before, const TileMap& after);
    void drawUnits(const Encounter& before, const Encounter& after, SpriteStore& sprites);

    const BoardView& m_board;
    MarksItem* m_marks;
    /// The scene owns them.
    std::vector<UnitItem*> m_ghosts;
    std::vector<std::pair<Tile, char>> m_tiles;
    QRectF m_bounds;
};

/// Crosses out a unit that would be removed.
void markRemoval(MarksItem& marks, Region footprint);
/// From now on, the board shows the workspace's proposal as ghosts. They stand where units begin, so a board that
/// follows a playback has them only at its start.
void showProposalsOn(BoardView& board, Workspace& workspace, const Playback* playback = nullptr);

} // namespace sandtable
