#pragma once

#include "widgets/common/controls.h"
#include "widgets/common/passage_view.h"
#include "widgets/models/workspace.h"

#include <QFrame>

namespace sandtable {

/// The conversation at the cursor: who speaks, what they said, and the choices. It floats over the board, clear of
/// those who are talking.
class DialoguePanel : public QFrame {
    Q_OBJECT

public:
    DialoguePanel(Workspace& workspace, QWidget& board);

    const PassageView& passage() const { return *m_passage; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// From the last answer, or the start of the conversation, to the cursor. Empty when there is nothing to show.
    std::span<const Event> eventsToShow() const;
    void refresh();
    void place();

    Workspace& m_workspace;
    QLabel* m_portrait = makeLabel();
    QLabel* m_name = makeLabel({}, "speaker", "dialogueSpeaker");
    QLabel* m_keys = makeLabel({}, "muted");
    PassageView* m_passage;
    bool m_isOnTheLeft = false;
};

} // namespace sandtable
