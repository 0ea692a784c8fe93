#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "widgets/board/ghost_item.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QPushButton>

namespace design_page_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

QByteArray hall()
{
    return R"({"format": "sandtable-encounter", "version": 1, "rules": {"baseHitChance": 70},
    "expected": {"minWinPercent": 75}, "map": {"rows": ["....................", "...................."]},
    "unitTypes": {"imp": {"side": "foes", "weapon": {"power": 4}}, "hero": {"side": "party", "weapon": {"power": 4}}},
    "units": [{"id": "a", "type": "hero", "at": [0, 0]}, {"id": "b", "type": "hero", "at": [0, 1]},
              {"id": "c", "type": "imp", "at": [5, 0]}, {"id": "d", "type": "imp", "at": [5, 1]}]})";
}

void openDesign(Desk& desk)
{
    desk.open(hall());
    desk.choose("studyDesign");
    desk.find<QSpinBox>("studyRuns").setValue(1000);
}

std::vector<Proposal> searched(const Desk& desk)
{
    desk.find<QPushButton>("startStudy").click();
    if (!QTest::qWaitFor([&] { return !desk.workspace.lab.isBusy(); }, 120'000))
        qFatal("The design did not end");
    QTest::qWait(20);
    const StudyResult* result = desk.workspace.lab.result(StudyKind::Design);
    return result != nullptr ? proposalsIn(result->findings) : std::vector<Proposal>();
}

const GhostItem& ghostsOn(const BoardView& board)
{
    for (const QGraphicsItem* item : board.scene()->items())
        if (const auto* ghosts = dynamic_cast<const GhostItem*>(item))
            return *ghosts;
    qFatal("The board has no place for ghosts");
}

} // namespace

class DesignPageTest : public QObject {
    Q_OBJECT

private slots:
    void answerIsDrawnAsGhostsAndAppliedAsOneStep();
    void ghostsAreOnTheBattleOnlyAtItsStart();
    void rowsSayWhatIsFree();
    void whatIsMissingIsAskedFor();
};

void DesignPageTest::answerIsDrawnAsGhostsAndAppliedAsOneStep()
{
    Desk desk;
    openDesign(desk);
    const Encounter before = desk.encounter();
    const std::vector<Proposal> answers = searched(desk);
    QVERIFY(answers.size() > 1);
    QVERIFY(ghostsOn(desk.map()).ghostCount() > 0);
    QCOMPARE(ghostsOn(desk.board()).ghostCount(), ghostsOn(desk.map()).ghostCount());

    const auto buttons = desk.find<QWidget>("findings").findChildren<QPushButton*>("applyProposal");
    buttons.at(1)->click();
    QVERIFY(desk.encounter() == answers[1].scenario->source());
    QVERIFY(ghostsOn(desk.map()).isEmpty());
    QCOMPARE(desk.workspace.document.history().count(), 1);
    // Another answer takes the place of that one.
    buttons.at(0)->click();
    QVERIFY(desk.encounter() == answers[0].scenario->source());
    desk.choose("undo");
    desk.choose("undo");
    QVERIFY(desk.encounter() == before);

    QVERIFY(buttons.at(0)->isEnabled());
    desk.workspace.document.edit("Paint", [](Encounter& edited) { edited.map.glyphAt({19, 1}) = wallGlyph; });
    QVERIFY(!buttons.at(0)->isEnabled());
}

void DesignPageTest::ghostsAreOnTheBattleOnlyAtItsStart()
{
    Desk desk;
    openDesign(desk);
    desk.settle();
    Playback& playback = desk.workspace.playback;
    desk.workspace.preferences.setMode(Mode::Balance);
    desk.seekToFirstKnockOut();
    QVERIFY(!searched(desk).empty());
    QCOMPARE(playback.step(), 0U);
    QVERIFY(!ghostsOn(desk.board()).isEmpty());

    playback.stepForward();
    QVERIFY(ghostsOn(desk.board()).isEmpty() && !ghostsOn(desk.map()).isEmpty());
    playback.seek(0);
    QVERIFY(!ghostsOn(desk.board()).isEmpty());
}

void DesignPageTest::rowsSayWhatIsFree()
{
    Desk desk;
    openDesign(desk);
    desk.find<QAction>("removeFreedom").trigger();
    desk.find<QAction>("freeACount").trigger();
    QCOMPARE(desk.find<QComboBox>("freeType").currentText(), QString("imp"));
    QCOMPARE(desk.find<QSpinBox>("freeTo").value(), 4);
    desk.find<QComboBox>("designAim").setCurrentIndex(1);
    desk.find<QDoubleSpinBox>("designTarget").setValue(0);
    QVERIFY(searched(desk).at(0).scenario->source().units.size() > 4);
}

void DesignPageTest::whatIsMissingIsAskedFor()
{
    Desk desk;
    openDesign(desk);
    desk.find<QComboBox>("freeSidePlaces").setEditText("<b>cellar");
    QVERIFY(searched(desk).empty());
    QVERIFY2(desk.text("studyNotice").contains("Where a side stands: found \"<b>cellar\""),
             qPrintable(desk.text("studyNotice")));
    desk.find<QAction>("removeFreedom").trigger();
    QVERIFY(searched(desk).empty());
    QVERIFY(desk.text("studyNotice").startsWith("Nothing is free"));
}

} // namespace design_page_test

SANDTABLE_SUITE(design_page_test, DesignPageTest)
#include "design_page_test.moc"
