#include "core/files/encounters/rulebook_file.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/common/controls.h"

#include <QCompleter>
#include <QLineEdit>
#include <QMenu>

namespace own_game_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

void typeFormula(const Desk& desk, const QString& text)
{
    desk.showTab("bottomTabs", "Formulas");
    QWidget& input = desk.find<QWidget>("formulas").findChild<FieldRow*>("rules.formulas.damage")->input();
    input.setFocus();
    desk.key(Qt::Key_A, Qt::ControlModifier);
    desk.type(text);
}

} // namespace

class OwnGameTest : public QObject {
    Q_OBJECT

private slots:
    void formulaIsPreviewedAndUndoneInOneStep();
    void badFormulaShowsItsPosition();
    void formulaFieldCompletesNames();
    void rulebookIsMadeEditedAndSaved();
    void newTerrainIsPainted();
    void ownTerrainIsChosenFromTheToolBar();
    void goalsShowTheirProgress();
    void partyIsDeployedBeforePlay();
};

void OwnGameTest::formulaIsPreviewedAndUndoneInOneStep()
{
    Desk desk;
    desk.open(yard());
    typeFormula(desk, "attacker.power * 1.5");
    QTRY_COMPARE(desk.text("rules.formulas.damage.preview"), "5 * 1.5 = 7.5, rounded down to 7");
    QCOMPARE(desk.text("previewKnockOut"), "100% to KO");
    desk.choose("undo");
    QVERIFY(resolve(desk.encounter()).rules.formulas.damage.empty());
}

void OwnGameTest::badFormulaShowsItsPosition()
{
    Desk desk;
    desk.open(yard());
    typeFormula(desk, "3 * (2");
    QTRY_VERIFY(desk.text("rules.formulas.damage.preview").contains("at position 7: a bracket is never closed"));
}

void OwnGameTest::formulaFieldCompletesNames()
{
    Desk desk;
    desk.open(yard());
    typeFormula(desk, "1 + target.cou");
    QTRY_VERIFY(QApplication::activePopupWidget() != nullptr);
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Down);
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
    QTRY_COMPARE(toQt(resolve(desk.encounter()).rules.formulas.damage), "1 + target.courage");
}

void OwnGameTest::rulebookIsMadeEditedAndSaved()
{
    Desk desk;
    const QString mission = desk.open(yard());
    const QString path = desk.profile->path("book.json");
    {
        const Dialogs dialogs({Dialogs::file(path)});
        desk.find<QAction>("newRulebook").trigger();
    }
    QVERIFY(desk.find<QWidget>("rulesForm").findChild<QLabel*>("notice")->text().contains("book.json"));
    QTest::mouseClick(&desk.revealed("rulesForm", "rules.stats").input(), Qt::LeftButton);
    desk.key(Qt::Key_A, Qt::ControlModifier);
    desk.type("armour\r2");
    typeFormula(desk, "7 - target.armour + 0");
    desk.choose("save");

    QVERIFY(contentsOf(path).contains("7 - target.armour + 0") && contentsOf(path).contains("pest"));
    QVERIFY(contentsOf(mission).contains("book.json") && !contentsOf(mission).contains("armour"));
}

void OwnGameTest::newTerrainIsPainted()
{
    Desk desk;
    desk.open(yard());
    desk.find<QAction>("new:terrain").trigger();
    click(desk.map(), {5, 2});
    QCOMPARE(desk.encounter().map.rows[2], ".....a");
    desk.fillIn("terrainForm", "glyph", "~");
    QCOMPARE(desk.encounter().map.rows[2], ".....~");
}

void OwnGameTest::ownTerrainIsChosenFromTheToolBar()
{
    Desk desk;
    desk.open(yard());
    const QAction& list = desk.find<QAction>("ownTerrain");
    QVERIFY(!list.isVisible());
    desk.open(yard().replace(R"("map")", R"("terrain": {"bog": {"glyph": "b"}, "ice & snow": {"glyph": "i"}}, "map")"));
    desk.press("swatch:bog");
    click(desk.map(), {4, 2});
    clickEntry(*list.menu(), "ice && snow");
    click(desk.map(), {5, 2});
    QCOMPARE(desk.encounter().map.rows[2], "....bi");
    const QAction& swatch = desk.find<QAction>("swatch:ice & snow");
    QVERIFY(swatch.isChecked());
    desk.press("wallTerrain");
    QVERIFY(!swatch.isChecked());
}

void OwnGameTest::goalsShowTheirProgress()
{
    Desk desk;
    desk.open(yard().replace(R"("map")", R"("objectives": {"boss": {"kind": "defeat", "unit": "bat"}}, "map")"));
    QVERIFY(desk.text("goals").contains("Defeat Bat (5 left)"));
    desk.seekToFirstKnockOut();
    QVERIFY(desk.text("goals").contains("\u2713 Defeat Bat"));
}

void OwnGameTest::partyIsDeployedBeforePlay()
{
    Desk desk;
    desk.open(
        yard().replace(R"("map")", R"("zones": {"camp": {"startFor": "party", "tiles": [[0, 0], [0, 2]]}}, "map")"));
    desk.choose("playByHand");
    click(desk.board(), {0, 0});
    click(desk.board(), {0, 2});
    desk.choose("beginBattle");
    desk.awaitMyTurn();
    QCOMPARE(desk.world().tileOf(desk.unit("ada")), (Tile{0, 2}));
    QCOMPARE(desk.spec("ada").at, (Tile{0, 0}));
}

} // namespace own_game_test

SANDTABLE_SUITE(own_game_test, OwnGameTest)
#include "own_game_test.moc"
