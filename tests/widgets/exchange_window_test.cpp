#include "core/exchange/monsters/monster_import.h"
#include "core/model/owner.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"
#include "tests/support/tiled_maps.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/art/conversions.h"
#include "widgets/board/still_board.h"
#include "widgets/editor/type_list.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStatusBar>
#include <QTableWidget>

namespace exchange_window_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

QString dataFile(const std::string& name)
{
    return toQt(sourcePath("tests/exchange/data/" + name));
}

void chooseWith(const Desk& desk, const QString& action, std::vector<Dialogs::Answer> answers)
{
    const Dialogs dialogs(std::move(answers));
    desk.choose(action);
    QVERIFY2(dialogs.allAnswered(), qPrintable(action + ": " + dialogs.said()));
}

QByteArray levelWith(const char* from = "", const char* to = "")
{
    return QByteArray::fromStdString(level()).replace(from, to);
}

QString importLevel(Desk& desk)
{
    const QString path = desk.write("level.tmx", levelWith());
    chooseWith(desk, "importTiled", {Dialogs::file(path), Dialogs::button("Import"), Dialogs::button("Place Units")});
    desk.settle();
    return path;
}

void moveCultist(Desk& desk, Tile to)
{
    drag(desk.map(), desk.spec("cultist").at, to);
    QCOMPARE(desk.spec("cultist").at, to);
}

QString notice(const Desk& desk)
{
    return desk.window.statusBar()->currentMessage();
}

QString healthOfType(const Desk& desk, const std::string& type)
{
    return toQt(toText(desk.encounter().unitTypes.at(type).values.at("stats.health")));
}

} // namespace

class ExchangeWindowTest : public QObject {
    Q_OBJECT

private slots:
    void movedUnitIsWrittenBackOnlyAfterItsPreview()
    {
        Desk desk;
        const QString path = importLevel(desk);
        moveCultist(desk, {2, 1});
        QString lines;
        chooseWith(desk, "writeBackMap", {[&](QWidget& dialog) {
                       lines = dialog.findChild<QPlainTextEdit*>("syncLines")->toPlainText();
                       Dialogs::button("Cancel")(dialog);
                   }});
        QVERIFY2(lines.contains(R"(x="32" y="16")"), qPrintable(lines));
        QCOMPARE(contentsOf(path), levelWith());

        chooseWith(desk, "writeBackMap", {Dialogs::button("Write")});
        QCOMPARE(contentsOf(path), levelWith(R"(x="48" y="0")", R"(x="32" y="16")"));
        desk.choose("writeBackMap");
        QVERIFY2(notice(desk).contains("Nothing here differs"), qPrintable(notice(desk)));
    }

    void unitMovedInTheMapFollows()
    {
        Desk desk;
        importLevel(desk);
        desk.write("level.tmx", levelWith(R"(x="48" y="0")", R"(x="48" y="16")"));
        QTRY_COMPARE(desk.spec("cultist").at, (Tile{3, 1}));
        desk.workspace.document.history().undo();
        QCOMPARE(desk.spec("cultist").at, (Tile{3, 0}));
    }

    void conflictWaitsForAChoice()
    {
        Desk desk;
        importLevel(desk);
        moveCultist(desk, {2, 1});
        desk.write("level.tmx", levelWith(R"(x="48" y="0")", R"(x="48" y="16")"));
        QTRY_VERIFY(notice(desk).contains("Conflicts with your own changes: 1"));
        QCOMPARE(desk.spec("cultist").at, (Tile{2, 1}));
        bool couldAccept = true;
        chooseWith(desk, "reloadTiled", {[&](QWidget& dialog) {
                       couldAccept = dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->isEnabled();
                       dialog.findChild<QComboBox*>()->setCurrentText("Take the file's");
                       Dialogs::button("Reload")(dialog);
                   }});
        QVERIFY(!couldAccept);
        QCOMPARE(desk.spec("cultist").at, (Tile{3, 1}));
    }

    void mapSavedDuringThePreviewIsNotOverwritten()
    {
        Desk desk;
        const QString path = importLevel(desk);
        moveCultist(desk, {2, 1});
        const QByteArray theirs = levelWith("chest", "crate");
        chooseWith(desk, "writeBackMap",
                   {[&](QWidget& dialog) {
                        desk.write("level.tmx", theirs);
                        Dialogs::button("Write")(dialog);
                    },
                    Dialogs::button("OK")});
        QCOMPARE(contentsOf(path), theirs);
    }

    void linkedSheetIsFollowedAndTakesChangesBack()
    {
        Desk desk;
        desk.open(yard());
        const QString path = desk.write("types.csv", "Name;HP;Lore\r\nImp;7;\"small\"\r\n");
        chooseWith(desk, "importTypes", {Dialogs::file(path), Dialogs::button("Import")});
        QTRY_VERIFY(desk.tab().findChild<QAction*>("reloadSheet")->isEnabled());
        desk.write("types.csv", "Name;HP;Lore\r\nImp;19;\"small\"\r\n");
        QTRY_COMPARE(healthOfType(desk, "Imp"), "19");
        desk.workspace.document.edit(
            "Tune", [](Encounter& edited) { edited.unitTypes["Imp"].values["stats.health"] = std::int64_t{12}; });
        chooseWith(desk, "writeBackSheet", {Dialogs::button("Write")});
        QCOMPARE(contentsOf(path), "Name;HP;Lore\r\nImp;12;\"small\"\r\n");
        desk.choose("unlinkSheet");
        QTRY_VERIFY(!desk.tab().findChild<QAction*>("reloadSheet")->isEnabled());
    }

