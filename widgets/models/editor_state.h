#pragma once

#include "core/editing/clip.h"
#include "core/grid/terrain.h"
#include "core/model/field_path.h"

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
    Route,
    Zone,
    Height,
    Edge
};

enum class HeightMode : std::uint8_t { Raise, Lower, Level };

/// What is in the designer's hand, shared by the map, its tool bar and the palette.
class EditorState : public QObject {
    Q_OBJECT

public:
    ToolKind tool() const { return m_tool; }
    /// Any tool but the marquee drops the region.
    void setTool(ToolKind tool);

    /// Of the terrain to paint.
    char glyph() const { return m_glyph; }
    /// Also takes up the brush, unless a tool that paints is already in hand.
    void paintWith(char glyph);

    HeightMode heightMode() const { return m_heightMode; }
    /// The one that `HeightMode::Level` paints.
    int level() const { return m_level; }
    /// These take up the height tool.
    void changeHeights(HeightMode mode);
    void paintLevel(int level);

    /// Empty while edges are being erased.
    std::optional<EdgeKind> edgeKind() const { return m_edgeKind; }
    /// Takes up the edge tool.
    void drawEdges(std::optional<EdgeKind> kind);

    /// Whether forms edit the rulebook's rules, if there is one, and not the encounter's own.
    bool prefersRulebook() const { return m_prefersRulebook; }
    /// The one that the zone tool paints.
    const std::string& zone() const { return m_zone; }
    /// Notes that a form has been turned to these rules or this entry.
    void chooseOwner(const Owner& owner);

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
    void ownerChosen();
    /// Asks the edit pane to show a field, or just its owner if the key is empty.
    void revealRequested(const sandtable::FieldPath& path);

private:
    ToolKind m_tool = ToolKind::Select;
    char m_glyph = wallGlyph;
    HeightMode m_heightMode = HeightMode::Raise;
    int m_level = 1;
    std::optional<EdgeKind> m_edgeKind = EdgeKind::Wall;
    bool m_prefersRulebook = false;
    std::string m_zone;
    std::string m_unitType = "knight";
    std::string m_side{partySide};
    std::optional<Region> m_region;
    Clip m_clip;
};

} // namespace sandtable
