#pragma once

#include "widgets/models/workspace.h"

#include <memory>

namespace sandtable {

/// What a tool would do, shown under the pointer.
struct Preview {
    struct Ghost {
        UnitArt art;
        Tile at;
    };

    std::vector<Tile> walls = {};
    std::vector<Tile> floors = {};
    std::vector<Ghost> ghosts = {};
    std::optional<Region> frame = {};
    /// Releasing here would do nothing.
    bool isRefused = false;
};

/// Where the pointer is and, while the button is down, where it went down.
struct Stroke {
    Tile at;
    std::optional<Tile> from;
    Qt::KeyboardModifiers modifiers;

    Tile offset() const { return at - from.value_or(at); }
};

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

protected:
    Workspace& workspace() const { return m_workspace; }
    Document& document() const { return m_workspace.document; }
    const Encounter& encounter() const { return m_workspace.document.encounter(); }
    EditorState& editor() const { return m_workspace.editor; }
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
std::unique_ptr<Tool> makeRouteTool(Workspace& workspace);
std::unique_ptr<Tool> makeZoneTool(Workspace& workspace);

/// Takes up what is on a tile: a unit's type, else the terrain.
void pickUp(Workspace& workspace, Tile tile);

} // namespace sandtable
