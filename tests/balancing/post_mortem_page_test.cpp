#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QTableWidget>

namespace post_mortem_page_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

QByteArray ambush()
{
    return R"({"format": "sandtable-encounter", "version": 1, "rules": {"baseHitChance": 70},
    "map": {"rows": ["......", "......"]},
    "units": [{"id": "ada", "name": "Ada", "side": "party", "at": [0, 0], "weapon": {"power": 5}},
              {"id": "bo", "name": "Bo", "side": "party", "at": [0, 1], "weapon": {"power": 5}},
              {"id": "grum", "name": "Grum", "side": "foes", "at": [5, 0], "stats": {"health": 25}, "weapon": {"power": 6}},
              {"id": "rat", "name": "Rat", "side": "foes", "at": [5, 1], "stats": {"health": 3}, "weapon": {"power": 1}}]})";
}

const StudyResult& postMortemAt(const Desk& desk)
{
    desk.choose("studyBatch");
    if (!QTest::qWaitFor([&] { return !desk.workspace.lab.isBusy(); }, 60'000)
        || desk.workspace.lab.result(StudyKind::Batch) == nullptr)
        qFatal("The study gave nothing: %s", qPrintable(desk.text("studyNotice")));
    QTest::qWait(20);
    return *desk.workspace.lab.result(StudyKind::Batch);
}

} // namespace

class PostMortemPageTest : public QObject {
    Q_OBJECT

private slots:
    void opensWithTheCauseUnlessNoneIsTried()
    {
        Desk desk;
        desk.open(ambush());
        QCOMPARE(QString::fromStdString(postMortemAt(desk).findings.front().title),
                 "Grum is the main cause of defeat.");
        desk.find<QCheckBox>("tryCauses").setChecked(false);
        const StudyResult& counted = postMortemAt(desk);
        QVERIFY(counted.findings.front().isMainFinding && !counted.csv.empty());
        QCOMPARE(std::ranges::count(counted.findings, "Causes tried", &Section::title), 0);
    }

    void marginTakesThePlaceOfTheBattles()
    {
        Desk desk;
        desk.open(ambush());
        desk.find<QDoubleSpinBox>("studyMargin").setValue(10);
        QCOMPARE(postMortemAt(desk).runs, 200U);
    }

    void listedBattleOpensAtTheKnockOut()
    {
        Desk desk;
        desk.open(ambush());
        postMortemAt(desk);
        for (QTableWidget* table : desk.find<QWidget>("findings").findChildren<QTableWidget*>())
            if (table->accessibleName() == "Who fells whom")
                clickRow(*table, 0, 0);
        QTRY_VERIFY(desk.text("runListTitle").startsWith("Battles in which Grum fells"));
        const FoundRun found = desk.workspace.lab.listing().value().runs.at(2);
        const UnitId victim = desk.unit(desk.text("runListTitle").contains("fells Ada") ? "ada" : "bo");
        clickRow(desk.find<QListView>("runList"), 2);
        desk.settle();
        QCOMPARE(desk.workspace.branches.seed().run, found.result.run);
        QCOMPARE(desk.workspace.playback.step(), found.step);
        QVERIFY(desk.world().isKnockedOut(victim));
        desk.workspace.playback.seek(found.step - 1);
        QVERIFY(!desk.world().isKnockedOut(victim));
    }
};

} // namespace post_mortem_page_test

SANDTABLE_SUITE(post_mortem_page_test, PostMortemPageTest)
#include "post_mortem_page_test.moc"
