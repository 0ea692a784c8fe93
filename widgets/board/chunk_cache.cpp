#include "widgets/board/chunk_cache.h"

#include <QPainter>

namespace sandtable {
namespace {

constexpr int chunkPixels = 256;

template <typename Visit>
void forEachChunkIn(const QRect& rect, Visit visit)
{
    for (int y = rect.top() / chunkPixels; y <= rect.bottom() / chunkPixels; ++y)
        for (int x = rect.left() / chunkPixels; x <= rect.right() / chunkPixels; ++x)
            visit(Tile{x, y});
}

} // namespace

void ChunkCache::forget(const QRectF& rect)
{
    if (!m_chunks.empty())
        forEachChunkIn(rect.toAlignedRect(), [this](Tile index) { m_chunks.erase(index); });
}

void ChunkCache::paint(QPainter& painter, const QRectF& exposed, const QRectF& bounds)
{
    const QRect shown = exposed.intersected(bounds).toAlignedRect();
    if (shown.isEmpty())
        return;
    painter.setRenderHint(QPainter::Antialiasing, false);
    forEachChunkIn(shown, [&](Tile index) {
        painter.drawPixmap(index.x * chunkPixels, index.y * chunkPixels, chunk(index, bounds.toAlignedRect()));
    });
}

const QPixmap& ChunkCache::chunk(Tile index, const QRect& bounds)
{
    QPixmap& pixmap = m_chunks[index];
    if (!pixmap.isNull())
        return pixmap;
    const QRect rect = QRect(index.x * chunkPixels, index.y * chunkPixels, chunkPixels, chunkPixels) & bounds;
    QImage image(rect.size(), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.translate(-rect.topLeft());
    m_source(painter, rect);
    painter.end();
    // One with no clear pixel becomes opaque here, and so is quicker to draw.
    pixmap = QPixmap::fromImage(std::move(image));
    return pixmap;
}

} // namespace sandtable
