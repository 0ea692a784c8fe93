#include "widgets/art/map_art.h"

#include "core/exchange/maps/map_file.h"
#include "core/exchange/tiled/footprint.h"
#include "widgets/art/conversions.h"
#include "widgets/art/tile_pictures.h"

#include <QDateTime>
#include <QPainter>
#include <QtMath>

namespace sandtable {
namespace {

using namespace tiled;

// In pixels.
constexpr int largestArt = 4096;
constexpr double mostDrawn = 1e9;

QPointF pointOf(Vector vector)
{
    return {vector.x, vector.y};
}

// Of the picture. A square is as wide as it is high, and hexes keep the shape that they have in Tiled.
Tiling pictureTilingOf(const Map& map)
{
    if (!map.lattice.isHex()) {
        const double side =
            std::min(std::max({map.tileSize.x, map.tileSize.y, 16}), largestArt / std::max(map.width, map.height));
        return {map.lattice, {side, side}, 0};
    }
    const Tiling cells = tilingOf(map);
    const Vector extent = cells.extentOf(map.width, map.height);
    // Small tiles are enlarged, so that the lines between them can be thin.
    const double scale =
        std::min(std::ceil(32 / std::max(cells.box().x, cells.box().y)), largestArt / std::max(extent.x, extent.y));
    return {latticeFrom(map.lattice, map.origin), cells.box() * scale, map.hexSide * scale};
}

class MapPainter {
public:
    MapPainter(const Map& map, const QDir& folder, MapArt& art)
        : m_map(map)
        , m_art(art)
        , m_pictures(map, folder)
    {
    }

    QImage paint()
    {
        const Vector extent = m_art.tiling.extentOf(m_map.width, m_map.height);
        QImage picture(qCeil(extent.x), qCeil(extent.y), QImage::Format_ARGB32_Premultiplied);
        picture.fill(Qt::transparent);
        m_painter.begin(&picture);
        m_painter.setRenderHint(QPainter::SmoothPixmapTransform,
                                m_art.tiling.box().x < m_cells.box().x || m_map.format == Format::UniversalVtt);
        for (const Layer& layer : m_map.layers)
            if (layer.isVisible)
                paintLayer(layer);
        m_painter.resetTransform();
        m_painter.setOpacity(1);
        for (int y = 0; y < m_map.height && m_drawn > 0; ++y)
            for (int x = 0; x < m_map.width; ++x)
                markTile({x, y});
        m_painter.end();
        m_art.files << m_pictures.files();
        m_art.missingPictures = m_pictures.missing();
        return m_drawn > 0 && m_drawn <= mostDrawn ? picture : QImage();
    }

private:
    // The box is in the frame's coordinates, and is what the tile fills after its flips.
    void draw(const Cutout& cutout, Gid gid, const QRectF& box, const QTransform& frame)
    {
        const QRectF covered = frame.mapRect(box) & QRectF(m_painter.window());
        m_drawn += covered.width() * covered.height();
        if (covered.isEmpty() || m_drawn > mostDrawn)
            return;
        QTransform flips = QTransform::fromScale((gid & flippedAcross) != 0 ? -box.width() : box.width(),
                                                 (gid & flippedDown) != 0 ? -box.height() : box.height());
        if (m_map.lattice.isHex())
            flips *= QTransform().rotate(((gid & turnedBy60) != 0 ? 60 : 0) + ((gid & turnedBy120) != 0 ? 120 : 0));
        else if ((gid & flippedDiagonally) != 0)
            flips = QTransform(0, 1, 1, 0, 0, 0) * flips;
        m_painter.setTransform(flips * QTransform::fromTranslate(box.center().x(), box.center().y()) * frame);
        m_painter.drawImage(QRectF(-0.5, -0.5, 1, 1), cutout.sheet, cutout.part);
    }

    void paintLayer(const Layer& layer)
    {
        const Tiling& drawn = m_art.tiling;
        const Vector middle = drawn.centreOf({});
        const Vector shift = layer.offset - m_cells.centreOf(m_map.origin);
        QTransform frame = QTransform::fromTranslate(middle.x, middle.y);
        frame.scale(drawn.box().x / m_cells.box().x, drawn.box().y / m_cells.box().y).translate(shift.x, shift.y);
        m_painter.setOpacity(layer.opacity);
        if (const QImage& image = m_pictures.load(layer.picture); !image.isNull()) {
            const Vector size = layer.pictureSize.value_or(Vector{1.0 * image.width(), 1.0 * image.height()});
            draw({image, image.rect()}, 0, {0, 0, size.x, size.y}, frame);
        }
        for (int y = 0; y < m_map.height && !layer.cells.empty() && !layer.stamps; ++y)
            paintRow(layer, y, frame);
        for (const Stamp& stamp : layer.stamps ? std::span(*layer.stamps) : std::span<const Stamp>()) {
            m_painter.setOpacity(layer.opacity * stamp.opacity);
            if (const std::optional<Cutout> cutout = m_pictures.cutoutOf(stamp.gid))
                draw(*cutout, stamp.gid, {pointOf(stamp.at), cutout->part.size()}, frame);
        }
        for (const Object& object : layer.objects)
            paintObject(layer, object, frame);
    }

