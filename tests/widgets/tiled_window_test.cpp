#include "core/editing/map_edits.h"
#include "core/exchange/maps/map_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/model/owner.h"
#include "tests/support/suites.h"
#include "tests/support/tiled_maps.h"
#include "tests/widgets/support/desk.h"
#include "widgets/board/still_board.h"

#include <QComboBox>
#include <QJsonDocument>
#include <QJsonObject>
#include <QListWidget>
#include <QPainter>
#include <QStatusBar>

namespace tiled_window_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

using Rows = std::vector<std::string>;

QString writeMap(const Desk& desk, const std::string& text)
{
    return desk.write("level.tmx", QByteArray::fromStdString(text));
}

// The first two tiles are clear. The third is green, with a red top right quarter.
void writeTiles(const Desk& desk)
{
    QImage sheet(48, 16, QImage::Format_ARGB32);
    sheet.fill(Qt::transparent);
    QPainter painter(&sheet);
    painter.fillRect(32, 0, 16, 16, Qt::green);
    painter.fillRect(40, 0, 8, 8, Qt::red);
    painter.end();
    sheet.save(desk.profile->path("tiles.png"));
}

void import(Desk& desk, const QString& path, std::vector<Dialogs::Answer> answers)
{
    answers.insert(answers.begin(), Dialogs::file(path));
    const Dialogs dialogs(std::move(answers));
    desk.choose("importTiled");
    QVERIFY(dialogs.allAnswered());
    desk.settle();
}

void importAndFill(Desk& desk)
{
    import(desk, writeMap(desk, level()), {Dialogs::button("Import"), Dialogs::button("Place Units")});
}

QComboBox& choiceIn(const QWidget& dialog, const QString& name)
{
    for (QComboBox* box : dialog.findChildren<QComboBox*>())
        if (box->accessibleName() == name)
            return *box;
    qFatal("The dialog has no choice \"%s\"", qPrintable(name));
}

// In the middle of a quarter of the tile: 0 is left or top, and 1 right or bottom.
QColor colorAt(const BoardView& board, Tile tile, QPoint quarter)
{
    const QImage picture = wholePictureOf(board);
    const int side = picture.width() / board.terrain().map().width();
    return picture.pixelColor(QPoint(tile.x, tile.y) * side + quarter * (side / 2) + QPoint(side / 4, side / 4));
}

} // namespace

class TiledWindowTest : public QObject {
    Q_OBJECT

private slots:
    void mapGoesFromImportToAPlayedBattle()
    {
        Desk desk;
        QString summary;
        QString ignored;
        import(desk, writeMap(desk, level()),
               {[&](QWidget& dialog) {
                    summary = dialog.findChild<QLabel*>("importSummary")->text();
                    for (const auto* item :
                         dialog.findChild<QListWidget*>("importIgnored")->findItems({}, Qt::MatchContains))
                        ignored += item->text();
                    Dialogs::button("Import")(dialog);
                },
                Dialogs::button("Place Units")});
        QVERIFY2(summary.contains("foes: 2") && summary.contains("start tiles: 2"), qPrintable(summary));
        QVERIFY2(ignored.contains("chest") && ignored.contains("tiles.png"), qPrintable(ignored));
        QCOMPARE(desk.encounter().map.rows, (Rows{".#..", "....", "..#."}));
        QCOMPARE(desk.spec("goblin-7").weapon.name, "Knife");
        QCOMPARE(desk.spec("knight").at, (Tile{0, 2}));
        QTRY_VERIFY(desk.workspace.playback.timeline() != nullptr);
        QVERIFY(desk.workspace.playback.timeline()->lastStep() > 0);

        desk.workspace.document.history().undo();
        QCOMPARE(desk.encounter().units.size(), 2U);
        QVERIFY(desk.workspace.document.isModified());
    }

    void correctedGuessIsRememberedForTheNextMap()
    {
        Desk desk;
        import(desk, writeMap(desk, level()), {[](QWidget& dialog) {
                   choiceIn(dialog, "Object class chest").setCurrentText("Terrain: exit");
                   choiceIn(dialog, "Object class placement").setCurrentText("Ignored");
                   Dialogs::button("Import")(dialog);
               }});
        QCOMPARE(desk.encounter().map.rows.front(), ".#>.");
        const QString next = desk.write("next.tmx", QByteArray::fromStdString(level("1,1,1,1,1,1,1,1,1,1,1,1")));
        import(desk, next, {Dialogs::button("Import")});
        QCOMPARE(desk.encounter().map.rows.front(), "..>.");
    }

