#include "core/editing/map_edits.h"
#include "core/model/limits.h"
#include "core/model/owner.h"
#include "widgets/art/conversions.h"
#include "widgets/board/board_geometry.h"
#include "widgets/editor/tool.h"
#include "widgets/models/support/bundled.h"

namespace sandtable {
namespace {

// Empty where hexes would land with a ragged side.
std::optional<Region> regionAfter(Region region, Shift shift)
{
    const Region landed{shift(region.first), shift(region.first) + (region.last - region.first)};
    const bool fits = std::ranges::all_of(borderTiles(region), [&](Tile tile) { return landed.contains(shift(tile)); });
    return fits ? std::optional(landed) : std::nullopt;
}

// The top left that puts the clip's middle on the tile.
Tile cornerHolding(const Clip& clip, Tile middle)
{
    const Region extent = extentOf(clip);
    return middle - Tile{(extent.width() - 1) / 2, (extent.height() - 1) / 2};
}

Preview previewOf(Document& document, const Clip& clip, Tile at)
{
    const TileMap& map = clip.piece.map;
    const Shift landing = landingOf(document.encounter(), clip, at);
    const Legend legend = legendOf(document.encounter());
    Preview preview{.frame = regionAfter(extentOf(clip), landing)};
    if (clip.hasTerrain)
        for (const Tile tile : filledTiles(extentOf(clip)))
            (legend.at(map, tile).blocksMovement ? preview.walls : preview.floors).push_back(landing(tile));
    for (const auto& [edge, kind] : map.edges)
        preview.edges.push_back(Edge::between(landing(edge.first), landing(edge.second)));
    for (const UnitEntry& unit : clip.piece.units) {
        const UnitSpec spec = resolve(clip.piece, unit);
        preview.ghosts.push_back(
            {document.sprites().artOf(spec), landing(clampedTo(map, spec.at)), spec.mobility.size});
    }
    return preview;
}

class Select final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(sandtable::SelectTool)

public:
    using Tool::Tool;

    void press(const Stroke& stroke) override
    {
        Selection& selection = workspace().selection;
        const std::optional<std::size_t> index = unitOn(document(), stroke.at);
        m_isBand = !index;
        if (!index)
            return;
        const std::string id = document().units()[*index].id;
        UnitIds ids = addsToSelection(stroke) || selection.contains(id) ? selection.units() : UnitIds();
        if (!selection.contains(id))
            ids.push_back(id);
        else if (addsToSelection(stroke))
            std::erase(ids, id);
        selection.select(ids);
        emit editor().revealRequested({Owner::ofUnit(*index), {}});
    }

    void release(const Stroke& stroke) override
    {
        Selection& selection = workspace().selection;
        if (m_isBand) {
            UnitIds ids = addsToSelection(stroke) ? selection.units() : UnitIds();
            for (const std::string& id : unitsIn(encounter(), Region::spanning(*stroke.from, stroke.at)))
                if (std::ranges::find(ids, id) == ids.end())
                    ids.push_back(id);
            selection.select(ids);
            if (const auto first = ids.empty() ? std::nullopt : findUnit(encounter(), ids.front()))
                emit editor().revealRequested({Owner::ofUnit(*first), {}});
        } else if (stroke.offset() == Tile{}) {
            if (const auto index = unitOn(document(), stroke.at); index && !addsToSelection(stroke))
                selection.select({document().units()[*index].id});
        } else if (canShiftUnits(encounter(), selection.units(), shiftOf(stroke))) {
            document().edit(tr("Move Units"),
                            [&](Encounter& edited) { shiftUnits(edited, selection.units(), shiftOf(stroke)); });
        }
    }

    Preview preview(const Stroke& stroke) const override
    {
        if (stroke.from && m_isBand)
            return {.frame = Region::spanning(*stroke.from, stroke.at)};
        const Shift shift = shiftOf(stroke);
        Preview preview{.frame = Region{stroke.at, stroke.at}};
        if (const std::optional<std::size_t> held = unitOn(document(), stroke.from.value_or(stroke.at)))
            preview.frame = regionOf(shift(document().units()[*held].at), document().units()[*held].mobility.size);
        if (stroke.offset() == Tile{})
            return preview;
        const Selection& selection = workspace().selection;
        preview.isRefused = !canShiftUnits(encounter(), selection.units(), shift);
        for (std::size_t index = 0; index < document().units().size(); ++index)
            if (const UnitSpec& unit = document().units()[index];
                selection.contains(unit.id) && encounter().map.contains(unit.at))
                preview.ghosts.push_back({document().unitArt()[index], shift(unit.at), unit.mobility.size});
        return preview;
    }

private:
    static bool addsToSelection(const Stroke& stroke)
    {
        return stroke.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    }

    bool m_isBand = false;
};

class Marquee final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(sandtable::MarqueeTool)

public:
    using Tool::Tool;

    void release(const Stroke& stroke) override
    {
        if (!isCarrying(stroke)) {
            const bool isClick =
                stroke.offset() == Tile{} && (editor().region() || !encounter().map.contains(stroke.at));
            editor().setRegion(isClick ? std::nullopt : std::optional(spanned(stroke)));
            return;
        }
        const Region region = *editor().region();
        const Shift shift = heldOnMap(encounter(), region, shiftOf(stroke));
        document().edit(tr("Move a Region"), [&](Encounter& edited) { moveRegion(edited, region, shift); });
        editor().setRegion(regionAfter(region, shift));
    }

