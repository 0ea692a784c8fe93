#pragma once

#include "core/exchange/tiled/mapping.h"

#include <set>

namespace sandtable::tiled {

/// The polylines and polygons of a map, which a unit's `patrol` property can name by id or by name.
class Routes {
public:
    explicit Routes(const Map& map);

    /// Empty if there is none of that name.
    std::vector<Tile> tilesOf(std::string_view name) const;
    /// Those that the map's units name.
    std::set<const Object*> walkedUnder(const Mapping& mapping) const;

private:
    const Map& m_map;
    std::map<std::string, std::pair<const Layer*, const Object*>, std::less<>> m_lines;
};

} // namespace sandtable::tiled
