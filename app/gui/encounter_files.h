#pragma once

#include "widgets/models/document/autosave.h"
#include "widgets/models/document/document_file.h"
#include "widgets/models/project/open_documents.h"
#include "widgets/models/workspace.h"

#include <QMenu>

namespace sandtable {

/// Saves one encounter and its battles, and asks whatever keeps their work from being lost. It is never shown itself:
/// its entries go in the File menu.
class EncounterFiles : public QMenu {
    Q_OBJECT

public:
    EncounterFiles(Workspace& workspace, OpenDocuments& documents, QWidget& tab);

    /// These give false if nothing was saved.
    bool save();
    bool saveTo(const QString& path);
    /// False if the user would rather go on.
    bool confirmLosingBranches();
    Autosave& autosave() { return m_autosave; }
    QAction* saveReplayAction() const { return m_saveReplay; }

signals:
    /// The user wants a saved fight that is not this encounter's last.
    void fightWanted();

private:
    QString choosePathToSave(const QString& title, const QString& suggestedName);
    bool saveAs();
    QString choosePathFor(FilePart part);
    void announceSave(const QStringList& written);
    bool saveReplay();
    void saveFight();
    void loadSavedFight();
    /// Returns the path; empty if nothing was saved.
    QString saveRecording(const QString& title, const QString& suffix, const std::string& text);
    void resolveConflict(FilePart part);

    Workspace& m_workspace;
    OpenDocuments& m_documents;
    QWidget& m_tab;
    DocumentFile m_file;
    Autosave m_autosave;
    QAction* m_saveReplay = nullptr;
    /// The fight saved last.
    QString m_savedFight;
    bool m_isAskingAboutFiles = false;
};

} // namespace sandtable
