#pragma once

#include "widgets/common/controls.h"
#include "widgets/common/note_list.h"
#include "widgets/models/workspace.h"

namespace sandtable {

/// Where it turned: the curve of the party's chances, its largest swings, and a person's costliest choices.
class HindsightPanel : public QWidget {
    Q_OBJECT

public:
    explicit HindsightPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void showProgress();
    QString headlineText() const;
    void listMoments();
    void addMoment(std::vector<Note>& notes, Note note, std::optional<std::size_t> step = {});
    void addMissteps(const Review& review, std::vector<Note>& notes);
    void addSwings(const Review& review, std::vector<Note>& notes);

    Workspace& m_workspace;
    QLabel* m_headline = makeWrappingLabel({}, "headline", "hindsightHeadline");
    QProgressBar* m_progress = makeProgressBar(tr("Progress of the review"));
    QToolButton* m_start = nullptr;
    NoteList* m_list = new NoteList("turningPoints", tr("Where it turned"));
    /// For each row, where a click goes.
    std::vector<std::optional<std::size_t>> m_steps;
};

} // namespace sandtable
