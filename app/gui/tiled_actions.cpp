#include "app/gui/tiled_actions.h"

#include "app/gui/questions.h"
#include "core/exchange/maps/map_file.h"
#include "core/files/encounters/file_links.h"
#include "core/model/board.h"
#include "core/model/owner.h"
#include "widgets/battle/view/battle_view.h"
#include "widgets/board/still_board.h"
#include "widgets/common/controls.h"
#include "widgets/exchange/tiled/import_dialog.h"
#include "widgets/exchange/tiled/start_tiles_dialog.h"
#include "widgets/models/document/document_file.h"
#include "widgets/models/project/new_files.h"

#include <QFileDialog>
#include <QMenu>
#include <QPainter>
#include <QSettings>

namespace sandtable {
namespace {

constexpr auto folderSetting = "tiled/folder";

QImage tilesetPicture(const Encounter& encounter, const TerrainItem& art)
{
    const Legend legend = legendOf(encounter);
    // The plain tiles are the right shape, so the art is drawn only where they are.
    QImage picture = QImage::fromData(QByteArray::fromStdString(plainTilesetPicture(legend, latticeOf(encounter))));
    QPainter painter(&picture);
    painter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
    QRect tile(0, 0, picture.width() / static_cast<int>(legend.all().size()), picture.height());
    for (const Terrain& terrain : legend.all()) {
        // A hex shows the middle of the square art, at twice its size.
        QRect square(0, 0, std::max(tile.width(), tile.height()), std::max(tile.width(), tile.height()));
        square.moveCenter(tile.center());
        painter.setClipRect(tile);
        drawSprite(painter, square, art.sampleOf(floorGlyph));
        drawSprite(painter, square, art.sampleOf(terrain.glyph));
        tile.translate(tile.width(), 0);
    }
    painter.end();
    return picture;
}

} // namespace

QString chooseTiledMap(QWidget& parent)
{
    return QFileDialog::getOpenFileName(
        &parent, tr("Import a Map"), QSettings().value(folderSetting).toString(),
        tr("Tiled, LDtk and Universal VTT maps (*.tmx *.tmj *.json *.ldtk *.dd2vtt *.df2vtt *.uvtt)") + ";;"
            + tr("All files (*)"));
}

std::optional<Encounter> importAsAsked(QWidget& parent, const QString& path, const Encounter& rules,
                                       const QString& rulesPath)
{
    Result<tiled::Map> map = loadMap(path.toStdString());
    if (!map) {
        report(parent, tr("The map could not be imported."), {map.error()});
        return std::nullopt;
    }
    QSettings().setValue(folderSetting, QFileInfo(path).absolutePath());
    Encounter offered = tiled::rulesOf(rules);
    if (!rulesPath.isEmpty())
        moveLinks(offered, rulesPath.toStdString(), {});
    ImportDialog dialog(planImport(std::move(*map), path, std::move(offered), !rulesPath.isEmpty()), &parent);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.encounter()) : std::nullopt;
}

std::optional<Encounter> importAsGuessed(const QString& path, Diagnostics& diagnostics)
{
    const Result<tiled::Imported> imported = loadMap(path.toStdString()).and_then([&](tiled::Map map) {
        return carryOut(planImport(std::move(map), path, {}, false), false);
    });
    if (imported)
        return imported->encounter;
    diagnostics.push_back(imported.error());
    attributeTo(diagnostics, path.toStdString());
    return std::nullopt;
}

void fillStartTiles(QWidget& parent, Document& document)
{
    StartTilesDialog dialog(document.encounter(), document.folder(), &parent);
    if (dialog.exec() == QDialog::Accepted)
        document.edit(tr("Fill the Start Tiles"), [&](Encounter& edited) { dialog.fill(edited); });
}

TiledActions::TiledActions(Workspace& workspace, QMenu& files, QWidget& tab)
    : QObject(&files)
    , m_workspace(workspace)
    , m_tab(tab)
    , m_linked(workspace.document)
{
    connect(&m_linked, &LinkedMap::noticed, &workspace, &Workspace::noticed);
    files.addMenu(makeLinkMenu(files));
    files.addAction(makeAction(
        this, {"exportTiled", tr("&Export as a Tiled Map…"), tr("Save the board, zones and units as a .tmx map")},
        [this] { exportMap(); }));
    files.addAction(makeAction(
        this, {"exportPicture", tr("Export the &Board as PNG…"), tr("Save the whole board as it is at this step")},
        [this] { exportPicture(); }));
    files.addSeparator();
}