    void mappingIsChangedInOneStepThatKeepsTheUnits()
    {
        Desk desk;
        importAndFill(desk);
        const Encounter before = desk.encounter();
        const Dialogs dialogs({[](QWidget& dialog) {
            choiceIn(dialog, "Layer obstacles").setCurrentText("mud");
            choiceIn(dialog, "Object class placement").setCurrentText("Ignored");
            Dialogs::button("Apply")(dialog);
        }});
        desk.choose("remapTiled");
        QCOMPARE(desk.encounter().map.rows, (Rows{".m..", "....", "..m."}));
        QVERIFY(entriesIn(desk.encounter(), Catalog::Zones).empty());
        QVERIFY(desk.encounter().units == before.units);
        desk.workspace.document.history().undo();
        QVERIFY(desk.encounter() == before);
    }

    void badMapChangesNothing()
    {
        Desk desk;
        const std::string before = writeEncounter(desk.encounter());
        const Dialogs dialogs({Dialogs::file(writeMap(desk, level().substr(0, 300))), Dialogs::button("OK")});
        desk.choose("importTiled");
        QVERIFY2(dialogs.said().contains("ends too soon"), qPrintable(dialogs.said()));
        QCOMPARE(writeEncounter(desk.encounter()), before);
    }

    void changedMapIsReloadedAsOneStepAndFlagsUnitsOnWalls()
    {
        Desk desk;
        importAndFill(desk);
        const Encounter before = desk.encounter();
        writeMap(desk, level("1,1,1,3,1,1,1,1,1,1,1,1 "));
        QTRY_COMPARE(desk.encounter().map.rows, (Rows{"...#", "....", "...."}));
        QVERIFY(desk.encounter().units == before.units);
        QVERIFY(desk.window.statusBar()->currentMessage().contains("cultist"));
        QTRY_VERIFY(desk.notes("problems").contains("which is a wall"));
        desk.workspace.document.history().undo();
        QVERIFY(desk.encounter() == before);
    }

    void paintedTerrainIsReplacedOnlyOnRequest()
    {
        Desk desk;
        importAndFill(desk);
        desk.workspace.document.edit("Paint", [](Encounter& edited) { paint(edited, {{2, 1}}, wallGlyph); });
        writeMap(desk, level("1,1,1,1,1,1,1,1,1,1,1,1 "));
        QTRY_VERIFY(desk.window.statusBar()->currentMessage().contains("differ from level.tmx"));
        QCOMPARE(desk.encounter().map.rows, (Rows{".#..", "..#.", "..#."}));
        desk.choose("reloadTiled");
        QCOMPARE(desk.encounter().map.rows, (Rows{"....", "....", "...."}));
    }

    void linkSurvivesASaveAndAResize()
    {
        Desk desk;
        importAndFill(desk);
        const Dialogs dialogs({Dialogs::file(desk.profile->path("saved.json"))});
        desk.choose("saveAs");
        QVERIFY(contentsOf(desk.profile->path("saved.json")).contains("\"file\": \"level.tmx\""));
        desk.workspace.document.edit("Resize", [](Encounter& edited) { resize(edited, 6, 3, {2, 0}); });
        QCOMPARE(desk.spec("cultist").at, (Tile{5, 0}));
        desk.choose("reloadTiled");
        QCOMPARE(desk.spec("cultist").at, (Tile{3, 0}));
    }

    void ownArtIsDrawnWithItsFlipsWhereTheTerrainAgrees()
    {
        Desk desk;
        writeTiles(desk);
        const std::string flips = "3,2147483651,1073741827,536870915,3,3,3,3,3,3,3,3";
        QVERIFY(desk.window.opener().load(writeMap(desk, tmx(csvLayer("ground", flips)))).empty());
        QCOMPARE(colorAt(desk.map(), {0, 0}, {0, 0}), QColor(Qt::green));
        QCOMPARE(colorAt(desk.map(), {0, 0}, {1, 0}), QColor(Qt::red));
        QCOMPARE(colorAt(desk.map(), {1, 0}, {0, 0}), QColor(Qt::red));
        QCOMPARE(colorAt(desk.map(), {2, 0}, {1, 1}), QColor(Qt::red));
        QCOMPARE(colorAt(desk.map(), {3, 0}, {0, 1}), QColor(Qt::red));

        desk.workspace.document.edit("Paint", [](Encounter& edited) { paint(edited, {{0, 0}}, wallGlyph); });
        QVERIFY(colorAt(desk.map(), {0, 0}, {0, 0}) != QColor(Qt::green));
        QCOMPARE(colorAt(desk.map(), {0, 2}, {0, 0}), QColor(Qt::green));
        desk.choose("unlinkTiled");
        QVERIFY(colorAt(desk.map(), {0, 2}, {0, 0}) != QColor(Qt::green));
    }

