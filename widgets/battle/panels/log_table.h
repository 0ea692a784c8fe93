#pragma once

#include "widgets/battle/panels/log_model.h"

#include <QTableView>

namespace sandtable {

/// The lines of the log, with those still to come dimmed. It follows the cursor, and clicking a line seeks to it.
class LogTable : public QTableView {
    Q_OBJECT

public:
    explicit LogTable(Workspace& workspace);

    const LogModel& lines() const { return *m_model; }
    void setFilter(LogFilter filter);
    /// To the nearest line of a later step, or of an earlier one, going round at the ends.
    void seekToNextLine(bool isForward);
    void seekTo(int row);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void follow();

    Workspace& m_workspace;
    LogModel* m_model;
    bool m_isSeeking = false;
};

} // namespace sandtable
