#pragma once

#include "widgets/models/workspace.h"

#include <QTableView>

namespace sandtable {

/// Every event of the battle, with those still to come dimmed. Clicking a line seeks to it.
class LogView : public QTableView {
    Q_OBJECT

public:
    explicit LogView(Workspace& workspace);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Model;

    void follow();
    void seekTo(const QModelIndex& index);

    Workspace& m_workspace;
    Model* m_model;
    bool m_isSeeking = false;
};

} // namespace sandtable