    void hexMapIsMappedTileByTileAndDrawnWithItsTurns()
    {
        Desk desk;
        QImage sheet(128, 32, QImage::Format_ARGB32);
        sheet.fill(Qt::green);
        QPainter(&sheet).fillRect(80, 0, 16, 32, Qt::red);
        sheet.save(desk.profile->path("tiles.png"));
        // The second is turned by 60 and by 120 degrees.
        const std::string map = hexTmx("y", "even", csvLayer("ground", "3,805306371,0,4,0,0,0,0,0,0,0,0"));
        const QString sized =
            QString::fromStdString(map).replace(R"(="16" tileheight="16")", R"(="32" tileheight="32")");
        import(desk, writeMap(desk, sized.toStdString()), {[](QWidget& dialog) {
                   choiceIn(dialog, "Tile t#3").setCurrentText("wall");
                   QVERIFY(dialog.findChild<QLabel*>("importSummary")->text().contains("3 hexes"));
                   Dialogs::button("Import")(dialog);
               }});
        QCOMPARE(desk.encounter().map.rows.front(), "...#");
        QVERIFY(resolve(desk.encounter()).rules.board.solidDiagonals);
        const QImage picture = wholePictureOf(desk.map());
        const BoardGeometry geometry = desk.map().boardGeometry();
        const QRectF bounds = geometry.boundsOf(desk.encounter().map);
        const auto colorBeside = [&](Tile tile, int across) {
            const QPointF point = geometry.centreOf(tile) + QPointF(across, 0) - bounds.topLeft();
            return picture.pixelColor((point * picture.width() / bounds.width()).toPoint());
        };
        QCOMPARE(colorBeside({0, 0}, -4), QColor(Qt::green));
        QCOMPARE(colorBeside({0, 0}, 4), QColor(Qt::red));
        QCOMPARE(colorBeside({1, 0}, -4), QColor(Qt::red));
        QCOMPARE(colorBeside({1, 0}, 4), QColor(Qt::green));
    }

    void reliefPaintedHereDoesNotStopAReloadAndOutlastsIt()
    {
        Desk desk;
        importAndFill(desk);
        desk.workspace.document.edit("Raise", [](Encounter& edited) {
            edited.map.setLevel({2, 1}, 3);
            edited.map.edges[{{1, 1}, {2, 1}}] = EdgeKind::Door;
        });
        writeMap(desk, level("1,1,1,1,1,1,1,1,1,1,1,1 "));
        QTRY_COMPARE(desk.encounter().map.rows, (Rows{"....", "....", "...."}));
        QCOMPARE(desk.encounter().map.levelAt({2, 1}), 3);
        QCOMPARE(desk.encounter().map.edges.size(), 1U);
    }

    void terrainThatAnEffectChangesIsDrawnOverOwnArt()
    {
        Desk desk;
        writeTiles(desk);
        QVERIFY(desk.window.opener().load(writeMap(desk, tmx(csvLayer("ground", "3,3,3,3,3,3,3,3,3,3,3,3")))).empty());
        QVariantMap file = QJsonDocument::fromJson(QByteArray::fromStdString(writeEncounter(desk.encounter())))
                               .object()
                               .toVariantMap();
        const QByteArray cast = R"({"version": 2,
            "abilities": {"raise": {"effect": "status", "effects": [{"do": "terrain", "terrain": "wall"}]}},
            "units": [{"id": "ada", "side": "party", "at": [0, 0], "abilities": ["raise"]},
                      {"id": "orc", "side": "foes", "at": [3, 2], "ai": "idle", "stats": {"speed": 4}}]})";
        file.insert(QJsonDocument::fromJson(cast).object().toVariantMap());
        desk.open(QJsonDocument::fromVariant(file).toJson());
        desk.choose("playByHand");
        desk.awaitMyTurn();
        const QColor before = colorAt(desk.board(), {1, 0}, {0, 0});
        QVERIFY(before.green() > 2 * before.red());
        desk.key(Qt::Key_1);
        click(desk.board(), {1, 0});
        hover(desk.board(), {0, 2});
        QTRY_VERIFY(!desk.board().animator().isRunning() && desk.board().animator().numbers().showing().isEmpty());
        const QColor after = colorAt(desk.board(), {1, 0}, {0, 0});
        QVERIFY(after.green() < 2 * after.red());
    }

    void exportsAreAMapWithItsTilesAndAPictureOfTheBoard()
    {
        Desk desk;
        writeTiles(desk);
        importAndFill(desk);
        const Dialogs dialogs(
            {Dialogs::file(desk.profile->path("out.tmx")), Dialogs::file(desk.profile->path("out.png"))});
        desk.choose("exportTiled");
        desk.choose("exportPicture");
        const tiled::Map map = loadMap(desk.profile->path("out.tmx").toStdString()).value();
        QCOMPARE(map.layers.back().objects.size(), 4U);
        QCOMPARE(QImage(desk.profile->path(QString::fromStdString(map.tilesets.at(0).picture.file))).size(),
                 QSize(64, 16));
        QCOMPARE(QImage(desk.profile->path("out.png")).size(), QSize(256, 192));
    }
};

} // namespace tiled_window_test

SANDTABLE_SUITE(tiled_window_test, TiledWindowTest)
#include "tiled_window_test.moc"
