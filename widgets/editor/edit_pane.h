#pragma once

#include "widgets/document/workspace.h"

#include <QSplitter>

namespace sandtable {

class NoteList;

/// The map, and the selected unit's fields below it.
class EditPane : public QSplitter {
    Q_OBJECT

public:
    explicit EditPane(Workspace& workspace);

private:
    void refresh();

    Workspace& m_workspace;
    NoteList* m_fields;
};

} // namespace sandtable
