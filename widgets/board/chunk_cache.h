#pragma once

#include "core/grid/tile.h"

#include <QPixmap>

#include <functional>
#include <map>

namespace sandtable {

/// A large picture in pixels of art, painted piece by piece as the pieces come into view.
class ChunkCache {
public:
    /// It is given a painter in the scene's coordinates, and the part that is wanted.
    using Source = std::function<void(QPainter&, const QRect&)>;

    explicit ChunkCache(Source source)
        : m_source(std::move(source))
    {
    }

    void clear() { m_chunks.clear(); }
    void forget(const QRectF& rect);
    /// `bounds` are the whole picture's, and begin at the origin.
    void paint(QPainter& painter, const QRectF& exposed, const QRectF& bounds);

private:
    const QPixmap& chunk(Tile index, const QRect& bounds);

    Source m_source;
    std::map<Tile, QPixmap> m_chunks;
};

} // namespace sandtable
