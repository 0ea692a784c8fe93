#include "tests/support/suites.h"
#include "tests/widgets/support/project_desk.h"
#include "widgets/art/conversions.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace brief_window_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

constexpr int patience = 60'000;

// Ada wins 57%, and 77% with 13 to 15 health.
QByteArray duel(const QByteArray& brief)
{
    return R"({"format": "sandtable-encounter", "version": 2, "rules": {"baseHitChance": 50}, "map": {"rows": [".."]},
    "units": [{"id": "ada", "name": "Ada", "side": "party", "at": [0, 0], "weapon": {"power": 4}},
              {"id": "bat", "name": "Bat", "side": "foes", "at": [1, 0], "weapon": {"power": 4}}],
    "expected": {"brief": [)"
        + brief + "]}}";
}

QString corner(const Desk& desk)
{
    const QToolButton* button = nullptr;
    for (const QToolButton* any : desk.find<QWidget>("oddsBadge").findChildren<QToolButton*>())
        button = any->defaultAction()->objectName() == "cornerBrief" ? any : button;
    return button == nullptr || button->isHidden() ? QString() : button->text();
}

template <typename Widget>
Widget& last(QWidget& dialog, const char* name)
{
    return *dialog.findChildren<Widget*>(name).last();
}

QPushButton& okOf(QWidget& dialog)
{
    return *dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
}

void editBrief(const Desk& desk, const Dialogs::Answer& answer)
{
    const Dialogs dialogs({answer});
    desk.showTab("formTabs", "Rules");
    QTest::mouseClick(&desk.revealed("rulesForm", "expected.brief").input(), Qt::LeftButton);
    desk.settle();
}

const StudyResult& studied(const Desk& desk, StudyKind kind)
{
    desk.workspace.lab.cancel();
    desk.find<QPushButton>("startStudy").click();
    if (!QTest::qWaitFor([&] { return !desk.workspace.lab.isBusy(); }, patience)
        || desk.workspace.lab.result(kind) == nullptr)
        qFatal("The study gave nothing: %s", qPrintable(desk.text("studyNotice")));
    return *desk.workspace.lab.result(kind);
}

} // namespace

class BriefWindowTest : public QObject {
    Q_OBJECT

private slots:
    void briefIsWrittenAsOneStepAndKeepsTheCountedOdds()
    {
        Desk desk;
        desk.open(duel(""));
        const Odds& careless = desk.workspace.odds.rung(AiProfile::Careless);
        QTRY_VERIFY_WITH_TIMEOUT(desk.workspace.odds.hasRange(), patience);
        const ScenarioPtr counted = careless.figures()->scenario;
        QCOMPARE(corner(desk), "");
        editBrief(desk, [](QWidget& dialog) {
            last<QComboBox>(dialog, "briefPlayer").setCurrentText("careless");
            QTest::keyClicks(&last<QLineEdit>(dialog, "briefLeast"), "5");
            last<QPushButton>(dialog, "addBriefLine").click();
            last<QComboBox>(dialog, "briefMeasure").setCurrentText("rounds");
            QTest::keyClicks(&last<QLineEdit>(dialog, "briefMost"), "1");
            okOf(dialog).click();
        });
        const std::vector<Criterion> written{{Measure::Wins, AiProfile::Careless, 0.05}, {Measure::Rounds, {}, {}, 1}};
        QVERIFY(criteriaOf(resolve(desk.encounter()).expected) == written);
        QCOMPARE(corner(desk), "Brief missed");
        QVERIFY(!careless.isStale() && careless.figures()->scenario == counted);
        desk.choose("undo");
        QVERIFY(!desk.workspace.document.isModified() && corner(desk).isEmpty());
    }

