#pragma once

#include "widgets/common/note_list.h"
#include "widgets/models/workspace.h"

namespace sandtable {

/// The document's errors and warnings. Choosing one goes to its cause.
class ProblemsPanel : public NoteList {
    Q_OBJECT

public:
    explicit ProblemsPanel(Workspace& workspace);

private:
    void refresh();
    void goTo(std::size_t row);

    Workspace& m_workspace;
};

} // namespace sandtable
