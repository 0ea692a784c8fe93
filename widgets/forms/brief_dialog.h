#pragma once

#include "widgets/models/workspace.h"

#include <QDialog>

class QBoxLayout;
class QLabel;

namespace sandtable {

/// Each line of the encounter's brief, as a sentence. A line that cannot be read is left out.
QStringList sentencesOfBrief(const Encounter& encounter);
/// A tick, a cross or, while it is not known, nothing.
QIcon markOf(const Ruling& ruling);

/// Edits the expected ranges and the brief as one list, and as one undo step. Each line shows how it stands now.
class BriefDialog : public QDialog {
    Q_OBJECT

public:
    BriefDialog(Workspace& workspace, QWidget* parent);

    void accept() override;

private:
    class Line;

    Line* addLine(const Criterion& criterion);
    void refresh();

    Workspace& m_workspace;
    bool m_isRealTime;
    std::vector<Line*> m_lines;
    QBoxLayout* m_column;
    QLabel* m_fault;
    QPushButton* m_add;
    QPushButton* m_accept = nullptr;
};

} // namespace sandtable
