#pragma once

#include "widgets/models/document/autosave.h"
#include "widgets/models/document/document_file.h"
#include "widgets/models/workspace.h"

#include <QMenu>

class QToolBar;

namespace sandtable {

class TiledActions;

QString fileStemFor(const QString& title);

/// New, open and save, and every question that keeps work from being lost.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(Workspace& workspace, QWidget& window);

    void addTo(QToolBar& toolBar) const;

    /// Opens an encounter or a replay without asking anything. If it returns errors, what was open stays open.
    Diagnostics load(const QString& path);
    /// Asks about unsaved changes, loads, and reports any errors.
    void open(const QString& path);
    void loadFirstSample();
    /// Shows the errors, if there are any.
    void report(const QString& what, const Diagnostics& diagnostics);

    /// Before another encounter takes this one's place. False if the user would rather go on editing.
    bool confirmLeaving();
    /// Offers to save any changes. False if the user would rather go on editing.
    bool confirmClose();
    /// Offers the work that a crash left unsaved.
    void offerRecovery();
    const Autosave& autosave() const { return m_autosave; }

private:
    QMenu* makeSamplesMenu();
    QMenu* makeRecentMenu();
    bool confirmLosingEdits();
    bool confirmLosingBranches();
    void createNew();
    void chooseAndOpen(const QString& title, const QString& filter);
    QString choosePathToSave(const QString& title, const QString& suggestedName);
    bool save();
    bool saveAs();
    QString choosePathFor(FilePart part);
    bool saveTo(const QString& path);
    void announceSave(const QStringList& written);
    bool saveReplay();
    void saveFight();
    void loadSavedFight();
    /// Returns the path; empty if nothing was saved.
    QString saveRecording(const QString& title, const QString& suffix, const std::string& text);
    void resolveConflict(FilePart part);

    Workspace& m_workspace;
    QWidget& m_window;
    DocumentFile m_file;
    Autosave m_autosave;
    TiledActions* m_tiled = nullptr;
    QList<QAction*> m_toolActions;
    /// The fight saved last.
    QString m_savedFight;
    bool m_isAskingAboutFiles = false;
};

} // namespace sandtable