    void sheetOfAWorkbookIsChosen()
    {
        Desk desk;
        desk.open(yard());
        chooseWith(desk, "importTypes", {Dialogs::file(dataFile("cast.xlsx")), [](QWidget& dialog) {
                                             dialog.findChild<QComboBox*>("workbookTab")->setCurrentText("Heroes");
                                             Dialogs::button("Import")(dialog);
                                         }});
        QCOMPARE(healthOfType(desk, "Paladin"), "30");
        QVERIFY(!desk.encounter().unitTypes.contains("Imp"));
    }

    void levelOfAProjectIsChosen()
    {
        Desk desk;
        QJsonObject project = QJsonDocument::fromJson(contentsOf(dataFile("keep.ldtk"))).object();
        const QJsonObject hall = project["levels"].toArray().first().toObject();
        const QByteArray cave = QJsonDocument(hall).toJson().replace("Great_hall", "Cave").replace("Wolf", "Bear");
        project["levels"] = QJsonArray{hall, QJsonDocument::fromJson(cave).object()};
        chooseWith(desk, "importTiled",
                   {Dialogs::file(desk.write("keep.ldtk", QJsonDocument(project).toJson())),
                    [](QWidget& dialog) {
                        for (QComboBox* box : dialog.findChildren<QComboBox*>())
                            if (box->accessibleName() == "Level") {
                                box->setCurrentText("Cave");
                                break;
                            }
                        Dialogs::button("Import")(dialog);
                    },
                    Dialogs::button("Place Units")});
        QCOMPARE(desk.spec("bear").at, (Tile{2, 2}));
    }

    void tabletopMapIsDrawnWithItsOwnPicture()
    {
        Desk desk;
        chooseWith(desk, "importTiled", {Dialogs::file(dataFile("cellar.dd2vtt")), Dialogs::button("Import")});
        QCOMPARE(desk.encounter().map.edges.size(), 3U);
        const QImage picture = wholePictureOf(desk.map());
        QCOMPARE(picture.pixelColor(picture.width() / 8, picture.height() / 6), QColor(200, 40, 160));
    }

    void tickedMonstersJoinTheHeroesAndAreWarnedOfWherePlaced()
    {
        Desk desk;
        desk.open(yard());
        chooseWith(desk, "importMonsters", {Dialogs::file(dataFile("monsters.json")), [](QWidget& dialog) {
                                                dialog.findChild<QLineEdit*>("monsterFilter")->setText("ram");
                                                Dialogs::button("Untick These")(dialog);
                                                Dialogs::button("Import")(dialog);
                                            }});
        QVERIFY(d20::hasD20Rules(desk.encounter()));
        QVERIFY(desk.encounter().unitTypes.contains("bog-lurker") && !desk.encounter().unitTypes.contains("ridge-ram"));
        desk.showTab("formTabs", "Types");
        QCOMPARE(desk.find<TypeList>().item(1)->text(), "cleric");
        desk.workspace.document.edit("Place", [](Encounter& edited) {
            edited.map.rows.assign(8, "........");
            edited.units = {{"hale", "fighter", {{{"at", Tile{0, 0}}}, {}}},
                            {"wyrm", "cinder-wyrm", {{{"at", Tile{4, 4}}}, {}}}};
        });
        QTRY_VERIFY2(desk.notes("problems").contains("Innate Spellcasting"), qPrintable(desk.notes("problems")));
        QTRY_VERIFY(desk.workspace.document.scenario() != nullptr);
    }

    void logIsShownWithItsWorkingAndFollowsAnEdit()
    {
        Desk desk;
        desk.open(R"({"format": "sandtable-encounter", "version": 1, "map": {"rows": ["..."]}, "units": [
            {"id": "ada", "side": "party", "at": [0, 0], "weapon": {"power": 4}},
            {"id": "orc", "side": "foes", "at": [1, 0], "stats": {"health": 30}}]})");
        const QString path = desk.write("log.csv", "attacker,target,result,damage\nada,orc,hit,6\n");
        chooseWith(desk, "verifyLog", {Dialogs::file(path)});
        QTRY_VERIFY2(desk.text("logHeadline").contains("1 impossible"), qPrintable(desk.text("logHeadline")));
        const auto& table = desk.find<QTableWidget>("logTable");
        const int last = table.rowCount() - 1;
        QCOMPARE(table.item(last, 0)->text(), "2");
        QVERIFY2(table.item(last, 3)->text().contains("Damage: (0 + 4"), qPrintable(table.item(last, 3)->text()));
        desk.workspace.document.edit(
            "Tune", [](Encounter& edited) { edited.units.front().settings.values["weapon.power"] = std::int64_t{6}; });
        QTRY_VERIFY2(desk.text("logHeadline").contains(" agrees"), qPrintable(desk.text("logHeadline")));
    }
};

} // namespace exchange_window_test

SANDTABLE_SUITE(exchange_window_test, ExchangeWindowTest)
#include "exchange_window_test.moc"
