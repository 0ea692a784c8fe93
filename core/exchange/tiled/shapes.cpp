#include "core/base/strings.h"
#include "core/exchange/tiled/element.h"
#include "core/model/value.h"

#include <cmath>

namespace sandtable::tiled {
namespace {

std::vector<Vector> pointsOf(const Element& shape)
{
    std::vector<Vector> points;
    for (std::string_view text = trimmed(shape.raw("points")); !text.empty();) {
        const std::string_view pair = text.substr(0, text.find(' '));
        text = trimmed(text.substr(pair.size()));
        const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
        const std::optional<double> x = parseNumber(pair.substr(0, comma));
        const std::optional<double> y = parseNumber(pair.substr(comma + 1));
        if (pair[comma] != ',' || !x || !y || std::abs(*x) > farthest || std::abs(*y) > farthest)
            shape.refuse("points: " + foundButAllowed(inQuotes(pair), "x,y in pixels, up to a million"));
        points.push_back({*x, *y});
    }
    return points;
}

} // namespace

void readShapeInto(const Element& element, Object& object)
{
    object.id = element.name("id");
    if (element.has("name"))
        object.name = element.name("name");
    if (std::string className = element.className(); !className.empty())
        object.className = std::move(className);
    object.at = {element.number("x"), element.number("y")};
    object.size = {element.number("width", object.size.x), element.number("height", object.size.y)};
    object.rotation = element.number("rotation", object.rotation);
    object.isVisible = element.flag("visible", object.isVisible);
    if (element.child("text").exists())
        object.shape = Shape::Text;
    if (element.child("ellipse").exists())
        object.shape = Shape::Ellipse;
    if (element.child("point").exists())
        object.size = {};
    for (const auto& [tag, shape] : {std::pair{"polygon", Shape::Polygon}, {"polyline", Shape::Polyline}}) {
        if (element.child(tag).exists()) {
            object.shape = shape;
            object.points = pointsOf(element.child(tag));
        }
    }
    if (element.gid("gid") != 0) {
        object.shape = Shape::Picture;
        object.gid = element.gid("gid");
    }
}

} // namespace sandtable::tiled
