#pragma once

#include "widgets/exchange/tiled/linked_map.h"
#include "widgets/models/workspace.h"

class QMenu;

namespace sandtable {

class FileMenu;

/// The File menu's entries for Tiled maps, and for the board as a picture.
class TiledActions : public QObject {
    Q_OBJECT

public:
    TiledActions(Workspace& workspace, FileMenu& files, QWidget& window);

    /// Asks for the mapping, then about unsaved changes, and offers to fill the start tiles.
    void import(const QString& path);
    /// Takes the guessed mapping without asking anything. If it returns errors, what was open stays open.
    Diagnostics importAsGuessed(const QString& path);

private:
    QMenu* makeLinkMenu();
    void chooseAndImport();
    void open(Encounter encounter);
    void changeMapping();
    void fillStartTiles();
    QString choosePathToExport(const QString& title, const QString& filter, const QString& suffix);
    void exportMap();
    void exportPicture();

    Workspace& m_workspace;
    FileMenu& m_files;
    QWidget& m_window;
    LinkedMap m_linked;
};

} // namespace sandtable