    Preview preview(const Stroke& stroke) const override
    {
        if (!isCarrying(stroke))
            return {.frame = spanned(stroke)};
        const Region region = *editor().region();
        return previewOf(document(), copyRegion(encounter(), region),
                         heldOnMap(encounter(), region, shiftOf(stroke))(region.first));
    }

private:
    bool isCarrying(const Stroke& stroke) const
    {
        return stroke.from && editor().region() && editor().region()->contains(*stroke.from);
    }
};

class Picker final : public Tool {
public:
    using Tool::Tool;

    void release(const Stroke& stroke) override { pickUp(workspace(), stroke.at); }
    Preview preview(const Stroke& stroke) const override { return {.frame = Region{stroke.at, stroke.at}}; }
};

bool canPlace(const Encounter& encounter, const Clip& clip, Tile corner)
{
    return !clip.piece.units.empty() && encounter.units.size() < limits::units
        && hasRoomFor(encounter, asItWouldLand(encounter, clip, clip.piece.units.front()), corner);
}

Clip unitInHand(const Workspace& workspace)
{
    Clip clip{blankEncounter(1, 1, false), false};
    const std::string& name = workspace.editor.unitType();
    if (const Settings* type = paletteType(workspace.document.encounter(), name)) {
        clip.piece.unitTypes.emplace(name, *type);
        UnitEntry& unit = clip.piece.units.emplace_back(unitOfType(name, *type, workspace.editor.side()));
        unit.settings.values.insert_or_assign("at", Tile{});
        const int size = sizeOf(clip.piece, unit);
        clip.piece.map = blankEncounter(size, size, false).map;
    }
    return clip;
}

void layDown(Workspace& workspace, const QString& stepName, const Clip& clip, Tile middle)
{
    UnitIds added;
    workspace.document.edit(stepName,
                            [&](Encounter& edited) { added = paste(edited, clip, cornerHolding(clip, middle)); });
    workspace.selection.select(added);
}

class PlaceUnit final : public Tool {
public:
    using Tool::Tool;

    void press(const Stroke& stroke) override
    {
        if (const std::optional<std::size_t> index = unitOn(document(), stroke.at))
            workspace().selection.select({document().units()[*index].id});
        else
            placeUnitInHand(workspace(), stroke.at);
    }

    Preview preview(const Stroke& stroke) const override
    {
        const Clip clip = unitInHand(workspace());
        const Tile corner = cornerHolding(clip, stroke.at);
        if (const std::optional<std::size_t> index = unitOn(document(), stroke.at))
            return {.frame = footprintOf(encounter(), encounter().units[*index])};
        Preview preview = previewOf(document(), clip, corner);
        preview.isRefused = !canPlace(encounter(), clip, corner);
        if (preview.isRefused)
            preview.ghosts.clear();
        return preview;
    }
};

class Paste final : public Tool {
public:
    using Tool::Tool;

    void release(const Stroke& stroke) override
    {
        pasteAt(workspace(), editor().clip(), stroke.at);
        if (!stroke.modifiers.testFlag(Qt::ShiftModifier))
            editor().setTool(ToolKind::Select);
    }

    Preview preview(const Stroke& stroke) const override
    {
        return previewOf(document(), editor().clip(), cornerHolding(editor().clip(), stroke.at));
    }
};

} // namespace

std::unique_ptr<Tool> makeObjectTool(ToolKind kind, Workspace& workspace)
{
    switch (kind) {
    case ToolKind::Select:
        return std::make_unique<Select>(workspace);
    case ToolKind::Marquee:
        return std::make_unique<Marquee>(workspace);
    case ToolKind::Picker:
        return std::make_unique<Picker>(workspace);
    case ToolKind::Unit:
        return std::make_unique<PlaceUnit>(workspace);
    case ToolKind::Route:
        return makeRouteTool(workspace);
    case ToolKind::Paste:
        return std::make_unique<Paste>(workspace);
    default:
        return nullptr;
    }
}

std::optional<std::size_t> unitOn(const Document& document, Tile tile)
{
    for (std::size_t index = document.units().size(); index-- > 0;)
        if (const auto filled = footprintOf(document.encounter(), document.encounter().units[index]);
            filled && filled->contains(tile))
            return index;
    return std::nullopt;
}

bool placeUnitInHand(Workspace& workspace, Tile tile)
{
    const Clip clip = unitInHand(workspace);
    const bool hasRoom = canPlace(workspace.document.encounter(), clip, cornerHolding(clip, tile));
    if (hasRoom)
        layDown(workspace, tr("Place a Unit"), clip, tile);
    return hasRoom;
}

void pasteAt(Workspace& workspace, const Clip& clip, Tile tile)
{
    layDown(workspace, tr("Paste"), clip, tile);
}

void pickUp(Workspace& workspace, Tile tile)
{
    const Document& document = workspace.document;
    EditorState& editor = workspace.editor;
    if (const std::optional<std::size_t> index = unitOn(document, tile)) {
        const UnitSpec& unit = document.units()[*index];
        if (typeOf(document.encounter(), document.encounter().units[*index]) == nullptr) {
            editor.holdClip(copyUnits(document.encounter(), {unit.id}));
            return;
        }
        editor.setUnitType(unit.type, unit.side);
        editor.setTool(ToolKind::Unit);
    } else if (document.encounter().map.contains(tile)) {
        editor.paintWith(document.encounter().map.glyphAt(tile));
    }
}

} // namespace sandtable
