#include "widgets/art/map_art.h"

#include "core/exchange/tiled/file.h"
#include "core/exchange/tiled/footprint.h"
#include "widgets/art/conversions.h"

#include <QDateTime>
#include <QDir>
#include <QImageReader>
#include <QPainter>

namespace sandtable {
namespace {

using namespace tiled;

// In pixels.
constexpr int largestArt = 4096;
constexpr qint64 mostLoaded = 64'000'000;
constexpr double mostDrawn = 1e9;

struct Cutout {
    QImage sheet;
    QRect part;
};

class MapPainter {
public:
    MapPainter(const Map& map, const QDir& folder, MapArt& art)
        : m_map(map)
        , m_folder(folder)
        , m_art(art)
        , m_cellPixels(
              std::min(std::max({map.tileSize.x, map.tileSize.y, 16}), largestArt / std::max(map.width, map.height)))
    {
    }

    QImage paint()
    {
        QImage picture(m_map.width * m_cellPixels, m_map.height * m_cellPixels, QImage::Format_ARGB32_Premultiplied);
        picture.fill(Qt::transparent);
        m_painter.begin(&picture);
        m_painter.setRenderHint(QPainter::SmoothPixmapTransform, m_cellPixels < m_map.tileSize.x);
        for (const Layer& layer : m_map.layers)
            if (layer.isVisible)
                paintLayer(layer);
        m_painter.resetTransform();
        m_painter.setOpacity(1);
        for (int y = 0; y < m_map.height; ++y)
            for (int x = 0; x < m_map.width; ++x)
                markTile({x, y});
        m_painter.end();
        return m_drawn > 0 && m_drawn <= mostDrawn ? picture : QImage();
    }

private:
    const QImage& load(const Picture& picture)
    {
        const auto [entry, isNew] = m_pictures.try_emplace(picture.file + '\n' + picture.transparent);
        QImage& image = entry->second;
        if (!isNew || picture.file.empty())
            return image;
        const QString path = m_folder.filePath(toQt(picture.file));
        m_art.files << path;
        if (QImageReader reader(path); QFileInfo(path).isFile() && reader.size().isValid()) {
            m_loaded += qint64{reader.size().width()} * reader.size().height();
            image = m_loaded <= mostLoaded ? reader.read().convertToFormat(QImage::Format_ARGB32) : QImage();
        }
        if (image.isNull())
            m_art.missingPictures << toQt(picture.file);
        if (const QColor key('#' + toQt(picture.transparent)); key.isValid())
            for (int y = 0; y < image.height(); ++y)
                std::ranges::replace(std::span(reinterpret_cast<QRgb*>(image.scanLine(y)), std::size_t(image.width())),
                                     key.rgb(), QRgb{0});
        image.convertTo(QImage::Format_ARGB32_Premultiplied);
        return image;
    }

    std::optional<Cutout> cutoutOf(Gid gid)
    {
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
            if (const auto id = static_cast<int>(withoutFlips(gid) - tileset->firstGid);
                columns > 0 && id / columns < rows)
                cutout.part = {tileset->margin + id % columns * step.x, tileset->margin + id / columns * step.y, size.x,
                               size.y};
        }
        return cutout.part.isEmpty() ? std::nullopt : std::optional(cutout);
    }

    // The box is in the frame's coordinates, and is what the tile fills after its flips.
    void draw(const Cutout& cutout, Gid gid, const QRectF& box, const QTransform& frame)
    {
        const QRectF covered = frame.mapRect(box) & QRectF(m_painter.window());
        m_drawn += covered.width() * covered.height();
        if (covered.isEmpty() || m_drawn > mostDrawn)
            return;
        QTransform flips = QTransform::fromScale((gid & flippedAcross) != 0 ? -box.width() : box.width(),
                                                 (gid & flippedDown) != 0 ? -box.height() : box.height());
        if ((gid & flippedDiagonally) != 0)
            flips = QTransform(0, 1, 1, 0, 0, 0) * flips;
        m_painter.setTransform(flips * QTransform::fromTranslate(box.center().x(), box.center().y()) * frame);
        m_painter.drawImage(QRectF(-0.5, -0.5, 1, 1), cutout.sheet, cutout.part);
    }

    void paintLayer(const Layer& layer)
    {
        const QSizeF cell(m_map.tileSize.x, m_map.tileSize.y);
        QTransform frame = QTransform::fromScale(m_cellPixels / cell.width(), m_cellPixels / cell.height());
        frame.translate(layer.offset.x - m_map.origin.x * cell.width(),
                        layer.offset.y - m_map.origin.y * cell.height());
        m_painter.setOpacity(layer.opacity);
        if (const QImage& image = load(layer.picture); !image.isNull())
            draw({image, image.rect()}, 0, image.rect(), frame);
        for (int y = 0; y < m_map.height && !layer.cells.empty(); ++y)
            for (int x = 0; x < m_map.width; ++x)
                paintCell(
                    layer,
                    {m_map.drawsLeftwards ? m_map.width - 1 - x : x, m_map.drawsUpwards ? m_map.height - 1 - y : y},
                    frame);
        for (const Object& object : layer.objects)
            paintObject(layer, object, frame);
    }

