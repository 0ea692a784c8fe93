#include "core/exchange/tiled/routes.h"

#include "core/base/strings.h"
#include "core/exchange/tiled/footprint.h"

namespace sandtable::tiled {

Routes::Routes(const Map& map)
    : m_map(map)
{
    for (const Layer& layer : map.layers) {
        for (const Object& object : layer.objects) {
            if (object.points.empty())
                continue;
            m_lines.emplace(object.name, std::pair(&layer, &object));
            m_lines.insert_or_assign(object.id, std::pair(&layer, &object));
        }
    }
    m_lines.erase("");
}

std::vector<Tile> Routes::tilesOf(std::string_view name) const
{
    const auto line = m_lines.find(name);
    return line != m_lines.end() ? waypointsOf(m_map, *line->second.first, *line->second.second) : std::vector<Tile>();
}

std::set<const Object*> Routes::walkedUnder(const Mapping& mapping) const
{
    std::set<const Object*> walked;
    for (const Layer& layer : m_map.layers)
        for (const Object& object : layer.objects)
            for (const auto& [key, property] : object.properties)
                if (const auto line = m_lines.find(property.text); line != m_lines.end() && asciiLower(key) == "patrol"
                    && roleOf(mapping, classOf(m_map, layer, object)).kind == Role::Kind::Unit)
                    walked.insert(line->second.second);
    return walked;
}

} // namespace sandtable::tiled
