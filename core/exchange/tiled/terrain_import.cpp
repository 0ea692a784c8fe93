#include "core/exchange/tiled/terrain_import.h"

#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/exchange/tiled/footprint.h"
#include "core/exchange/tiled/tile_numbers.h"
#include "core/model/limits.h"
#include "core/model/owner.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable::tiled {
namespace {

const Entries& readyMade()
{
    using Whole = std::int64_t;
    static const Entries all{{"forest", {{{"moveCost", Whole{2}}, {"cover", 20.0}}, {}}},
                             {"lava", {{{"damage", Whole{5}}}, {}}},
                             {"mud", {{{"moveCost", Whole{2}}}, {}}},
                             {"smoke", {{{"blocksSight", true}}, {}}},
                             {"spikes", {{{"damage", Whole{2}}}, {}}},
                             {"water", {{{"blocksMovement", true}}, {}}}};
    return all;
}

class Planner {
public:
    Planner(const Map& map, const Mapping& mapping)
        : m_map(map)
        , m_mapping(mapping)
        , m_plan{{"floor"}, std::vector<std::uint16_t>(map.cellCount())}
    {
    }

    Result<TerrainPlan> run()
    {
        // In the mapping's order, which settles who gets a glyph that two terrains want.
        for (const auto& [name, terrain] : m_mapping.layers)
            paintOf(terrain);
        for (const auto& [name, terrain] : m_mapping.tiles)
            if (const std::optional<Gid> gid = gidCalled(m_map, name))
                m_byNumber.emplace(*gid, terrain);
        paintEmptyCells();
        const std::vector<std::string> uses = usesOfLayers(m_map, m_mapping);
        for (std::size_t index = 0; index < uses.size(); ++index) {
            const Layer& layer = m_map.layers[index];
            const Paint paint = paintOf(uses[index]);
            if (uses[index] != heightsOfTiles)
                paintTiles(landedCells(m_map, layer), paint);
            if ((uses[index].empty() && !paintCollisions(layer)) || !paintObjects(layer, paint))
                return tooManyShapes(layer);
        }
        return std::move(m_plan);
    }

private:
    /// Empty for leaving a cell as it is.
    using Paint = std::optional<std::uint16_t>;

    Paint paintOf(const std::string& terrain)
    {
        if (terrain.empty() || terrain == noTerrain || terrain == heightsOfTiles)
            return std::nullopt;
        const auto index = std::ranges::find(m_plan.names, terrain) - m_plan.names.begin();
        if (index == std::ssize(m_plan.names))
            m_plan.names.push_back(terrain);
        return static_cast<std::uint16_t>(index);
    }

    // Null if the mapping does not name the tile.
    const std::string* choiceFor(Gid gid) const
    {
        if (const auto chosen = m_byNumber.find(withoutFlips(gid)); chosen != m_byNumber.end())
            return &chosen->second;
        for (const std::string& label : labelsOf(m_map, gid))
            if (const auto chosen = m_mapping.tiles.find(label); chosen != m_mapping.tiles.end())
                return &chosen->second;
        return nullptr;
    }

    Paint paintOf(Gid gid, Paint layers)
    {
        const std::string* chosen = choiceFor(gid);
        return chosen != nullptr ? paintOf(*chosen) : layers;
    }

    // False if they were too many to work out.
    bool paintAll(const std::optional<std::vector<Tile>>& tiles, std::uint16_t paint)
    {
        for (const Tile tile : tiles ? std::span(*tiles) : std::span<const Tile>())
            m_plan.cells[m_map.indexOf(tile)] = paint;
        return tiles.has_value();
    }

    // Of the tiles that nothing else gives a terrain.
    bool paintCollisions(const Layer& layer)
    {
        const auto chosen = m_mapping.tiles.find(collisionShapes);
        const Paint paint = chosen != m_mapping.tiles.end() ? paintOf(chosen->second) : std::nullopt;
        if (!paint)
            return true;
        const auto counts = [this](Gid gid) { return hasShapes(m_map, gid) && choiceFor(gid) == nullptr; };
        for (int index = 0; const Gid gid : layer.cells) {
            const Tile cell{index % m_map.width, index / m_map.width};
            ++index;
            if (counts(gid) && !paintAll(tilesUnderShapes(m_map, layer, cell, m_effort), *paint))
                return false;
        }
        return std::ranges::all_of(layer.objects, [&](const Object& object) {
            return !counts(object.gid) || roleOf(m_mapping, m_map, layer, object).kind != Role::Kind::Ignored
                || paintAll(tilesUnderShapes(m_map, layer, object, m_effort), *paint);
        });
    }