    void senselessLineCannotBeAccepted()
    {
        Desk desk;
        desk.open(duel(R"({"measure": "wins", "atMost": 50})"));
        QStringList faults;
        editBrief(desk, [&](QWidget& dialog) {
            for (const char* typed : {"60", "lots", "140", "40%"}) {
                last<QLineEdit>(dialog, "briefLeast").setText(typed);
                faults << (okOf(dialog).isEnabled() ? "ok" : last<QLabel>(dialog, "briefFault").text().mid(8, 9));
            }
            dialog.close();
        });
        QCOMPARE(faults, (QStringList{"The least", "Type a nu", "Type a nu", "ok"}));
        QVERIFY(!desk.workspace.document.isModified());
    }

    void expertsLineIsNotKnownUntilItIsCounted()
    {
        Desk desk;
        desk.open(duel(R"({"measure": "wins", "atLeast": 5}, {"measure": "wins", "player": "expert", "atLeast": 5})"));
        OddsLadder& odds = desk.workspace.odds;
        QTRY_VERIFY_WITH_TIMEOUT(odds.hasRange() && odds.brief().rulings[0].isMet(), patience);
        QCOMPARE(corner(desk), "Brief not yet known");
        odds.request(odds.rung(AiProfile::Expert));
        QTRY_COMPARE_WITH_TIMEOUT(corner(desk), "Brief met", patience);
        desk.fillIn("unitForm", "stats.health", "30");
        QVERIFY(!odds.brief().rulings[1].isKnown());
    }

    void projectListsWhichEncountersMeetTheirBriefs()
    {
        ProjectDesk desk;
        desk.put("easy.json", duel(R"({"measure": "wins", "player": "careless", "atLeast": 5})"));
        desk.put("hard.json", duel(R"({"measure": "fallen", "player": "practised", "atMost": 0})"));
        desk.put("plain.json", duel(""));
        desk.openProject();
        for (const char* name : {"easy.json", "hard.json", "plain.json"})
            QTRY_VERIFY_WITH_TIMEOUT(!desk.listed(name).isEmpty() && desk.settledOdds(name) > 0, patience);
        QVERIFY(desk.listed("easy.json").contains("Meets its brief"));
        QVERIFY(desk.listed("hard.json").contains("Misses its brief"));
        QVERIFY(!desk.listed("plain.json").contains("brief"));
        desk.put("hard.json", duel(R"({"measure": "fallen", "player": "practised", "atMost": 1.0})"));
        QTRY_VERIFY_WITH_TIMEOUT(desk.listed("hard.json").contains("Meets its brief"), patience);
    }

    void tuneAimsAtAnyMeasureOrAtTheBrief()
    {
        Desk desk;
        desk.open(duel(R"({"measure": "wins", "player": "classic", "atLeast": 70})"));
        emit desk.workspace.lab.requested(StudyKind::Tune, "units.ada.stats.health");
        QCOMPARE(desk.find<QComboBox>("tuneAim").currentText(), "the brief");
        desk.find<QComboBox>("tuneAim").setCurrentText("a target");
        desk.find<QComboBox>("studyMeasure").setCurrentText("units fallen");
        desk.find<QDoubleSpinBox>("tuneTarget").setValue(0.2);
        QCOMPARE(toQt(studied(desk, StudyKind::Tune).findings.front().title), "Reached 0.2 fallen, give or take 0.1");

        desk.find<QComboBox>("tuneAim").setCurrentText("the brief");
        QVERIFY(desk.find<QComboBox>("studyMeasure").isHidden());
        const Findings findings = studied(desk, StudyKind::Tune).findings;
        QCOMPARE(toQt(findings.at(1).title), "The brief is met after the change");
        desk.workspace.document.edit(
            "Apply", [&](Encounter& edited) { edited = findings.front().proposal.value().scenario->source(); });
        QTRY_COMPARE_WITH_TIMEOUT(corner(desk), "Brief met", patience);
    }
};

} // namespace brief_window_test

SANDTABLE_SUITE(brief_window_test, BriefWindowTest)
#include "brief_window_test.moc"
