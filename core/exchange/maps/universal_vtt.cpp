#include "core/base/strings.h"
#include "core/exchange/maps/other_editors.h"
#include "core/files/text/base64.h"
#include "core/files/text/json_place.h"
#include "core/files/text/text_encoding.h"
#include "core/files/text/text_file.h"
#include "core/model/limits.h"

#include <fmt/format.h>

#include <cmath>

namespace sandtable::tiled {
namespace {

// So that the JSON library never holds tens of megabytes. It leaves `""`.
std::string takePicture(std::string& text)
{
    constexpr std::string_view key = "\"image\"";
    for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key, at + 1)) {
        const std::size_t open = text.find_first_not_of(": \t\r\n", at + key.size());
        const std::size_t close =
            open != std::string::npos && text[open] == '"' ? text.find('"', open + 1) : std::string::npos;
        if (close == std::string::npos)
            continue;
        std::string picture = text.substr(open + 1, close - open - 1);
        text.erase(open + 1, picture.size());
        return picture;
    }
    return {};
}

std::optional<std::string> bytesOfPicture(std::string written)
{
    if (written.starts_with("data:"))
        written.erase(0, written.find(',') + 1);
    // Some programs escape each slash, or break the lines.
    for (std::size_t at = written.find('\\'); at != std::string::npos && at + 1 < written.size();
         at = written.find('\\', at + 1)) {
        written[at] = ' ';
        written[at + 1] = written[at + 1] == '/' ? '/' : ' ';
    }
    return fromBase64(written);
}

class VttReader {
public:
    explicit VttReader(const JsonPlace& root)
        : m_root(root)
    {
    }

    Map read(std::string picture)
    {
        readSize();
        addPicture(std::move(picture));
        Layer& lines = m_map.layers.emplace_back();
        lines.kind = Layer::Kind::Objects;
        lines.name = lines.path = "Lines";
        for (const auto& [key, className] :
             {std::pair{"line_of_sight", "wall"}, {"objects_line_of_sight", "object outline"}})
            for (const JsonPlace& points : m_root[key].items())
                addLine(points, className, lines);
        for (const JsonPlace& portal : m_root["portals"].items())
            addLine(portal["bounds"], portal["closed"].flag(true) ? "door" : "open door", lines);
        if (const std::size_t lights = m_root["lights"].items().size(); lights > 0)
            m_map.notes.push_back(fmt::format("Lights: {}", lights));
        return std::move(m_map);
    }

private:
    // Lines are in tiles, so any number of pixels will do. The board shows this many of the picture's.
    static constexpr int tilePixels = 128;

    void readSize()
    {
        const JsonPlace size = m_root["resolution"]["map_size"];
        if (!size.exists())
            m_root.refuse("this is not a Universal VTT map: it has no resolution.map_size");
        m_size = {size["x"].number(), size["y"].number()};
        if (m_size.x <= 0 || m_size.y <= 0 || m_size.x > limits::mapSide || m_size.y > limits::mapSide)
            size.refuse(fmt::format("the map is {0} x {1} tiles; it must have some, and the limit is {2} x {2}",
                                    m_size.x, m_size.y, limits::mapSide));
        const JsonPlace origin = m_root["resolution"]["map_origin"];
        m_origin = {origin["x"].number(0), origin["y"].number(0)};
        m_map.format = Format::UniversalVtt;
        m_map.width = static_cast<int>(std::ceil(m_size.x));
        m_map.height = static_cast<int>(std::ceil(m_size.y));
        m_map.tileSize = {tilePixels, tilePixels};
    }

    void addPicture(std::string written)
    {
        std::optional<std::string> bytes = bytesOfPicture(std::move(written));
        if (!bytes || bytes->empty()) {
            m_map.notes.emplace_back(bytes ? "The picture: the file has none" : "The picture: it is not base64");
            return;
        }
        Layer& layer = m_map.layers.emplace_back();
        layer.kind = Layer::Kind::Picture;
        layer.name = layer.path = "Picture";
        layer.picture = {"in the map's file", {}, std::make_shared<const std::string>(std::move(*bytes))};
        layer.pictureSize = m_size * tilePixels;
    }

    void addLine(const JsonPlace& points, const char* className, Layer& layer) const
    {
        constexpr std::size_t mostLines = 20'000;
        constexpr double farthestTile = 5000;
        Object line;
        line.className = className;
        line.shape = Shape::Polyline;
        for (const JsonPlace& point : points.items()) {
            const Vector at = Vector{point["x"].number(), point["y"].number()} - m_origin;
            if (std::abs(at.x) > farthestTile || std::abs(at.y) > farthestTile)
                point.refuse(fmt::format("it is more than {} tiles from the map", farthestTile));
            line.points.push_back(at * tilePixels);
        }
        if (layer.objects.size() == mostLines)
            points.refuse(fmt::format("the map has more than the limit of {} walls and doors", mostLines));
        if (line.points.size() > 1)
            layer.objects.push_back(std::move(line));
    }

    const JsonPlace& m_root;
    Map m_map;
    Vector m_origin;
    Vector m_size;
};

} // namespace
} // namespace sandtable::tiled

namespace sandtable {

Result<tiled::Map> readUniversalVtt(std::string_view bytes)
{
    if (bytes.size() > mostUniversalVttBytes)
        return tl::make_unexpected(tooLarge(mostUniversalVttBytes));
    return readingJson([&] {
        std::string text = orRefusal(decodeText(bytes)).text;
        std::string picture = tiled::takePicture(text);
        if (text.size() > limits::encounterBytes)
            throw JsonPlace::Refusal(
                errorAt({}, "apart from its picture, the file is larger than the limit of 16 MB, or it is cut off"));
        const Json root = orRefusal(parseJson(text, limits::nesting));
        return tiled::VttReader(JsonPlace(root)).read(std::move(picture));
    });
}

} // namespace sandtable
