#pragma once

#include "widgets/board/board_view.h"
#include "widgets/board/marks_item.h"
#include "widgets/board/shields_item.h"
#include "widgets/board/unit_overlays.h"
#include "widgets/editor/tool.h"

#include <map>

namespace sandtable {

/// The encounter's map with its units where they start. It hands the pointer to the tool in use.
class MapView : public BoardView {
    Q_OBJECT

public:
    explicit MapView(Workspace& workspace);

    const UnitOverlays& overlays() const { return m_overlays; }
    const TileSetItem& threat() const { return *m_threat; }
    const TileSetItem& previewedWalls() const { return *m_previewWalls; }
    const Preview& preview() const { return m_preview; }
    const ShieldsItem& shields() const { return *m_shields; }

protected:
    void pressAt(Tile tile, QMouseEvent& event) override;
    void releaseAt(Tile tile, QMouseEvent& event) override;
    void pointAt(std::optional<Tile> tile) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    Tool& tool();
    void follow(Document::Change change);
    void drawUnits();
    void drawRoutes();
    void drawOverlays();
    void findThreat();
    void findCover();
    void drawShields();
    void drawPreview();
    void drawGhosts();
    Point pointer() const;
    void setModifiers(Qt::KeyboardModifiers modifiers);
    void cancel();
    void nudge(Tile offset);

    Workspace& m_workspace;
    std::map<ToolKind, std::unique_ptr<Tool>> m_tools;
    ToolKind m_strokeTool = ToolKind::Select;
    /// Empty while the pointer is elsewhere.
    std::optional<Stroke> m_stroke;
    Qt::KeyboardModifiers m_modifiers;
    /// The last right-click let go of a stroke, and so asks for no menu.
    bool m_hasCancelled = false;
    Preview m_preview;
    /// Empty unless the board has cover, and between an edit and its check.
    std::optional<Grid> m_coverGrid;
    /// As the last valid scenario had it, so that the marks do not blink at each edit.
    bool m_formulasReadFacing = false;
    UnitOverlays m_overlays;
    TileSetItem* m_threat;
    TileSetItem* m_previewWalls;
    TileSetItem* m_previewFloors;
    MarksItem* m_frames;
    MarksItem* m_routes;
    ShieldsItem* m_shields;
    std::vector<UnitItem*> m_ghosts;
    BackgroundJob m_threatJob;
};

} // namespace sandtable
