#include "app/gui/tiled_actions.h"

#include "app/gui/file_menu.h"
#include "core/exchange/tiled/file.h"
#include "core/files/encounters/file_links.h"
#include "core/model/board.h"
#include "core/model/owner.h"
#include "widgets/battle/view/battle_view.h"
#include "widgets/board/still_board.h"
#include "widgets/common/controls.h"
#include "widgets/exchange/tiled/import_dialog.h"
#include "widgets/exchange/tiled/start_tiles_dialog.h"

#include <QFileDialog>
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

TiledActions::TiledActions(Workspace& workspace, FileMenu& files, QWidget& window)
    : QObject(&files)
    , m_workspace(workspace)
    , m_files(files)
    , m_window(window)
    , m_linked(workspace.document)
{
    connect(&m_linked, &LinkedMap::noticed, &workspace, &Workspace::noticed);
    files.addAction(makeAction(this,
                               {"importTiled",
                                tr("&Import a Tiled Map…"),
                                tr("Make an encounter of a .tmx or .tmj map"),
                                {},
                                tr("Ctrl+Shift+I")},
                               [this] { chooseAndImport(); }));
    files.addMenu(makeLinkMenu());
    files.addAction(makeAction(
        this, {"exportTiled", tr("&Export as a Tiled Map…"), tr("Save the board, zones and units as a .tmx map")},
        [this] { exportMap(); }));
    files.addAction(makeAction(
        this, {"exportPicture", tr("Export the &Board as PNG…"), tr("Save the whole board as it is at this step")},
        [this] { exportPicture(); }));
    files.addSeparator();
}

QMenu* TiledActions::makeLinkMenu()
{
    Document& document = m_workspace.document;
    auto* menu = new QMenu(tr("&Tiled Map"), &m_files);
    const QList<QAction*> needLink{
        makeAction(this,
                   {"reloadTiled",
                    tr("&Reload"),
                    tr("Take the terrain and zones from the map again, and keep the units"),
                    {},
                    tr("Ctrl+Shift+R")},
                   [this] {
                       if (const Result<void> reloaded = m_linked.reload(); !reloaded)
                           m_files.report(tr("The map could not be reloaded. Nothing has changed."),
                                          {reloaded.error()});
                   }),
        makeAction(this, {"remapTiled", tr("Change the &Mapping…"), tr("Choose again what layers and classes become")},
                   [this] { changeMapping(); }),
        makeAction(this, {"unlinkTiled", tr("&Unlink"), tr("Keep the terrain, and stop following the map and its art")},
                   [&document] {
                       document.edit(tr("Unlink the Tiled Map"), [](Encounter& edited) { tiled::setLink(edited, {}); });
                   })};
    QAction* fill = makeAction(
        this, {"fillStartTiles", tr("&Fill the Start Tiles…"), tr("Put a unit on each free tile of the start zones")},
        [this] { fillStartTiles(); });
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

void TiledActions::chooseAndImport()
{
    const QString path =
        QFileDialog::getOpenFileName(&m_window, tr("Import a Tiled Map"), QSettings().value(folderSetting).toString(),
                                     tr("Tiled maps (*.tmx *.tmj *.json)") + ";;" + tr("All files (*)"));
    if (!path.isEmpty())
        import(path);
}

void TiledActions::import(const QString& path)
{
    Result<tiled::Map> map = loadTiledMap(path.toStdString());
    if (!map) {
        m_files.report(tr("The map could not be imported."), {map.error()});
        return;
    }
    QSettings().setValue(folderSetting, QFileInfo(path).absolutePath());
    const Document& document = m_workspace.document;
    const bool hasFile = !document.path().isEmpty();
    Encounter rules = tiled::rulesOf(document.encounter());
    if (hasFile)
        moveLinks(rules, document.path().toStdString(), {});
    ImportDialog dialog(planImport(std::move(*map), path, std::move(rules), hasFile), &m_window);
    if (dialog.exec() != QDialog::Accepted || !m_files.confirmLeaving())
        return;
    open(dialog.encounter());
    if (hasUnfilledStart(document.encounter()))
        fillStartTiles();
}

Diagnostics TiledActions::importAsGuessed(const QString& path)
{
    const Result<tiled::Imported> imported = loadTiledMap(path.toStdString()).and_then([&](tiled::Map map) {
        return carryOut(planImport(std::move(map), path, {}, false), false);
    });
    if (imported)
        open(imported->encounter);
    Diagnostics errors = imported ? Diagnostics() : Diagnostics{imported.error()};
    attributeTo(errors, path.toStdString());
    return errors;
}

void TiledActions::open(Encounter encounter)
{
    m_workspace.document.reset(std::move(encounter), {});
    m_workspace.document.history().resetClean();
    if (const Encounter& opened = m_workspace.document.encounter(); opened.units.empty() && !hasUnfilledStart(opened))
        emit m_workspace.noticed(tr("The map has no units. Pick a unit type and click the map, for each side."));
}

void TiledActions::changeMapping()
{
    Result<tiled::Map> map = m_linked.load();
    if (!map) {
        m_files.report(tr("The map could not be read."), {map.error()});
        return;
    }
    Document& document = m_workspace.document;
    ImportDialog dialog(
        {std::move(*map), tiled::linkOf(document.encounter()), document.folder(), document.encounter(), false},
        &m_window);
    if (dialog.exec() == QDialog::Accepted)
        document.edit(tr("Change the Mapping"), [&](Encounter& edited) { edited = dialog.encounter(); });
}

void TiledActions::fillStartTiles()
{
    Document& document = m_workspace.document;
    StartTilesDialog dialog(document.encounter(), document.folder(), &m_window);
    if (dialog.exec() == QDialog::Accepted)
        document.edit(tr("Fill the Start Tiles"), [&](Encounter& edited) { dialog.fill(edited); });
}

QString TiledActions::choosePathToExport(const QString& title, const QString& filter, const QString& suffix)
{
    const Document& document = m_workspace.document;
    return askWhereToSave(&m_window, title, document.folder().isEmpty() ? QDir::homePath() : document.folder(), filter,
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
        m_files.report(tr("The map could not be exported."), {pictures.error()});
}

void TiledActions::exportPicture()
{
    m_workspace.playback.pause();
    const QString path = choosePathToExport(tr("Export the Board as PNG"), tr("PNG images (*.png)"), "png");
    if (path.isEmpty())
        return;
    // An encounter with errors has no battle, or only one from before the edit.
    const Document& document = m_workspace.document;
    QImage picture = document.scenario() ? wholePictureOf(*m_window.findChild<BattleView*>()) : QImage();
    if (picture.isNull()) {
        StillBoard board;
        board.display(document.encounter(), document.folder(), m_workspace.keepsSecrets());
        picture = wholePictureOf(board);
    }
    if (const Result<void> saved = writeExport(document, path, pngOf(picture)))
        emit m_workspace.noticed(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    else
        m_files.report(tr("The picture could not be saved."), {saved.error()});
}

} // namespace sandtable