    void paintRow(const Layer& layer, int y, const QTransform& frame)
    {
        const Lattice lattice = m_art.tiling.lattice();
        for (int x = 0; x < m_map.width && !lattice.isHex(); ++x)
            paintCell(layer,
                      {m_map.drawsLeftwards ? m_map.width - 1 - x : x, m_map.drawsUpwards ? m_map.height - 1 - y : y},
                      frame);
        // Tiled draws hexes from the top down, whatever the map's order.
        for (const bool isShifted : {false, true})
            for (int x = 0; x < m_map.width && lattice.isHex(); ++x)
                if (lattice.isShifted({x, y}) == isShifted)
                    paintCell(layer, {x, y}, frame);
    }

    void paintCell(const Layer& layer, Tile tile, const QTransform& frame)
    {
        const Gid gid = layer.cells[m_map.indexOf(tile)];
        if (withoutFlips(gid) == 0)
            return;
        const std::optional<Cutout> cutout = m_pictures.cutoutOf(gid);
        if (!cutout) {
            m_art.hasGap[m_map.indexOf(tile)] = true;
            return;
        }
        const Tileset& tileset = *tilesetOf(m_map, gid);
        const QSizeF cell(m_map.tileSize.x, m_map.tileSize.y);
        const bool isTransposed = (gid & flippedDiagonally) != 0 && !m_map.lattice.isHex();
        QSizeF size = isTransposed ? cutout->part.size().transposed() : cutout->part.size();
        if (tileset.scalesToGrid)
            size = cell;
        // A tile stands on the bottom left corner of its cell.
        const Vector fromCentre{-m_cells.box().x / 2, m_cells.box().y / 2 - size.height()};
        draw(*cutout, gid, {pointOf(m_cells.centreOf(tile + m_map.origin) + fromCentre + tileset.offset), size}, frame);
    }

    // Units have sprites of their own, which move.
    void paintObject(const Layer& layer, const Object& object, QTransform frame)
    {
        const Role::Kind kind = roleOf(m_art.mapping, classOf(m_map, layer, object)).kind;
        if (!object.isVisible || kind == Role::Kind::Unit || kind == Role::Kind::Start)
            return;
        const std::optional<Cutout> cutout = m_pictures.cutoutOf(object.gid);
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
        if (m_map.lattice.isHex())
            markHex(tile);
        else
            markSquare(tile);
    }

    void markSquare(Tile tile)
    {
        const int side = qRound(m_art.tiling.box().x);
        const QRect box(tile.x * side, tile.y * side, side, side);
        const int inset = side - std::max(1, side / 16);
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

    void markHex(Tile tile)
    {
        QPolygonF outline;
        for (const Vector corner : m_art.tiling.cornersOf(tile))
            outline << pointOf(corner);
        m_painter.setPen(QPen(QColor(0, 0, 0, isWall(tile) ? 90 : 22), 0));
        m_painter.setBrush(isWall(tile) ? QBrush(QColor(0, 0, 0, 70)) : QBrush());
        m_painter.drawConvexPolygon(outline);
    }

    const Map& m_map;
    MapArt& m_art;
    TilePictures m_pictures;
    Tiling m_cells = tilingOf(m_map);
    QPainter m_painter;
    double m_drawn = 0;
};

void draw(MapArt& art)
{
    const Result<Map> map = loadMap(art.path.toStdString(), art.level);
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
    art.tiling = pictureTilingOf(*map);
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

std::shared_ptr<const MapArt> mapArtOf(const QString& path, const Link& link)
{
    static std::vector<std::weak_ptr<const MapArt>> inUse;
    std::erase_if(inUse, [](const auto& art) { return art.expired(); });
    for (const auto& held : inUse)
        if (auto art = held.lock(); art->path == path && art->level == link.level && art->mapping == link.mapping
            && art->stamp == stampOf(art->files))
            return art;
    auto art = std::make_shared<MapArt>();
    art->path = path;
    art->level = link.level;
    art->mapping = link.mapping;
    art->files << path;
    draw(*art);
    art->stamp = stampOf(art->files);
    inUse.emplace_back(art);
    return art;
}

} // namespace sandtable