    void paintCell(const Layer& layer, Tile tile, const QTransform& frame)
    {
        const Gid gid = layer.cells[m_map.indexOf(tile)];
        if (withoutFlips(gid) == 0)
            return;
        const std::optional<Cutout> cutout = cutoutOf(gid);
        if (!cutout) {
            m_art.hasGap[m_map.indexOf(tile)] = true;
            return;
        }
        const Tileset& tileset = *tilesetOf(m_map, gid);
        const QSizeF cell(m_map.tileSize.x, m_map.tileSize.y);
        QSizeF size = (gid & flippedDiagonally) != 0 ? cutout->part.size().transposed() : cutout->part.size();
        if (tileset.scalesToGrid)
            size = cell;
        // A tile stands on the bottom left corner of its cell.
        const Tile at = tile + m_map.origin;
        const QPointF corner(at.x * cell.width() + tileset.offset.x,
                             (at.y + 1) * cell.height() - size.height() + tileset.offset.y);
        draw(*cutout, gid, {corner, size}, frame);
    }

    // Units have sprites of their own, which move.
    void paintObject(const Layer& layer, const Object& object, QTransform frame)
    {
        const Role::Kind kind = roleOf(m_art.mapping, classOf(m_map, layer, object)).kind;
        if (!object.isVisible || kind == Role::Kind::Unit || kind == Role::Kind::Start)
            return;
        const std::optional<Cutout> cutout = cutoutOf(object.gid);
        if (!cutout)
            return;
        const Vector size = pictureSizeOf(m_map, object);
        const Vector anchor = anchorOf(m_map, object);
        const Vector offset = tilesetOf(m_map, object.gid)->offset;
        frame.translate(object.at.x, object.at.y).rotate(object.rotation);
        draw(*cutout, object.gid, {offset.x - anchor.x * size.x, offset.y - anchor.y * size.y, size.x, size.y}, frame);
    }

    bool isWall(Tile tile) const
    {
        return !m_map.contains(tile) || m_art.terrain.names[m_art.terrain.cells[m_map.indexOf(tile)]] == "wall";
    }

    // Art does not always show what is solid, or where one tile ends.
    void markTile(Tile tile)
    {
        const QRect box(tile.x * m_cellPixels, tile.y * m_cellPixels, m_cellPixels, m_cellPixels);
        const int inset = m_cellPixels - std::max(1, m_cellPixels / 16);
        const QRect right = box.adjusted(inset, 0, 0, 0);
        const QRect bottom = box.adjusted(0, inset, 0, 0);
        if (!isWall(tile)) {
            m_painter.fillRect(right, QColor(0, 0, 0, 22));
            m_painter.fillRect(bottom, QColor(0, 0, 0, 22));
            return;
        }
        m_painter.fillRect(box, QColor(0, 0, 0, 50));
        for (const auto& [way, edge] : {std::pair{Tile{1, 0}, right},
                                        {{0, 1}, bottom},
                                        {{-1, 0}, right.translated(-inset, 0)},
                                        {{0, -1}, bottom.translated(0, -inset)}})
            if (!isWall(tile + way))
                m_painter.fillRect(edge, QColor(0, 0, 0, 120));
    }

    const Map& m_map;
    QDir m_folder;
    MapArt& m_art;
    int m_cellPixels;
    QPainter m_painter;
    std::map<std::string, QImage> m_pictures;
    qint64 m_loaded = 0;
    double m_drawn = 0;
};

void draw(MapArt& art)
{
    const Result<Map> map = loadTiledMap(art.path.toStdString());
    if (!map)
        return;
    const QDir folder = QFileInfo(art.path).dir();
    for (const std::string& file : map->files)
        art.files << folder.filePath(toQt(file));
    Result<TerrainPlan> plan = planTerrain(*map, art.mapping);
    if (!plan || map->isIsometric)
        return;
    art.terrain = std::move(*plan);
    art.origin = map->origin;
    art.columns = map->width;
    art.rows = map->height;
    art.hasGap.resize(map->cellCount());
    art.picture = MapPainter(*map, folder, art).paint();
}

} // namespace

QString stampOf(const QStringList& files)
{
    QString stamp;
    for (const QString& path : files) {
        const QFileInfo file(path);
        stamp += QString("%1 %2;").arg(file.size()).arg(file.exists() ? file.lastModified().toMSecsSinceEpoch() : 0);
    }
    return stamp;
}

QString pathOfLinkedMap(const Link& link, const QString& folder)
{
    const QString file = toQt(link.file);
    if (file.isEmpty() || (folder.isEmpty() && QDir::isRelativePath(file)))
        return {};
    return QDir(folder).absoluteFilePath(file);
}

bool MapArt::shows(Tile cell, const std::string& terrainName) const
{
    const Tile tile = cell - origin;
    if (picture.isNull() || tile.x < 0 || tile.y < 0 || tile.x >= columns || tile.y >= rows)
        return false;
    const int index = tile.y * columns + tile.x;
    return !hasGap[std::size_t(index)] && terrain.names[terrain.cells[std::size_t(index)]] == terrainName;
}

std::shared_ptr<const MapArt> mapArtOf(const QString& path, const Mapping& mapping)
{
    static std::vector<std::weak_ptr<const MapArt>> inUse;
    std::erase_if(inUse, [](const auto& art) { return art.expired(); });
    for (const auto& held : inUse)
        if (auto art = held.lock(); art->path == path && art->mapping == mapping && art->stamp == stampOf(art->files))
            return art;
    auto art = std::make_shared<MapArt>();
    art->path = path;
    art->mapping = mapping;
    art->files << path;
    draw(*art);
    art->stamp = stampOf(art->files);
    inUse.emplace_back(art);
    return art;
}

} // namespace sandtable
