#include "widgets/models/editor_state.h"

namespace sandtable {

void EditorState::setTool(ToolKind tool)
{
    m_tool = tool;
    if (tool != ToolKind::Marquee)
        m_region.reset();
    emit changed();
}

void EditorState::chooseOwner(const Owner& owner)
{
    if (owner.kind == Owner::Kind::Encounter)
        m_prefersRulebook = owner.inRulebook;
    else if (owner.catalog == Catalog::Zones)
        m_zone = owner.name;
    emit ownerChosen();
}

void EditorState::paintWith(char glyph)
{
    m_glyph = glyph;
    const bool paints = m_tool == ToolKind::Line || m_tool == ToolKind::Rectangle || m_tool == ToolKind::Fill;
    setTool(paints ? m_tool : ToolKind::Brush);
}

void EditorState::changeHeights(HeightMode mode)
{
    m_heightMode = mode;
    setTool(ToolKind::Height);
}

void EditorState::paintLevel(int level)
{
    m_level = level;
    changeHeights(HeightMode::Level);
}

void EditorState::drawEdges(std::optional<EdgeKind> kind)
{
    m_edgeKind = kind;
    setTool(ToolKind::Edge);
}

void EditorState::setUnitType(std::string name, std::string side)
{
    m_unitType = std::move(name);
    m_side = std::move(side);
    emit changed();
}

void EditorState::setRegion(std::optional<Region> region)
{
    if (std::exchange(m_region, region) != region)
        emit changed();
}

void EditorState::holdClip(Clip clip)
{
    m_clip = std::move(clip);
    setTool(ToolKind::Paste);
}

} // namespace sandtable
