#pragma once

#include "widgets/document/workspace.h"

#include <QMenu>

class QToolBar;

namespace sandtable {

/// Opening and saving: encounters, samples and replays.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(Workspace& workspace, QWidget& window);

    void addTo(QToolBar& toolBar) const;

    /// Opens an encounter or a replay. If it returns errors, what was open stays open.
    Diagnostics load(const QString& path);
    void loadFirstSample();
    /// Shows the errors, if there are any.
    void report(const QString& what, const Diagnostics& diagnostics);

private:
    QMenu* makeSamplesMenu();
    Diagnostics loadText(const std::string& text, const QString& path);
    void loadSample(const QString& resource);
    void chooseAndOpen(const QString& title, const QString& filter);
    void saveReplay();

    Workspace& m_workspace;
    QWidget& m_window;
    QList<QAction*> m_toolActions;
};

} // namespace sandtable
