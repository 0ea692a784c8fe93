#pragma once

#include "widgets/common/controls.h"
#include "widgets/common/note_list.h"
#include "widgets/models/workspace.h"

namespace sandtable {

/// How to beat it: the practised player's plan in words, and what it gains over tactician.
class PlanPanel : public QWidget {
    Q_OBJECT

public:
    explicit PlanPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void showPlan();
    void showFigures();

    Workspace& m_workspace;
    QLabel* m_headline = makeWrappingLabel({}, "headline", "planHeadline");
    QProgressBar* m_progress = makeProgressBar(tr("Progress of the practice"));
    QPushButton* m_watch = makePlainButton("watchPlan", tr("Watch a Win"), tr("Play a battle that this plan wins"));
    QPushButton* m_keep =
        makePlainButton("keepPlan", tr("Keep Plan"), tr("Write it into the encounter, for practice to start from"));
    QPushButton* m_forget =
        makePlainButton("forgetPlan", tr("Forget"), tr("Take the kept plan out, so that practice starts afresh"));
    NoteList* m_lines = new NoteList("planLines", tr("The plan"));
    NoteList* m_figures = new NoteList("planFigures", tr("The odds with and without the plan"));
};

} // namespace sandtable
