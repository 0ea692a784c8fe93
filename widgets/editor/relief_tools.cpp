#include "core/editing/edge_runs.h"
#include "core/editing/relief_edits.h"
#include "widgets/editor/tool.h"

#include <set>

namespace sandtable {
namespace {

// A brush or, as the stroke begins with Shift or Ctrl, a rectangle or a fill.
class HeightTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(sandtable::HeightTool)

public:
    using Tool::Tool;

    void press(const Stroke& stroke) override
    {
        m_shape = shapeFor(stroke.modifiers);
        m_gesture = newGesture();
        m_last = stroke.at;
        m_changed.clear();
        if (m_shape != Shape::Rectangle)
            change(tilesFor(stroke, m_shape));
    }

    void drag(const Stroke& stroke) override
    {
        if (m_shape == Shape::Brush)
            change(strokeTiles(std::exchange(m_last, stroke.at), stroke.at, lattice()));
    }

    void release(const Stroke& stroke) override
    {
        if (m_shape == Shape::Rectangle)
            change(tilesFor(stroke, m_shape));
    }

    Preview preview(const Stroke& stroke) const override
    {
        if (stroke.from && m_shape != Shape::Rectangle)
            return {.frame = Region{stroke.at, stroke.at}};
        const Shape shape = stroke.from ? m_shape : shapeFor(stroke.modifiers);
        return {.walls = shape != Shape::Brush ? tilesFor(stroke, shape) : std::vector<Tile>(),
                .frame = spanned(stroke),
                .figure = QString::number(levelAfter(stroke.at))};
    }

private:
    enum class Shape : std::uint8_t { Brush, Rectangle, Fill };

    static Shape shapeFor(Qt::KeyboardModifiers modifiers)
    {
        if (modifiers.testFlag(Qt::ShiftModifier))
            return Shape::Rectangle;
        return modifiers.testFlag(Qt::ControlModifier) ? Shape::Fill : Shape::Brush;
    }

    std::vector<Tile> tilesFor(const Stroke& stroke, Shape shape) const
    {
        if (shape == Shape::Fill)
            return connectedTiles(encounter().map, stroke.at, lattice());
        return shape == Shape::Rectangle ? filledTiles(spanned(stroke)) : std::vector{stroke.at};
    }

    int rise() const { return editor().heightMode() == HeightMode::Raise ? 1 : -1; }

    int levelAfter(Tile tile) const
    {
        return editor().heightMode() == HeightMode::Level
            ? editor().level()
            : std::clamp(encounter().map.levelAt(tile) + rise(), 0, highestLevel);
    }

    // However often a stroke crosses a tile, it changes it once.
    void change(std::vector<Tile> tiles)
    {
        std::erase_if(tiles, [this](Tile tile) { return !m_changed.insert(tile).second; });
        const auto apply = [&](Encounter& edited) {
            if (editor().heightMode() == HeightMode::Level)
                setLevels(edited.map, tiles, editor().level());
            else
                raiseTiles(edited.map, tiles, rise());
        };
        document().edit(tr("Change Heights"), apply, m_gesture);
    }

    Shape m_shape = Shape::Brush;
    Gesture m_gesture = Gesture{};
    Tile m_last;
    std::set<Tile> m_changed;
};

class EdgeTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(sandtable::EdgeTool)

public:
    using Tool::Tool;

    bool followsPoint() const override { return true; }

    void release(const Stroke& stroke) override
    {
        document().edit(editor().edgeKind() ? tr("Draw Edges") : tr("Erase Edges"),
                        [&](Encounter& edited) { setEdges(edited, edgesFor(stroke), editor().edgeKind()); });
    }

    Preview preview(const Stroke& stroke) const override
    {
        const std::vector<Edge> drawable = drawableEdges(encounter(), edgesFor(stroke), editor().edgeKind());
        return {.edges = drawable.empty() ? edgesFor(stroke) : drawable, .isRefused = drawable.empty()};
    }

private:
    std::vector<Edge> edgesFor(const Stroke& stroke) const
    {
        if (stroke.modifiers.testFlag(Qt::ShiftModifier))
            return edgesRound(lattice(), spanned(stroke));
        return edgesAlong(lattice(), stroke.from ? stroke.fromPoint : stroke.point, stroke.point);
    }
};

} // namespace

std::unique_ptr<Tool> makeReliefTool(ToolKind kind, Workspace& workspace)
{
    if (kind == ToolKind::Height)
        return std::make_unique<HeightTool>(workspace);
    return kind == ToolKind::Edge ? std::make_unique<EdgeTool>(workspace) : nullptr;
}

} // namespace sandtable
