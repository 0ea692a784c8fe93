#include "widgets/art/tile_pictures.h"

#include "widgets/art/conversions.h"

#include <QBuffer>
#include <QImageReader>

namespace sandtable {

namespace {

// A battle map is often ten thousand pixels wide, which is far more than a board shows.
QImage embeddedPicture(const std::string& bytes)
{
    constexpr int widest = 4096;
    constexpr qint64 mostPixels = 400'000'000;
    QByteArray held = QByteArray::fromRawData(bytes.data(), std::ssize(bytes));
    QBuffer buffer(&held);
    QImageReader reader(&buffer);
    const QSize size = reader.size();
    if (!size.isValid() || qint64{size.width()} * size.height() > mostPixels)
        return {};
    if (size.width() > widest || size.height() > widest)
        reader.setScaledSize(size.scaled(widest, widest, Qt::KeepAspectRatio));
    return reader.read();
}

} // namespace

TilePictures::TilePictures(const tiled::Map& map, const QDir& folder)
    : m_map(map)
    , m_folder(folder)
{
}

const QImage& TilePictures::load(const tiled::Picture& picture)
{
    constexpr qint64 mostLoaded = 64'000'000;
    const auto [entry, isNew] = m_pictures.try_emplace(picture.file + '\n' + picture.transparent);
    QImage& image = entry->second;
    if (!isNew || picture.file.empty())
        return image;
    const QString path = m_folder.filePath(toQt(picture.file));
    if (picture.bytes)
        image = embeddedPicture(*picture.bytes);
    else
        m_files << path;
    if (QImageReader reader(path); !picture.bytes && QFileInfo(path).isFile() && reader.size().isValid()) {
        m_loaded += qint64{reader.size().width()} * reader.size().height();
        image = m_loaded <= mostLoaded ? reader.read().convertToFormat(QImage::Format_ARGB32) : QImage();
    }
    if (image.isNull())
        m_missing << toQt(picture.file);
    if (const QColor key('#' + toQt(picture.transparent)); key.isValid())
        for (int y = 0; y < image.height(); ++y)
            std::ranges::replace(std::span(reinterpret_cast<QRgb*>(image.scanLine(y)), std::size_t(image.width())),
                                 key.rgb(), QRgb{0});
    image.convertTo(QImage::Format_ARGB32_Premultiplied);
    return image;
}

std::optional<Cutout> TilePictures::cutoutOf(tiled::Gid gid)
{
    using namespace tiled;
    const Tileset* tileset = tilesetOf(m_map, gid);
    if (tileset == nullptr)
        return std::nullopt;
    Cutout cutout;
    if (const TileInfo* tile = tileInfoOf(m_map, gid); tile != nullptr && !tile->picture.file.empty()) {
        cutout.sheet = load(tile->picture);
        cutout.part = QRect(tile->corner.x, tile->corner.y, tile->size.x, tile->size.y) & cutout.sheet.rect();
        if (cutout.part.isEmpty())
            cutout.part = cutout.sheet.rect();
    } else if (const Tile size = tileset->tileSize; size.x > 0 && size.y > 0) {
        cutout.sheet = load(tileset->picture);
        const Tile step = size + Tile{tileset->spacing, tileset->spacing};
        const int columns = (cutout.sheet.width() - tileset->margin + tileset->spacing) / step.x;
        const int rows = (cutout.sheet.height() - tileset->margin + tileset->spacing) / step.y;
        if (const auto id = static_cast<int>(withoutFlips(gid) - tileset->firstGid); columns > 0 && id / columns < rows)
            cutout.part = {tileset->margin + id % columns * step.x, tileset->margin + id / columns * step.y, size.x,
                           size.y};
    }
    return cutout.part.isEmpty() ? std::nullopt : std::optional(cutout);
}

} // namespace sandtable
