#pragma once

#include "widgets/common/controls.h"
#include "widgets/common/note_list.h"
#include "widgets/models/workspace.h"

namespace sandtable {

/// The AI's reasons for what comes next, and the answer to "why not that one?".
class DecisionPanel : public QWidget {
    Q_OBJECT

public:
    explicit DecisionPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    /// None while they are on their way, or rest on cards that the viewer may not see.
    std::span<const Option> shownOptions(const Playback::Reasons& reasons) const;
    bool hidesOptions(const Playback::Reasons& reasons) const;
    std::vector<Note> turnNotes(const Playback::Reasons& reasons) const;
    QString headlineText() const;
    std::vector<Note> reasonNotes(const Playback::Reasons& reasons) const;
    Note stateNote(const Battle& battle, UnitId unit) const;
    std::vector<Note> realTimeNotes(const Battle& battle) const;
    std::optional<Note> answerNote(const Playback::Reasons& reasons) const;

    Workspace& m_workspace;
    QLabel* m_headline = makeWrappingLabel({}, "headline", "decisionHeadline");
    NoteList* m_list = new NoteList("decisionList", tr("The AI's reasons"));
    QLabel* m_hint = makeWrappingLabel(tr("Click a tile or a unit: why not that one?"), "muted");
};

} // namespace sandtable
