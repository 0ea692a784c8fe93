#include "core/editing/map_edits.h"
#include "core/model/limits.h"
#include "core/model/owner.h"
#include "widgets/editor/tool.h"
#include "widgets/models/support/bundled.h"

namespace sandtable {
namespace {

// Where two units share a tile, the one drawn on top.
std::optional<std::size_t> unitOn(const Document& document, Tile tile)
{
    for (std::size_t index = document.units().size(); index-- > 0;)
        if (document.units()[index].at == tile)
            return index;
    return std::nullopt;
}

Preview previewOf(Document& document, const Clip& clip, Tile at)
{
    const TileMap& map = clip.piece.map;
    const Region whole{{}, {map.width() - 1, map.height() - 1}};
    Preview preview{.frame = Region{at, at + whole.last}};
    if (clip.hasTerrain)
        for (const Tile tile : filledTiles(whole))
            (legendOf(document.encounter()).at(map, tile).blocksMovement ? preview.walls : preview.floors)
                .push_back(at + tile);
    for (const UnitEntry& unit : clip.piece.units) {
        const UnitSpec spec = resolve(clip.piece, unit);
        preview.ghosts.push_back({document.sprites().artOf(spec), at + clampedTo(map, spec.at)});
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
        } else if (canShiftUnits(encounter(), selection.units(), stroke.offset())) {
            document().edit(tr("Move Units"),
                            [&](Encounter& edited) { shiftUnits(edited, selection.units(), stroke.offset()); });
        }
    }

    Preview preview(const Stroke& stroke) const override
    {
        if (!stroke.from || m_isBand || stroke.offset() == Tile{})
            return {.frame = Region::spanning(stroke.from.value_or(stroke.at), stroke.at)};
        const Selection& selection = workspace().selection;
        Preview preview{.frame = Region{stroke.at, stroke.at},
                        .isRefused = !canShiftUnits(encounter(), selection.units(), stroke.offset())};
        for (std::size_t index = 0; index < document().units().size(); ++index)
            if (const UnitSpec& unit = document().units()[index];
                selection.contains(unit.id) && encounter().map.contains(unit.at))
                preview.ghosts.push_back({document().unitArt()[index], unit.at + stroke.offset()});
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
        const Tile offset = carriedBy(stroke);
        document().edit(tr("Move a Region"), [&](Encounter& edited) { moveRegion(edited, region, offset); });
        editor().setRegion(Region{region.first + offset, region.last + offset});
    }

    Preview preview(const Stroke& stroke) const override
    {
        if (!isCarrying(stroke))
            return {.frame = spanned(stroke)};
        return previewOf(document(), copyRegion(encounter(), *editor().region()),
                         editor().region()->first + carriedBy(stroke));
    }

private:
    bool isCarrying(const Stroke& stroke) const
    {
        return stroke.from && editor().region() && editor().region()->contains(*stroke.from);
    }

    // The region stops at the map's edges, so that nothing is pushed off.
    Tile carriedBy(const Stroke& stroke) const
    {
        const Region region = *editor().region();
        const Tile offset = clampedTo(encounter().map, region.first + stroke.offset()) - region.first;
        return clampedTo(encounter().map, region.last + offset) - region.last;
    }
};

class Picker final : public Tool {
public:
    using Tool::Tool;

    void release(const Stroke& stroke) override { pickUp(workspace(), stroke.at); }
    Preview preview(const Stroke& stroke) const override { return {.frame = Region{stroke.at, stroke.at}}; }
};

class PlaceUnit final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(sandtable::UnitTool)

public:
    using Tool::Tool;

    void press(const Stroke& stroke) override
    {
        UnitIds added;
        if (canPlaceOn(stroke.at))
            document().edit(tr("Place a Unit"), [&](Encounter& edited) { added = paste(edited, inHand(), stroke.at); });
        else if (const auto index = unitOn(document(), stroke.at))
            added = {document().units()[*index].id};
        if (!added.empty())
            workspace().selection.select(added);
    }

    Preview preview(const Stroke& stroke) const override
    {
        Preview preview = previewOf(document(), inHand(), stroke.at);
        if (!canPlaceOn(stroke.at)) {
            preview.ghosts.clear();
            preview.isRefused = !unitOn(document(), stroke.at);
        }
        return preview;
    }

private:
    bool canPlaceOn(Tile tile) const { return isFree(encounter(), tile) && encounter().units.size() < limits::units; }

    Clip inHand() const
    {
        Clip clip{blankEncounter(1, 1, false), false};
        const std::string& name = editor().unitType();
        if (const Settings* type = paletteType(encounter(), name)) {
            clip.piece.unitTypes.emplace(name, *type);
            addUnit(clip.piece, unitOfType(name, *type, editor().side()), {});
        }
        return clip;
    }
};

class Paste final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(sandtable::PasteTool)

public:
    using Tool::Tool;

    void release(const Stroke& stroke) override
    {
        UnitIds added;
        document().edit(tr("Paste"),
                        [&](Encounter& edited) { added = paste(edited, editor().clip(), cornerFor(stroke)); });
        workspace().selection.select(added);
        if (!stroke.modifiers.testFlag(Qt::ShiftModifier))
            editor().setTool(ToolKind::Select);
    }

    Preview preview(const Stroke& stroke) const override
    {
        return previewOf(document(), editor().clip(), cornerFor(stroke));
    }

private:
    // The clip is held by its middle.
    Tile cornerFor(const Stroke& stroke) const
    {
        const TileMap& map = editor().clip().piece.map;
        return stroke.at - Tile{(map.width() - 1) / 2, (map.height() - 1) / 2};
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
