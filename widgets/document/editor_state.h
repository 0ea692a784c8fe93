#pragma once

#include "core/content/field_path.h"
#include "core/editing/clip.h"

#include <QObject>

namespace sandtable {

enum class ToolKind : std::uint8_t {
    Select,
    Marquee,
    Brush,
    Line,
    Rectangle,
    Fill,
    Eraser,
    Picker,
    Unit,
    Paste,
    Route
};

/// What is in the designer's hand, shared by the map, its tool bar and the palette.
class EditorState : public QObject {
    Q_OBJECT

public:
    ToolKind tool() const { return m_tool; }
    /// Any tool but the marquee drops the region.
    void setTool(ToolKind tool);

    const Terrain& terrain() const { return m_terrain; }
    /// Also takes up the brush, unless a tool that paints is already in hand.
    void paintWith(const Terrain& terrain);

    /// The type that the unit tool places: the encounter's, else a stock one.
    const std::string& unitType() const { return m_unitType; }
    const std::string& side() const { return m_side; }
    void setUnitType(std::string name, std::string side);

    const std::optional<Region>& region() const { return m_region; }
    void setRegion(std::optional<Region> region);

    const Clip& clip() const { return m_clip; }
    /// Takes up the paste tool with this clip.
    void holdClip(Clip clip);

signals:
    void changed();
    /// Asks the edit pane to show a field, or just its owner if the key is empty.
    void revealRequested(const sandtable::FieldPath& path);

private:
    ToolKind m_tool = ToolKind::Select;
    Terrain m_terrain = wallTerrain;
    std::string m_unitType = "knight";
    std::string m_side{partySide};
    std::optional<Region> m_region;
    Clip m_clip;
};

} // namespace sandtable
