#pragma once

#include "core/exchange/tiled/map.h"

#include <QDir>
#include <QImage>

namespace sandtable {

struct Cutout {
    QImage sheet;
    QRect part;
};

/// The pictures of a Tiled map, each read when it is first needed. The map must outlive it.
class TilePictures {
public:
    /// `folder` is the map's.
    TilePictures(const tiled::Map& map, const QDir& folder);

    /// Null if it cannot be read, or too much has been already.
    const QImage& load(const tiled::Picture& picture);
    std::optional<Cutout> cutoutOf(tiled::Gid gid);

    /// The paths of all that were asked for.
    const QStringList& files() const { return m_files; }
    /// As the map names them.
    const QStringList& missing() const { return m_missing; }

private:
    const tiled::Map& m_map;
    QDir m_folder;
    std::map<std::string, QImage> m_pictures;
    QStringList m_files;
    QStringList m_missing;
    /// In pixels.
    qint64 m_loaded = 0;
};

} // namespace sandtable
