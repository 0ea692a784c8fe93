#pragma once

#include "widgets/board/board_view.h"

namespace sandtable {

/// How a unit looks before the battle. With `marksFacing`, it shows its heading whatever the rule of facing is.
UnitLook lookAtStart(const BoardGeometry& geometry, const Encounter& encounter, const UnitSpec& unit,
                     bool marksFacing = false);

/// An encounter as it begins, to look at only.
class StillBoard : public BoardView {
public:
    /// With `hidesCards`, face-down units show only their backs.
    void display(const Encounter& encounter, const QString& folder, bool hidesCards = false);

private:
    void pressAt(Tile /*tile*/, QMouseEvent& /*event*/) override { }
    void pointAt(std::optional<Tile> /*tile*/) override { }

    SpriteStore m_sprites;
};

/// The whole of a board as it is now, whatever its zoom. Null if it has no map.
QImage wholePictureOf(const BoardView& board);

} // namespace sandtable
