#pragma once

#include "core/lab/verify/verification.h"
#include "widgets/common/controls.h"
#include "widgets/models/support/background_job.h"
#include "widgets/models/support/file_watcher.h"
#include "widgets/models/workspace.h"

#include <QDialog>
#include <QTableWidget>

class QMenu;

namespace sandtable {

/// A game's log against the document's rules. It stays open beside the editor, and checks again when either changes.
class LogWindow : public QDialog {
    Q_OBJECT

public:
    LogWindow(Document& document, const QString& path, QWidget* parent);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void check();
    void display(const Result<Verification>& found, const Diagnostics& warnings);
    void addRow(const QString& line, const QString& subject, const QString& finding, const QString& working,
                bool isWrong);

    Document& m_document;
    QString m_path;
    QLabel* m_headline = makeWrappingLabel({}, "headline", "logHeadline");
    QLabel* m_caveats = makeWrappingLabel({}, "muted", "logCaveats");
    QTableWidget* m_table = new QTableWidget;
    FileWatcher m_watcher;
    BackgroundJob m_job;
};

void addLogAction(Workspace& workspace, QMenu& menu, QWidget& tab);

} // namespace sandtable
