#pragma once

#include "widgets/board/board_view.h"
#include "widgets/document/workspace.h"

namespace sandtable {

/// The encounter's map with its units where they start.
class MapView : public BoardView {
    Q_OBJECT

public:
    explicit MapView(Workspace& workspace);

protected:
    void pressAt(Tile tile, QMouseEvent& event) override;
    void pointAt(std::optional<Tile> tile) override;

private:
    void refresh();

    Workspace& m_workspace;
};

} // namespace sandtable
