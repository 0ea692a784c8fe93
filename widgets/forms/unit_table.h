#pragma once

#include "widgets/models/workspace.h"

#include <QTableView>

namespace sandtable {

/// Every unit's fields in one table, to compare and to edit in place.
class UnitTable : public QTableView {
    Q_OBJECT

public:
    explicit UnitTable(Workspace& workspace);

    int columnOf(std::string_view key) const;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Model;
    class Delegate;

    void showSelection();
    void shareSelection();

    Workspace& m_workspace;
    Model* m_model;
    bool m_isSyncing = false;
};

} // namespace sandtable
