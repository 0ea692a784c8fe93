#include "widgets/exchange/tiled/mapping_form.h"

#include "core/exchange/tiled/terrain_import.h"
#include "core/exchange/tiled/tile_numbers.h"
#include "core/model/owner.h"
#include "widgets/art/tile_pictures.h"
#include "widgets/exchange/tiled/value_box.h"

#include <QLabel>

#include <ranges>

namespace sandtable {
namespace {

using namespace tiled;

constexpr int mostRowsInASection = 150;
constexpr int nameWidth = 140;

void addOnce(std::vector<std::string>& names, const std::string& name)
{
    if (std::ranges::find(names, name) == names.end())
        names.push_back(name);
}

void put(Choices& choices, const std::string& name, const std::string& choice)
{
    if (choice.empty())
        choices.erase(name);
    else
        choices[name] = choice;
}

Mapping fittedTo(const Map& map, const Mapping& given)
{
    Mapping mapping = given;
    mapping.layers.clear();
    for (const auto& [name, terrain] : given.layers)
        for (const std::size_t index : layersNamed(map, name))
            if (const std::string& path = map.layers[index].path; path == name || !mapping.layers.contains(path))
                mapping.layers[path] = terrain;
    const Counts tiles = tileNamesIn(map);
    const Counts objects = objectClassesIn(map);
    std::erase_if(mapping.tiles, [&](const auto& choice) { return !tiles.contains(choice.first); });
    std::erase_if(mapping.objects,
                  [&](const auto& choice) { return !objects.contains(choice.first) || !parseRole(choice.second); });
    return mapping;
}

} // namespace

MappingForm::MappingForm(const Map& map, const QDir& folder, const Mapping& mapping, const Encounter& base,
                         Entries types)
    : m_mapping(fittedTo(map, mapping))
    , m_types(std::move(types))
    , m_sides{std::string(partySide), std::string(foesSide)}
{
    const Legend legend = legendOf(base);
    for (const Terrain& terrain : legend.all())
        addOnce(m_terrains, terrain.name);
    for (const std::string& name : readyMadeTerrain())
        addOnce(m_terrains, name);
    for (const auto& [name, type] : m_types)
        if (const auto side = type.values.find("side"); side != type.values.end())
            addOnce(m_sides, sandtable::toText(side->second));
    addOnce(m_sides, "others");

    addLayers(map);
    addTileClasses(tileClassesIn(map));
    const Counts objects = objectClassesIn(map);
    if (!objects.empty())
        addHeading(tr("Object classes"));
    for (const auto& [name, count] : objects)
        addObjectClass(name, count);
    addNumberedTiles(map, folder);

    m_grid->setContentsMargins(0, 0, 8, 0);
    m_grid->setVerticalSpacing(4);
    m_grid->setColumnStretch(2, 3);
    m_grid->setColumnStretch(3, 2);
    m_grid->setRowStretch(m_grid->rowCount(), 1);
    auto* page = new QWidget;
    page->setLayout(m_grid);
    setWidget(page);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAccessibleName(tr("Mapping"));
}

void MappingForm::addLayers(const Map& map)
{
    addHeading(tr("Layers"));
    Counts sizes;
    for (const tiled::Layer& layer : map.layers)
        sizes[layer.path] += sizeOf(layer);
    // The top layer is first, as in Tiled.
    for (const tiled::Layer& layer : std::views::reverse(map.layers)) {
        const auto size = layer.kind != tiled::Layer::Kind::Picture ? sizes.extract(layer.path) : Counts::node_type();
        ValueBox* box = size ? addRow(tr("Layer %1"), layer.path, toQt(layer.path), size.mapped(), 2) : nullptr;
        if (box == nullptr)
            continue;
        box->offer(layer.kind == tiled::Layer::Kind::Objects ? tr("By each object's class") : tr("Art only"), {});
        if (layer.kind == tiled::Layer::Kind::Tiles)
            box->offer(tr("Heights, by tile"), std::string(heightsOfTiles));
        bindTerrain(*box, m_mapping.layers, layer.path);
    }
}

void MappingForm::addTileClasses(const Counts& classes)
{
    if (!classes.empty())
        addHeading(tr("Tile classes"));
    for (const auto& [name, count] : classes) {
        const bool isEmpty = name == emptyCells;
        const bool isOfShapes = name == collisionShapes;
        const QString caption = isEmpty ? tr("Empty cells") : (isOfShapes ? tr("Collision shapes") : toQt(name));
        ValueBox* box = addRow(tr("Tile class %1"), name, caption, count, 2);
        if (box == nullptr)
            return;
        box->offer(isEmpty ? tr("Open ground") : (isOfShapes ? tr("Ignored") : tr("As its layer")), {});
        if (!isEmpty && !isOfShapes)
            box->offer(tr("Nothing, like an empty cell"), std::string(noTerrain));
        bindTerrain(*box, m_mapping.tiles, name);
    }
}

void MappingForm::addNumberedTiles(const Map& map, const QDir& folder)
{
    // More than these are scenery, and no list of terrain.
    constexpr std::ptrdiff_t mostOffered = 48;
    constexpr int iconPixels = 22;
    std::vector<NumberedTile> tiles = numberedTilesIn(map);
    const bool areFew = std::ranges::count_if(tiles, &NumberedTile::isNameless) <= mostOffered;
    std::erase_if(tiles, [&](const NumberedTile& tile) {
        return !(tile.isNameless && areFew) && !m_mapping.tiles.contains(tile.name);
    });
    if (!tiles.empty())
        addHeading(tr("Tiles with no class"));
    TilePictures pictures(map, folder);
    for (const NumberedTile& tile : tiles) {
        ValueBox* box = addRow(tr("Tile %1"), tile.name, toQt(tile.name), tile.count, 2);
        if (box == nullptr)
            return;
        box->offer(tr("As its layer"), {});
        box->offer(tr("Nothing, like an empty cell"), std::string(noTerrain));
        bindTerrain(*box, m_mapping.tiles, tile.name);
        if (const std::optional<Cutout> cutout = pictures.cutoutOf(tile.gid)) {
            const QIcon icon(QPixmap::fromImage(
                cutout->sheet.copy(cutout->part).scaled(iconPixels, iconPixels, Qt::KeepAspectRatio)));
            box->setIconSize({iconPixels, iconPixels});
            for (int item = 0; item < box->count(); ++item)
                box->setItemIcon(item, icon);
        }
    }
}

void MappingForm::addObjectClass(const std::string& name, int count)
{
    ValueBox* box = addRow(tr("Object class %1"), name, toQt(name), count, 1);
    if (box == nullptr)
        return;
    tiled::Role role = roleOf(m_mapping, name);
    std::vector<std::string> sides = m_sides;
    if (role.kind == tiled::Role::Kind::Unit || role.kind == tiled::Role::Kind::Start)
        addOnce(sides, role.name);
    box->offer(tr("Ignored"), toText(tiled::Role{}));
    for (const std::string& side : sides)
        box->offer(tr("Unit of %1").arg(toQt(side)), toText({tiled::Role::Kind::Unit, side}));
    for (const std::string& side : sides)
        box->offer(tr("Start of %1").arg(toQt(side)), toText({tiled::Role::Kind::Start, side}));
    box->offer(tr("Zone"), toText(tiled::Role{tiled::Role::Kind::Zone}));
    for (const std::string& terrain : m_terrains)
        box->offer(tr("Terrain: %1").arg(toQt(terrain)), toText({tiled::Role::Kind::Terrain, terrain}));
    // In the order of the EdgeKind enumerators.
    const QStringList edges{tr("Edge: wall"), tr("Edge: low wall"), tr("Edge: window"), tr("Edge: door")};
    for (qsizetype place = 0; const std::string& kind : enumeratorNames<EdgeKind>())
        box->offer(edges.value(place++), toText({tiled::Role::Kind::Edge, kind}));

    auto* type = new ValueBox(tr("Unit type of %1").arg(toQt(name)));
    type->offer(tr("Type by name"), {});
    for (const auto& [typeName, settings] : m_types)
        type->offer(toQt(typeName), typeName);
    type->choose(std::exchange(role.type, {}));
    type->setHidden(role.kind != tiled::Role::Kind::Unit);
    m_grid->addWidget(type, m_grid->rowCount() - 1, 3);
    box->choose(toText(role));

    const auto take = [this, box, type, name] {
        tiled::Role chosen = parseRole(box->value()).value_or(tiled::Role{});
        type->setVisible(chosen.kind == tiled::Role::Kind::Unit);
        chosen.type = chosen.kind == tiled::Role::Kind::Unit ? type->value() : "";
        put(m_mapping.objects, name, chosen.kind == tiled::Role::Kind::Ignored ? "" : toText(chosen));
        emit changed();
    };
    connect(box, &QComboBox::currentIndexChanged, this, take);
    connect(type, &QComboBox::currentIndexChanged, this, take);
}

void MappingForm::addHeading(const QString& text)
{
    QLabel* heading = makeLabel(text, "section");
    heading->setContentsMargins(0, m_grid->isEmpty() ? 0 : 8, 0, 0);
    m_grid->addWidget(heading, m_grid->rowCount(), 0, 1, 4);
    m_rowsInSection = 0;
}

ValueBox* MappingForm::addRow(const QString& kind, const std::string& name, const QString& caption, int count, int span)
{
    const int row = m_grid->rowCount();
    if (++m_rowsInSection == mostRowsInASection + 1)
        m_grid->addWidget(makeLabel(tr("The rest are as guessed."), "muted"), row, 0, 1, 4);
    if (m_rowsInSection > mostRowsInASection)
        return nullptr;
    const QString shown = caption.isEmpty() ? tr("(no name)") : caption.simplified();
    QLabel* label = makeLabel(fontMetrics().elidedText(shown, Qt::ElideMiddle, nameWidth));
    label->setToolTip(plainTooltip(shown));
    QLabel* number = makeLabel(locale().toString(count), "muted");
    number->setToolTip(tr("How many the map has"));
    auto* box = new ValueBox(kind.arg(toQt(name)));
    m_grid->addWidget(label, row, 0);
    m_grid->addWidget(number, row, 1, Qt::AlignRight);
    m_grid->addWidget(box, row, 2, 1, span);
    return box;
}

void MappingForm::bindTerrain(ValueBox& box, Choices& choices, const std::string& name)
{
    for (const std::string& terrain : m_terrains)
        box.offer(toQt(terrain), terrain);
    box.choose(choices.contains(name) ? choices.at(name) : "");
    connect(&box, &QComboBox::currentIndexChanged, this, [this, &box, &choices, name] {
        put(choices, name, box.value());
        emit changed();
    });
}

} // namespace sandtable