QMenu* TiledActions::makeLinkMenu(QMenu& files)
{
    Document& document = m_workspace.document;
    auto* menu = new QMenu(tr("Lin&ked Map"), &files);
    const QList<QAction*> needLink{
        makeAction(this,
                   {"reloadTiled",
                    tr("&Reload"),
                    tr("Take the terrain and zones from the map again, and the units that have changed in it"),
                    {},
                    tr("Ctrl+Shift+R")},
                   [this] {
                       if (const Result<void> reloaded = m_linked.reload(m_tab); !reloaded)
                           report(m_tab, tr("The map could not be reloaded. Nothing has changed."), {reloaded.error()});
                   }),
        makeAction(this,
                   {"writeBackMap", tr("&Write Units Back…"),
                    tr("Put the units that were moved, added, removed or tuned here into the Tiled map")},
                   [this] {
                       if (const Result<void> written = m_linked.writeBack(m_tab); !written)
                           report(m_tab, tr("Nothing was written back."), {written.error()});
                   }),
        makeAction(this, {"remapTiled", tr("Change the &Mapping…"), tr("Choose again what layers and classes become")},
                   [this] { changeMapping(); }),
        makeAction(this, {"unlinkTiled", tr("&Unlink"), tr("Keep the terrain, and stop following the map and its art")},
                   [&document] {
                       document.edit(tr("Unlink the Map"), [](Encounter& edited) { tiled::setLink(edited, {}); });
                   })};
    QAction* fill = makeAction(
        this, {"fillStartTiles", tr("&Fill the Start Tiles…"), tr("Put a unit on each free tile of the start zones")},
        [this, &document] { fillStartTiles(m_tab, document); });
    menu->addActions(needLink);
    menu->addSeparator();
    menu->addAction(fill);
    connect(&document, &Document::checked, this, [this, &document, needLink, fill] {
        for (QAction* action : needLink)
            action->setEnabled(!m_linked.path().isEmpty());
        fill->setEnabled(!freeStartTiles(document.encounter()).empty());
    });
    return menu;
}

void TiledActions::changeMapping()
{
    Result<tiled::Map> map = m_linked.load();
    if (!map) {
        report(m_tab, tr("The map could not be read."), {map.error()});
        return;
    }
    Document& document = m_workspace.document;
    ImportDialog dialog(
        {std::move(*map), tiled::linkOf(document.encounter()), document.folder(), document.encounter(), false}, &m_tab);
    if (dialog.exec() == QDialog::Accepted)
        document.edit(tr("Change the Mapping"), [&](Encounter& edited) { edited = dialog.encounter(); });
}

QString TiledActions::choosePathToExport(const QString& title, const QString& filter, const QString& suffix)
{
    const Document& document = m_workspace.document;
    return askWhereToSave(&m_tab, title, document.folder().isEmpty() ? QDir::homePath() : document.folder(), filter,
                          suffix, fileStemFor(document.title()) + "-board." + suffix);
}

void TiledActions::exportMap()
{
    const QString path = choosePathToExport(tr("Export as a Tiled Map"), tr("Tiled maps (*.tmx)"), "tmx");
    if (path.isEmpty())
        return;
    const Document& document = m_workspace.document;
    StillBoard board;
    board.display(document.encounter(), document.folder());
    const Result<ExportedPictures> pictures =
        exportTiledMap(document.encounter(), document.path().toStdString(), path.toStdString(),
                       pngOf(tilesetPicture(document.encounter(), board.terrain())));
    if (pictures)
        emit m_workspace.noticed(
            tr("Saved %1, and its tiles as %2")
                .arg(QDir::toNativeSeparators(path), QFileInfo(toQt(pictures->terrain)).fileName()));
    else
        report(m_tab, tr("The map could not be exported."), {pictures.error()});
}

void TiledActions::exportPicture()
{
    m_workspace.playback.pause();
    const QString path = choosePathToExport(tr("Export the Board as PNG"), tr("PNG images (*.png)"), "png");
    if (path.isEmpty())
        return;
    // An encounter with errors has no battle, or only one from before the edit.
    const Document& document = m_workspace.document;
    QImage picture = document.scenario() ? wholePictureOf(*m_tab.findChild<BattleView*>()) : QImage();
    if (picture.isNull()) {
        StillBoard board;
        board.display(document.encounter(), document.folder(), m_workspace.keepsSecrets());
        picture = wholePictureOf(board);
    }
    if (const Result<void> saved = writeExport(document, path, pngOf(picture)))
        emit m_workspace.noticed(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    else
        report(m_tab, tr("The picture could not be saved."), {saved.error()});
}

} // namespace sandtable
