#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/art/conversions.h"
#include "widgets/battle/panels/chance_curve.h"

namespace hindsight_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// Whoever strikes first wins, and that is Ada unless she lets her turn go.
QByteArray standOff()
{
    return R"({"format": "sandtable-encounter", "version": 1, "rules": {"maxHitChance": 100}, "map": {"rows": [".."]},
    "units": [{"id": "ada", "name": "Ada", "side": "party", "at": [0, 0], "weapon": {"power": 10}},
              {"id": "bat", "name": "Bat", "side": "foes", "at": [1, 0], "weapon": {"power": 10}}]})";
}

const Review& awaitReview(const Desk& desk)
{
    if (!QTest::qWaitFor([&] { return desk.workspace.hindsight.isComplete(); }, 120'000))
        qFatal("The battle was never reviewed");
    return *desk.workspace.hindsight.review();
}

} // namespace

class HindsightTest : public QObject {
    Q_OBJECT

private slots:
    void resultCardOffersACurveThatSeeks();
    void reviewRunsOnlyWhileItIsWanted();
    void costlyChoiceIsNamedWithTheBetterOne();
    void faceDownUnitsKeepItClosed();
};

void HindsightTest::resultCardOffersACurveThatSeeks()
{
    Desk desk;
    desk.open(skirmish());
    desk.press("toEnd");
    desk.press("summaryHindsight");
    const Review& review = awaitReview(desk);
    auto& curve = desk.find<ChanceCurve>();
    QTest::mouseClick(&curve, Qt::LeftButton, {}, curve.pointAt(3).toPoint());
    QCOMPARE(desk.workspace.playback.step(), 3U);
    QCOMPARE(desk.text("hindsightHeadline"),
             QString("The party's chance here: %1, by %2 tries")
                 .arg(estimateText(chanceAt(review, 3)))
                 .arg(review.playouts));

    QVERIFY(!review.swings.empty());
    QVERIFY(desk.notes("turningPoints").contains("1. " + toQt(review.swings.front().text)));
    clickRow(desk.find<NoteList>("turningPoints"), 1);
    QCOMPARE(desk.workspace.playback.step(), review.swings.front().step);
}

void HindsightTest::reviewRunsOnlyWhileItIsWanted()
{
    Desk desk;
    desk.open(skirmish());
    const Hindsight& hindsight = desk.workspace.hindsight;
    QVERIFY(!hindsight.isBusy() && hindsight.review() == nullptr);
    desk.key(Qt::Key_J, Qt::ControlModifier);
    QVERIFY(hindsight.isBusy());
    desk.find<QAction>("review").trigger();
    QCOMPARE(desk.text("hindsightHeadline"), "Not reviewed");
    desk.press("review");
    awaitReview(desk);

    desk.key(Qt::Key_R, Qt::ControlModifier);
    desk.settle();
    QCOMPARE(awaitReview(desk).curve.back().step, desk.workspace.playback.timeline()->lastStep());

    desk.showTab("bottomTabs", "Log");
    desk.key(Qt::Key_R, Qt::ControlModifier);
    desk.settle();
    QVERIFY(!hindsight.isBusy() && hindsight.review() == nullptr);
}

void HindsightTest::costlyChoiceIsNamedWithTheBetterOne()
{
    Desk desk;
    desk.open(standOff());
    desk.workspace.playback.setSpeed(16);
    desk.press("playByHand");
    desk.awaitMyTurn();
    desk.press("endTurn");
    desk.awaitMyTurn();
    QVERIFY(desk.world().isKnockedOut(desk.unit("ada")));
    desk.choose("showChances");
    awaitReview(desk);
    const QString row = desk.notes("turningPoints").section('\n', 1, 1);
    QVERIFY2(row.startsWith("Ada: ") && row.contains("−100 | Better: ") && row.contains("Bat"), qPrintable(row));
    clickRow(desk.find<NoteList>("turningPoints"), 1);
    QVERIFY(desk.workspace.playback.step() == 0 && desk.workspace.hand.actor() == desk.unit("ada"));
}

void HindsightTest::faceDownUnitsKeepItClosed()
{
    Desk desk;
    desk.open(skirmish().replace(R"("at": [4, 1],)", R"("at": [4, 1], "faceDown": true,)"));
    desk.workspace.viewpoint.set("party");
    desk.choose("showChances");
    QVERIFY(!desk.find<ChanceCurve>().isVisible() && !desk.workspace.hindsight.isBusy());
    desk.workspace.viewpoint.set({});
    QVERIFY(desk.find<ChanceCurve>().isVisible() && desk.workspace.hindsight.isBusy());
}

} // namespace hindsight_test

SANDTABLE_SUITE(hindsight_test, HindsightTest)
#include "hindsight_test.moc"
