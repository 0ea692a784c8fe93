#pragma once

#include "core/grid/point.h"
#include "core/model/board.h"
#include "widgets/models/workspace.h"

#include <QCoreApplication>

#include <memory>

namespace sandtable {

/// What a tool would do, shown under the pointer.
struct Preview {
    struct Ghost {
        UnitArt art;
        Tile at;
        int size = 1;
    };

    std::vector<Tile> walls = {};
    std::vector<Tile> floors = {};
    std::vector<Ghost> ghosts = {};
    std::vector<Edge> edges = {};
    std::optional<Region> frame = {};
    /// Written on the tile under the pointer.
    QString figure = {};
    /// Releasing here would do nothing.
    bool isRefused = false;
};

/// Where the pointer is and, while the button is down, where it went down.
struct Stroke {
    Tile at;
    std::optional<Tile> from;
    Qt::KeyboardModifiers modifiers;
    /// The same two places, exactly.
    Point point = {};
    Point fromPoint = {};

    Tile offset() const { return at - from.value_or(at); }
};

/// Where two units share a tile, the one drawn on top.
std::optional<std::size_t> unitOn(const Document& document, Tile tile);
/// Places and selects a unit of the type and side in hand, with its middle on the tile. False if there is no room.
bool placeUnitInHand(Workspace& workspace, Tile tile);
/// Lays the clip down with its middle on the tile, and selects its units.
void pasteAt(Workspace& workspace, const Clip& clip, Tile tile);
/// Takes up what is on a tile: a unit's type, else the terrain.
void pickUp(Workspace& workspace, Tile tile);

/// One way of editing the map with the pointer. A stroke that is cancelled gets no `release`.
class Tool {
public:
    explicit Tool(Workspace& workspace)
        : m_workspace(workspace)
    {
    }
    virtual ~Tool() = default;
    Q_DISABLE_COPY_MOVE(Tool)

    virtual void press(const Stroke& /*stroke*/) { }
    virtual void drag(const Stroke& /*stroke*/) { }
    virtual void release(const Stroke& /*stroke*/) { }
    virtual Preview preview(const Stroke& stroke) const = 0;
    /// Whether it matters where in a tile the pointer is.
    virtual bool followsPoint() const { return false; }

protected:
    Workspace& workspace() const { return m_workspace; }
    Document& document() const { return m_workspace.document; }
    const Encounter& encounter() const { return m_workspace.document.encounter(); }
    EditorState& editor() const { return m_workspace.editor; }
    Lattice lattice() const { return latticeOf(encounter()); }
    Shift shiftOf(const Stroke& stroke) const { return {lattice(), stroke.from.value_or(stroke.at), stroke.at}; }
    Region spanned(const Stroke& stroke) const
    {
        const TileMap& map = encounter().map;
        return Region::spanning(clampedTo(map, stroke.from.value_or(stroke.at)), clampedTo(map, stroke.at));
    }

private:
    Workspace& m_workspace;
};

/// Brush, line, rectangle, fill and eraser.
std::unique_ptr<Tool> makeTerrainTool(ToolKind kind, Workspace& workspace);
/// Select, marquee, picker, unit and paste.
std::unique_ptr<Tool> makeObjectTool(ToolKind kind, Workspace& workspace);
/// Height and edge.
std::unique_ptr<Tool> makeReliefTool(ToolKind kind, Workspace& workspace);
std::unique_ptr<Tool> makeRouteTool(Workspace& workspace);
std::unique_ptr<Tool> makeZoneTool(Workspace& workspace);

} // namespace sandtable