    void paintEmptyCells()
    {
        const auto chosen = m_mapping.tiles.find(emptyCells);
        if (chosen == m_mapping.tiles.end())
            return;
        std::ranges::fill(m_plan.cells, paintOf(chosen->second).value_or(0));
        for (const Layer& layer : m_map.layers)
            for (std::size_t cell = 0; const Gid gid : landedCells(m_map, layer))
                if (std::uint16_t& paint = m_plan.cells[cell++]; gid != 0)
                    paint = 0;
    }

    void paintTiles(const std::vector<Gid>& cells, Paint layers)
    {
        Gid last = 0;
        Paint paint;
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            if (const Gid gid = withoutFlips(cells[cell]); std::exchange(last, gid) != gid)
                paint = gid == 0 ? std::nullopt : paintOf(gid, layers);
            if (paint)
                m_plan.cells[cell] = *paint;
        }
    }

    bool paintObjects(const Layer& layer, Paint layers)
    {
        for (const Object& object : layer.objects) {
            const Role role = roleOf(m_mapping, m_map, layer, object);
            Paint paint = role.kind == Role::Kind::Terrain ? paintOf(role.name) : std::nullopt;
            if (role.kind == Role::Kind::Ignored && layers && object.shape != Shape::Text)
                paint = paintOf(object.gid, layers);
            if (paint && !paintAll(coveredTiles(m_map, layer, object, m_effort), *paint))
                return false;
        }
        return true;
    }

    const Map& m_map;
    const Mapping& m_mapping;
    std::map<Gid, std::string> m_byNumber;
    TerrainPlan m_plan;
    std::int64_t m_effort = effortForAMap;
};

Settings describedTerrain(const Map& map, const std::string& name)
{
    Settings described;
    for (const Tileset& tileset : map.tilesets) {
        for (const auto& [id, tile] : tileset.tiles) {
            if (tile.className != name)
                continue;
            for (const auto& [key, property] : tile.properties)
                if (const FieldInfo* field = findField(terrainFields(), key))
                    if (const std::optional<Value> value = parseValue(*field, property.text);
                        value && isAllowed(*field, *value))
                        described.values.emplace(key, *value);
        }
    }
    return described.values.empty() && readyMade().contains(name) ? readyMade().at(name) : described;
}

Result<char> glyphFor(const Map& map, const std::string& name, Encounter& encounter)
{
    const Legend legend = legendOf(encounter);
    if (const auto known = std::ranges::find(legend.all(), name, &Terrain::name); known != legend.all().end())
        return known->glyph;
    Settings terrain = describedTerrain(map, name);
    std::string wishes = terrain.values.contains("glyph") ? sandtable::toText(terrain.values.at("glyph")) : "";
    wishes += name;
    for (char letter = '~'; letter > ' '; --letter)
        wishes += letter;
    const auto glyph =
        std::ranges::find_if(wishes, [&](char letter) { return canBeGlyph(letter) && legend.find(letter) == nullptr; });
    Entries& entries = entriesOf(encounter, Owner::ofEntry(Catalog::Terrain, {}));
    if (glyph == wishes.end() || entries.size() >= limits::entries)
        return failure(fmt::format("no glyph is left for the terrain {}; map fewer classes", inQuotes(name)));
    terrain.values.insert_or_assign("glyph", std::string(1, *glyph));
    entries.insert_or_assign(name, std::move(terrain));
    return *glyph;
}

} // namespace

Result<TerrainPlan> planTerrain(const Map& map, const Mapping& mapping)
{
    return checkMapping(map, mapping).and_then([&] { return Planner(map, mapping).run(); });
}

Result<void> importTerrain(const Map& map, const Mapping& mapping, Encounter& encounter)
{
    const Result<TerrainPlan> plan = planTerrain(map, mapping);
    if (!plan)
        return tl::make_unexpected(plan.error());
    std::string glyphs;
    for (const std::string& name : plan->names) {
        const Result<char> glyph = glyphFor(map, name, encounter);
        if (!glyph)
            return tl::make_unexpected(glyph.error());
        glyphs += *glyph;
    }
    encounter.settings.values.erase("map.grid");
    if (map.lattice.isHex())
        encounter.settings.values.emplace("map.grid", std::string(nameOf(latticeFrom(map.lattice, map.origin).kind())));
    encounter.map = {std::vector<std::string>(static_cast<std::size_t>(map.height))};
    for (std::size_t cell = 0; cell < plan->cells.size(); ++cell)
        encounter.map.rows[cell / static_cast<std::size_t>(map.width)] += glyphs[plan->cells[cell]];
    return {};
}

std::vector<std::string> readyMadeTerrain()
{
    return collected(readyMade(), &Entries::value_type::first);
}

tl::unexpected<Diagnostic> tooManyShapes(const Layer& layer)
{
    return tl::make_unexpected(
        errorAt("layer " + inQuotes(layer.path), "its shapes are too many or too large to be turned into tiles"));
}

} // namespace sandtable::tiled
