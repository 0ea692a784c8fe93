#include "core/editing/map_edits.h"
#include "widgets/editor/tool.h"

namespace sandtable {
namespace {

class TerrainTool : public Tool {
    Q_DECLARE_TR_FUNCTIONS(sandtable::TerrainTool)

public:
    using Tool::Tool;

    Preview preview(const Stroke& stroke) const override
    {
        Preview preview{.frame = Region{stroke.at, stroke.at}};
        (glyph() != floorGlyph ? preview.walls : preview.floors) =
            paintableTiles(encounter(), tilesFor(stroke), glyph());
        return preview;
    }

protected:
    virtual std::vector<Tile> tilesFor(const Stroke& stroke) const = 0;
    virtual char glyph() const { return editor().glyph(); }

    void lay(const QString& stepName, const Stroke& stroke) const
    {
        document().edit(stepName, [&](Encounter& edited) { paint(edited, tilesFor(stroke), glyph()); });
    }
};

class Brush : public TerrainTool {
public:
    using TerrainTool::TerrainTool;

    void press(const Stroke& stroke) override
    {
        m_gesture = newGesture();
        m_last = stroke.at;
        drag(stroke);
    }

    void drag(const Stroke& stroke) override
    {
        // A fast pointer skips tiles.
        const std::vector<Tile> tiles = strokeTiles(std::exchange(m_last, stroke.at), stroke.at, lattice());
        document().edit(stepName(), [&](Encounter& edited) { apply(edited, tiles); }, m_gesture);
    }

protected:
    std::vector<Tile> tilesFor(const Stroke& stroke) const override { return {stroke.at}; }
    virtual QString stepName() const { return tr("Paint"); }
    virtual void apply(Encounter& edited, const std::vector<Tile>& tiles) const { paint(edited, tiles, glyph()); }

private:
    Gesture m_gesture = Gesture{};
    Tile m_last;
};

class Eraser final : public Brush {
public:
    using Brush::Brush;

private:
    char glyph() const override { return floorGlyph; }
    QString stepName() const override { return tr("Erase"); }

    void apply(Encounter& edited, const std::vector<Tile>& tiles) const override { eraseAlong(edited, tiles); }
};

class LineTool final : public TerrainTool {
public:
    using TerrainTool::TerrainTool;
    void release(const Stroke& stroke) override { lay(tr("Draw a Line"), stroke); }

private:
    std::vector<Tile> tilesFor(const Stroke& stroke) const override
    {
        return strokeTiles(stroke.from.value_or(stroke.at), stroke.at, lattice());
    }
};

class Rectangle final : public TerrainTool {
public:
    using TerrainTool::TerrainTool;
    void release(const Stroke& stroke) override { lay(tr("Draw a Rectangle"), stroke); }

private:
    std::vector<Tile> tilesFor(const Stroke& stroke) const override
    {
        if (!stroke.from)
            return {stroke.at};
        const Region region = spanned(stroke);
        return stroke.modifiers.testFlag(Qt::ShiftModifier) ? borderTiles(region) : filledTiles(region);
    }
};

class Fill final : public TerrainTool {
public:
    using TerrainTool::TerrainTool;
    void press(const Stroke& stroke) override { lay(tr("Fill"), stroke); }

private:
    std::vector<Tile> tilesFor(const Stroke& stroke) const override
    {
        if (!encounter().map.contains(stroke.at) || encounter().map.glyphAt(stroke.at) == glyph())
            return {};
        return connectedTiles(encounter().map, stroke.at, lattice());
    }
};

} // namespace

std::unique_ptr<Tool> makeTerrainTool(ToolKind kind, Workspace& workspace)
{
    switch (kind) {
    case ToolKind::Brush:
        return std::make_unique<Brush>(workspace);
    case ToolKind::Eraser:
        return std::make_unique<Eraser>(workspace);
    case ToolKind::Line:
        return std::make_unique<LineTool>(workspace);
    case ToolKind::Rectangle:
        return std::make_unique<Rectangle>(workspace);
    case ToolKind::Fill:
        return std::make_unique<Fill>(workspace);
    default:
        return nullptr;
    }
}

} // namespace sandtable
