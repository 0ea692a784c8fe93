#include "tests/support/satchel.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "widgets/common/controls.h"
#include "widgets/forms/records_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>

namespace ability_play_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// Ada has fire (1) and raise (2), and Bo lies beside her.
QByteArray chapel(const QByteArray& clock = "turns")
{
    return R"({"format": "sandtable-encounter", "version": 1, "rules": {"clock": ")" + clock + R"("},
    "map": {"rows": ["......", "......", "......"]},
    "statuses": {"burning": {"icon": "fire", "damage": 1}},
    "abilities": {"fire": {"area": 1, "maxRange": 4, "status": "burning"}, "raise": {"effect": "revive", "uses": 1}},
    "unitTypes": {"pest": {"side": "foes", "ai": "idle", "stats": {"health": 30, "speed": 4}}},
    "units": [
        {"id": "ada", "name": "Ada", "side": "party", "at": [0, 1], "ai": "tactician", "abilities": ["fire", "raise"],
         "weapon": {"power": 2}},
        {"id": "bo", "name": "Bo", "side": "party", "at": [0, 2], "wounds": 10},
        {"id": "cob", "name": "Cob", "type": "pest", "at": [4, 0]},
        {"id": "dog", "name": "Dog", "type": "pest", "at": [4, 2]}]})";
}

const UnitLook& lookOf(const Desk& desk, const std::string& id)
{
    return desk.board().unitItem(indexOf(desk.unit(id))).look();
}

void pickOption(const Desk& desk, const QString& key, const QString& text)
{
    auto& box = static_cast<QComboBox&>(desk.row("unitForm", key).input());
    emit box.activated(box.findText(text));
}

} // namespace

class AbilityPlayTest : public QObject {
    Q_OBJECT

private slots:
    void areaIsPreviewedAndThenCast();
    void boardMarksWhoCanBeRevived();
    void heroCastsInALiveFight();
    void panelShowsThePartsOfEachScore();
    void formsGiveAbilitiesAndEditTheList();
    void theListDialogFollowsAnyShape();
};

void AbilityPlayTest::areaIsPreviewedAndThenCast()
{
    Desk desk;
    desk.open(chapel());
    desk.choose("playByHand");
    desk.awaitMyTurn();
    desk.press("ability1");
    hover(desk.board(), {4, 1});
    QCOMPARE(desk.text("handPrompt"), "fire: Cob 5 and burning; Dog 5 and burning");
    hover(desk.board(), {1, 1});
    QCOMPARE(desk.text("handPrompt"), "fire would affect nobody at 1,1");
    click(desk.board(), {4, 1});
    QTRY_COMPARE(lookOf(desk, "dog").statuses, std::vector{StatusIcon::Fire});
    QCOMPARE(desk.world().healthLeft(desk.unit("cob")), 25);
    QVERIFY(!desk.find<QAction>("ability2").isEnabled());
}

void AbilityPlayTest::boardMarksWhoCanBeRevived()
{
    Desk desk;
    desk.open(chapel());
    desk.choose("playByHand");
    desk.awaitMyTurn();
    QVERIFY(lookOf(desk, "bo").canBeRevived);
    desk.key(Qt::Key_2);
    click(desk.board(), {0, 2});
    QTRY_VERIFY(desk.world().isStanding(desk.unit("bo")));
    QVERIFY(!lookOf(desk, "bo").canBeRevived);
}

void AbilityPlayTest::heroCastsInALiveFight()
{
    Desk desk;
    desk.open(chapel("realTime"));
    desk.choose("playByHand");
    QTRY_VERIFY(desk.find<QAction>("ability1").isVisible());
    desk.press("ability1");
    const Tick picked = desk.world().state().tick;
    QTRY_VERIFY(desk.world().state().tick > picked);
    QVERIFY(desk.workspace.aiming.picked().has_value());
    click(desk.board(), {4, 1});
    QTRY_VERIFY(desk.world().healthLeft(desk.unit("dog")) < 30);
}

void AbilityPlayTest::panelShowsThePartsOfEachScore()
{
    Desk desk;
    desk.open(chapel());
    const QString notes = desk.notes("decisionList");
    for (const char* wanted : {"Use abilities", "The best of", "Why not raise?", "Take cover"})
        QVERIFY2(notes.contains(wanted), qPrintable(notes));
    click(desk.board(), {1, 0});
    QVERIFY(desk.notes("decisionList").contains("Why not 1,0?"));
}

void AbilityPlayTest::formsGiveAbilitiesAndEditTheList()
{
    Desk desk;
    desk.open(chapel());
    pickOption(desk, "abilities", "fire");
    QCOMPARE(desk.spec("ada").abilities, std::vector{Record{"raise"}});
    {
        const Dialogs dialogs({[](QWidget& dialog) {
            dialog.findChild<QCheckBox*>("Flee")->click();
            static_cast<QDialog&>(dialog).accept();
        }});
        pickOption(desk, "ai", "Edit the list\u2026");
    }
    QVERIFY(toText(desk.spec("ada").ai).starts_with("Flee 120, Attack 50, FocusFire 50"));
    desk.choose("undo");
    QCOMPARE(desk.spec("ada").ai.profile, AiProfile::Tactician);
}

void AbilityPlayTest::theListDialogFollowsAnyShape()
{
    const FieldValues usual{{"count", std::int64_t{1}}, {"slot", "bag"}, {"worn", false}};
    RecordsDialog dialog(satchelField(), {{{"potion", usual}}, {{"rope", usual}}, {{"cloak", usual}}},
                         parseValue(satchelField(), "potion x3 belt, rope").value(), nullptr);
    const QPushButton* accept = dialog.findChild<QDialogButtonBox*>()->findChildren<QPushButton*>().last();
    dialog.findChild<QCheckBox*>("rope")->click();
    dialog.findChild<QCheckBox*>("cloak")->click();
    QTest::keyClick(dialog.findChild<QWidget*>("potionCount"), Qt::Key_Up);
    auto* worn = dialog.findChild<QLineEdit*>("cloakWorn");
    worn->selectAll();
    QTest::keyClicks(worn, "tru");
    QVERIFY(!accept->isEnabled());
    QTest::keyClicks(worn, "e");
    QVERIFY(accept->isEnabled());
    QCOMPARE(toQt(toText(dialog.value())), "potion x4 belt, cloak bag true");
}

} // namespace ability_play_test

SANDTABLE_SUITE(ability_play_test, AbilityPlayTest)
#include "ability_play_test.moc"
