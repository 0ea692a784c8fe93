#pragma once

#include "core/grid/lattice.h"
#include "core/grid/shapes.h"
#include "widgets/models/workspace.h"

#include <QColor>

namespace sandtable {

struct TintedTile {
    QColor color;
    QString figure;
    /// Its figure is not to be trusted.
    bool isFlagged = false;
};

/// What the colours of a tinting mean.
struct TintScale {
    QString title;
    /// Evenly spaced.
    std::vector<QColor> ramp = {};
    /// Each at its place along the ramp, from 0 to 1. Where two would overlap, the earlier is drawn.
    std::vector<std::pair<double, QString>> ticks = {};
    QString note = {};
};

/// A colour and a figure for some tiles of a board: a heat map, or a What If.
struct Tinting {
    Lattice lattice;
    QRect extent;
    std::map<Tile, TintedTile> tiles = {};
    /// To be framed.
    std::optional<Region> present = {};
    TintScale scale = {};
    /// Where the figures on the units' own tiles matter more than the units.
    bool coversUnits = false;
};

/// Empty while the lab colours nothing.
std::optional<Tinting> tintingOf(const Workspace& workspace);
/// What its tooltip says of a tile; empty for nothing.
QString tintTextAt(const Workspace& workspace, Tile tile);

} // namespace sandtable
