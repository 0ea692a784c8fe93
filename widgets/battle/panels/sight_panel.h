#pragma once

#include "widgets/common/controls.h"
#include "widgets/common/note_list.h"
#include "widgets/models/workspace.h"

namespace sandtable {

/// What the selected unit sees, and exactly what blocks its line to each other unit or to the hovered tile.
class SightPanel : public QWidget {
    Q_OBJECT

public:
    explicit SightPanel(Workspace& workspace);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void describePointer();
    Note noteFor(const World& world, UnitId viewer, UnitId other) const;

    Workspace& m_workspace;
    QLabel* m_headline = makeWrappingLabel({}, "headline", "sightHeadline");
    NoteList* m_list = new NoteList("sightList", tr("Lines of sight"));
    QLabel* m_pointed = makeWrappingLabel({}, "muted", "sightPointed");
};

} // namespace sandtable
