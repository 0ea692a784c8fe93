#pragma once

#include "widgets/exchange/tiled/linked_map.h"
#include "widgets/models/workspace.h"

class QMenu;

namespace sandtable {

/// Empty if the user cancels.
QString chooseTiledMap(QWidget& parent);
/// Asks for the mapping, and offers the rules of an encounter that is at `rulesPath`, or has no file. Empty if the user
/// cancels, or has been told why the map cannot be read.
std::optional<Encounter> importAsAsked(QWidget& parent, const QString& path, const Encounter& rules,
                                       const QString& rulesPath);
/// Takes the guessed mapping without asking anything. Empty, with an error, if it cannot.
std::optional<Encounter> importAsGuessed(const QString& path, Diagnostics& diagnostics);
void fillStartTiles(QWidget& parent, Document& document);

/// An encounter's entries in the File menu for its linked map, and for the board as a picture.
class TiledActions : public QObject {
    Q_OBJECT

public:
    TiledActions(Workspace& workspace, QMenu& files, QWidget& tab);

private:
    QMenu* makeLinkMenu(QMenu& files);
    void changeMapping();
    QString choosePathToExport(const QString& title, const QString& filter, const QString& suffix);
    void exportMap();
    void exportPicture();

    Workspace& m_workspace;
    QWidget& m_tab;
    LinkedMap m_linked;
};

} // namespace sandtable
