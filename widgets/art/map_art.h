#pragma once

#include "core/exchange/tiled/terrain_import.h"

#include <QImage>
#include <QStringList>

#include <memory>

namespace sandtable {

/// Changes when any of the files is written, made or removed.
QString stampOf(const QStringList& files);
/// Where the link leads; empty if that cannot be told, as in a replay, which has no folder.
QString pathOfLinkedMap(const tiled::Link& link, const QString& folder);

/// A Tiled map drawn with its own tiles.
struct MapArt {
    QString path;
    std::string level;
    tiled::Mapping mapping;
    /// All that it was drawn from, and how that stood.
    QStringList files;
    QString stamp;

    /// Null if the map cannot be read, is isometric, or has none of its pictures.
    QImage picture;
    /// Where its tiles are in the picture, counted from `origin`.
    Tiling tiling = Tiling::regular(Lattice());
    QStringList missingPictures;
    Tile origin;
    int columns = 0;
    int rows = 0;
    tiled::TerrainPlan terrain;
    /// Row by row: a tile there has no picture.
    std::vector<bool> hasGap;

    /// Whether the picture shows all of that cell, and shows it as that terrain.
    bool shows(Tile cell, const std::string& terrainName) const;
};

/// Boards that ask for the same map share it, and it is drawn again only when one of its files has changed.
std::shared_ptr<const MapArt> mapArtOf(const QString& path, const tiled::Link& link);

} // namespace sandtable
