#include "widgets/editor/map_view.h"

#include "widgets/board/board_geometry.h"

namespace sandtable {

MapView::MapView(Workspace& workspace)
    : m_workspace(workspace)
{
    setObjectName("mapView");
    setAccessibleName(tr("Map"));
    connect(&workspace.document, &Document::changed, this, &MapView::refresh);
    connect(&workspace.selection, &Selection::unitsChanged, this, &MapView::refresh);
}

void MapView::pressAt(Tile tile, QMouseEvent& /*event*/)
{
    const std::span<const UnitSpec> units = m_workspace.document.units();
    const auto unit = std::ranges::find(units, tile, &UnitSpec::at);
    m_workspace.selection.select(unit != units.end() ? std::vector{unit->id} : std::vector<std::string>());
}

void MapView::pointAt(std::optional<Tile> tile)
{
    m_workspace.selection.point(tile ? std::optional(Selection::Pointer{*tile, false}) : std::nullopt);
}

void MapView::refresh()
{
    Document& document = m_workspace.document;
    setMap(document.encounter().map, resolve(document.encounter()).theme);
    setUnits(document.sprites().artOf(document.units()));
    for (std::size_t index = 0; index < document.units().size(); ++index) {
        const UnitSpec& unit = document.units()[index];
        unitItem(index).setLook({.at = rectOf(unit.at).topLeft(),
                                 .facesLeft = unit.at.x * 2 >= document.encounter().map.width(),
                                 .isSelected = m_workspace.selection.contains(unit.id)});
    }
}

} // namespace sandtable
