#include "core/editing/field_edits.h"
#include "core/editing/preset_merge.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/scenario/validation.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/common/controls.h"
#include "widgets/forms/unit_table.h"
#include "widgets/models/support/bundled.h"

#include <QContextMenuEvent>
#include <QDoubleSpinBox>
#include <QInputDialog>
#include <QMenu>
#include <QTreeWidget>
#include <QWindow>

namespace trait_forms_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

QByteArray thicket()
{
    return R"({"format": "sandtable-encounter", "version": 2, "rules": {"baseHitChance": 70}, "map": {"rows": ["...."]},
    "statuses": {"burning": {"damage": 1}},
    "resources": {"mana": {"max": 5}},
    "traits": {"fire": {}, "thorns": {"triggers": [
        {"when": "isHit", "effects": [{"do": "damage", "amount": 2, "deals": "fire"}, {"do": "give", "status": "burning"}]}]}},
    "abilities": {"zap": {}},
    "units": [{"id": "ada", "name": "Ada", "side": "party", "at": [0, 0], "traits": ["thorns"], "weapon": {"power": 3},
               "stats": {"health": 30}},
              {"id": "bat", "name": "Bat", "side": "foes", "at": [3, 0], "weapon": {"power": 9}, "stats": {"health": 40}}]})";
}

QString written(const Encounter& encounter, const Owner& owner, std::string_view key)
{
    return toQt(toText(shownValue(encounter, owner, key)));
}

Owner trait(const char* name)
{
    return Owner::ofEntry(Catalog::Traits, name);
}

// After a popup closes, the offscreen platform activates no other window, and keys need one.
void activate(QWidget& widget)
{
    QWidget* window = widget.window();
    QCoreApplication::processEvents();
    window->windowHandle()->requestActivate();
    if (!QTest::qWaitFor([&] { return QApplication::activeWindow() == window; }))
        qFatal("The window never became active");
}

void pickFrom(QWidget& input, const QString& text)
{
    auto& box = static_cast<QComboBox&>(input);
    if (box.findText(text) < 0)
        qFatal("The list offers no \"%s\"", qPrintable(text));
    box.setFocus();
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(box.findText(text), 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
    activate(box);
}

void showEntry(const Desk& desk, const QString& caption)
{
    desk.showTab("formTabs", "Abilities");
    pickFrom(desk.find<QComboBox>("abilitiesFormList"), caption);
}

QString summary(const Desk& desk)
{
    return desk.find<QWidget>("abilitiesForm").findChild<QLabel*>("summary")->text();
}

void clickKind(const QString& label)
{
    auto& kinds = *QApplication::activePopupWidget()->findChild<QTreeWidget*>("partKinds");
    clickRow(kinds, kinds.indexOfTopLevelItem(kinds.findItems(label, Qt::MatchExactly).at(0)));
    activate(*QApplication::activeModalWidget());
}

void clickPart(const Desk& desk, int row)
{
    desk.find<NoteList>("partTree").setFocus();
    clickRow(desk.find<NoteList>("partTree"), row);
    QCoreApplication::processEvents();
}

// `work` is done in the dialog that `open` opens, which is then closed with that button.
void inDialog(const std::function<void()>& open, const std::function<void()>& work, const QString& button)
{
    const Dialogs dialogs({[&](QWidget& dialog) {
        activate(dialog);
        work();
        Dialogs::button(button)(dialog);
    }});
    open();
    QVERIFY(dialogs.allAnswered());
}

void editParts(const Desk& desk, const QString& form, const QString& key, const std::function<void()>& work,
               const QString& button = "Done")
{
    inDialog([&] { QTest::mouseClick(&desk.row(form, key).input(), Qt::LeftButton); }, work, button);
}

void pickNew(QWidget& input, const QString& entry, const QString& name)
{
    // `Dialogs` would also answer the one that the row is in.
    QTimer answering;
    QObject::connect(&answering, &QTimer::timeout, [&] {
        if (auto* dialog = qobject_cast<QInputDialog*>(QApplication::activeModalWidget())) {
            QTest::keyClicks(dialog->findChild<QLineEdit*>(), name);
            QTest::keyClick(dialog, Qt::Key_Return);
        }
    });
    answering.start(10);
    pickFrom(input, entry);
}

Encounter encounterOf(const QByteArray& text)
{
    Diagnostics unused;
    return readEncounter(text.toStdString(), unused).value();
}

Rulebook presetOf(const std::string& members)
{
    Diagnostics unused;
    return readRulebook(R"({"format": "sandtable-rulebook", "version": 2, )" + members + "}", unused).value();
}

} // namespace

class TraitFormsTest : public QObject {
    Q_OBJECT

private slots:
    void unusedFieldsWaitToBeAskedFor();
    void traitIsBuiltFromPartsAsOneStep();
    void partsAreMovedCopiedAndRemoved();
    void changedKindDropsWhatItLacks();
    void rollHoldsTwoListsAndWeaponItsOwn();
    void missingStatusIsShownAtItsPartAndMadeThere();
    void problemLeadsIntoItsPart();
    void effectsHideTheShortWay();
    void namesAndCostsAreTicked();
    void modifierIsSweptFromItsForm();
    void numberInAPartIsTunedAndApplied();
    void presetIsFoundAndGivenAsOneStep();
    void presetNeverOverwrites();
    void presetReachesUnitsThatOverrideTheirType();
    void presetForAWeaponGoesToEachOfAList();
    void everyPresetCanBeAddedAndAddedAgain();
};

void TraitFormsTest::unusedFieldsWaitToBeAskedFor()
{
    Desk desk;
    desk.open(yard());
    for (const FieldInfo& field : unitFields())
        QVERIFY2(field.version == 1 || field.isBookkeeping || !desk.row("unitForm", toQt(field.key)).isVisible(),
                 field.key.data());
    QVERIFY(desk.row("unitForm", "weapon.power").isVisible() && desk.row("unitForm", "abilities").isVisible());
    QCOMPARE(desk.find<UnitTable>().columnOf("traits"), -1);
    QTest::mouseClick(desk.find<QWidget>("unitForm").findChild<QToolButton*>("more:Weapon"), Qt::LeftButton);
    QVERIFY(desk.row("unitForm", "weapons").isVisible() && !desk.row("unitForm", "prop").isVisible());
    QTest::keyClicks(desk.find<QWidget>("unitForm").findChild<QLineEdit*>("filter"), "prop");
    QVERIFY(desk.row("unitForm", "prop").isVisible());

    desk.open(thicket());
    QVERIFY(desk.row("unitForm", "items").isVisible());
    QVERIFY(desk.find<UnitTable>().columnOf("traits") >= 0 && desk.find<UnitTable>().columnOf("items") < 0);
}

void TraitFormsTest::traitIsBuiltFromPartsAsOneStep()
{
    Desk desk;
    desk.open(yard());
    desk.choose("new:traits");
    editParts(desk, "abilitiesForm", "triggers", [&] {
        clickPart(desk, 0);
        clickKind("It is hit");
        QVERIFY(!desk.row("partForm", "per").isVisible());
        desk.row("partForm", "if").input().setFocus();
        QTest::keyClick(&desk.row("partForm", "if").input(), Qt::Key_Down);
        clickEntry(*qobject_cast<QMenu*>(QApplication::activePopupWidget()), "In melee");
        clickPart(desk, 1);
        clickKind("Deal damage");
        desk.fillIn("partForm", "amount", "2");
        pickNew(desk.row("partForm", "deals").input(), "New trait…", "fire");
    });
    QCOMPARE(summary(desk), "When hit in melee: deal 2 fire damage to the attacker");
    QCOMPARE(written(desk.encounter(), trait("trait1"), "triggers"),
             R"(isHit(if = "distance <= 1"; effects = [damage(amount = 2; deals = fire)]))");
    QVERIFY(exists(desk.encounter(), trait("fire")));
    desk.choose("undo");
    QVERIFY(!exists(desk.encounter(), trait("fire")) && settingsOf(desk.encounter(), trait("trait1")).values.empty());
}

void TraitFormsTest::partsAreMovedCopiedAndRemoved()
{
    Desk desk;
    desk.open(thicket());
    showEntry(desk, "Trait: thorns");
    const auto effects = [&] { return written(desk.encounter(), trait("thorns"), "triggers"); };
    const auto work = [&] {
        clickPart(desk, 2);
        QVERIFY(!desk.find<QAction>("lowerPart").isEnabled());
        desk.key(Qt::Key_Up, Qt::ControlModifier);
        QCOMPARE(effects(), "isHit(effects = [give(status = burning), damage(amount = 2; deals = fire)])");
        desk.press("duplicatePart");
        desk.key(Qt::Key_Down);
        desk.key(Qt::Key_Delete);
        QCOMPARE(effects(), "isHit(effects = [give(status = burning), give(status = burning)])");
    };
    editParts(desk, "abilitiesForm", "triggers", work, "Cancel");
    QVERIFY(desk.encounter() == encounterOf(thicket()) && !desk.workspace.document.isModified());
}

void TraitFormsTest::changedKindDropsWhatItLacks()
{
    Desk desk;
    desk.open(thicket());
    showEntry(desk, "Trait: thorns");
    editParts(desk, "abilitiesForm", "triggers", [&] {
        clickPart(desk, 1);
        pickFrom(desk.row("partForm", "do").input(), "Heal");
        QVERIFY(!desk.row("partForm", "deals").isVisible() && !desk.row("partForm", "within").isVisible());
        pickFrom(desk.row("partForm", "to").input(), "allies");
        QVERIFY(desk.row("partForm", "within").isVisible());
        desk.fillIn("partForm", "within", "3x");
        desk.fillIn("partForm", "amount", "1");
    });
    QCOMPARE(written(desk.encounter(), trait("thorns"), "triggers"),
             "isHit(effects = [heal(to = allies), give(status = burning)])");
}

void TraitFormsTest::rollHoldsTwoListsAndWeaponItsOwn()
{
    Desk desk;
    desk.open(thicket());
    showEntry(desk, "Trait: fire");
    editParts(desk, "abilitiesForm", "weapons", [&] {
        clickPart(desk, 0);
        desk.fillIn("partForm", "name", "club");
        clickPart(desk, 1);
        clickKind("Roll");
        clickPart(desk, 3);
        clickKind("Interrupt");
        QCOMPARE(desk.find<NoteList>("partTree").notes()[3].title, "Otherwise: Interrupt the target");
        QCOMPARE(desk.find<NoteList>("partTree").notes()[3].depth, 2);
        clickPart(desk, 0);
        desk.press("duplicatePart");
    });
    QCOMPARE(written(desk.encounter(), trait("fire"), "weapons"),
             "club(effects = [roll(otherwise = [stop])]), club2(effects = [roll(otherwise = [stop])])");
}

void TraitFormsTest::missingStatusIsShownAtItsPartAndMadeThere()
{
    Desk desk;
    desk.open(thicket());
    showEntry(desk, "Trait: thorns");
    editParts(desk, "abilitiesForm", "triggers", [&] {
        const NoteList& tree = desk.find<NoteList>("partTree");
        clickPart(desk, 2);
        desk.fillIn("partForm", "status", "dazed");
        QTRY_VERIFY(tree.notes()[2].detail.startsWith(R"(There is no status "dazed")"));
        QVERIFY(desk.row("partForm", "status").hasProblem() && tree.notes()[0].detail.isEmpty());
        pickNew(desk.row("partForm", "status").input(), "New status…", {});
        QTRY_VERIFY(tree.notes()[2].detail.isEmpty());
    });
    QVERIFY(exists(desk.encounter(), Owner::ofEntry(Catalog::Statuses, "dazed")));
    QVERIFY(desk.workspace.document.scenario());
}

void TraitFormsTest::problemLeadsIntoItsPart()
{
    Desk desk;
    desk.open(thicket().replace(R"("amount": 2)", R"("amount": "self.helth")"));
    desk.showTab("bottomTabs", "Problems");
    const auto work = [&] {
        QVERIFY(desk.find<NoteList>("partTree").notes()[1].isStrong);
        QVERIFY(desk.row("partForm", "amount").input().hasFocus());
        desk.fillIn("partForm", "amount", "3");
    };
    inDialog([&] { clickRow(desk.find<NoteList>("problems"), 0); }, work, "Done");
    QVERIFY(desk.row("abilitiesForm", "triggers").isVisible());
    QVERIFY(summary(desk).contains("deal 3 fire damage"));
}

void TraitFormsTest::effectsHideTheShortWay()
{
    Desk desk;
    desk.open(thicket());
    showEntry(desk, "Ability: zap");
    desk.fillIn("abilitiesForm", "amount", "7");
    QVERIFY(summary(desk).contains("deal 7 damage"));
    editParts(desk, "abilitiesForm", "effects", [] { });
    QVERIFY(desk.row("abilitiesForm", "amount").isVisible());
    editParts(desk, "abilitiesForm", "effects", [&] {
        desk.key(Qt::Key_Insert);
        clickKind("Push");
    });
    QVERIFY(summary(desk).endsWith("deal 7 damage to the target, then push the target 1 tile"));
    for (const char* key : {"effect", "amount", "status"})
        QVERIFY(!desk.row("abilitiesForm", key).isVisible());
}

void TraitFormsTest::namesAndCostsAreTicked()
{
    Desk desk;
    desk.open(thicket());
    pickFrom(desk.row("unitForm", "traits").input(), "fire");
    QCOMPARE(written(desk.encounter(), Owner::ofUnit(0), "traits"), "thorns, fire");
    desk.fillIn("unitForm", "items", "thorns\r");
    QCOMPARE(written(desk.encounter(), Owner::ofUnit(0), "items"), "thorns");
    desk.fillIn("unitForm", "items", "fire,");
    QTRY_VERIFY(!desk.workspace.document.isCheckPending());
    desk.type(" thorns");
    QCOMPARE(written(desk.encounter(), Owner::ofUnit(0), "items"), "fire, thorns");

    showEntry(desk, "Ability: zap");
    pickFrom(desk.row("abilitiesForm", "costs").input(), "mana");
    desk.type("3");
    pickNew(desk.row("abilitiesForm", "costs").input(), "New resource…", "ammo");
    QVERIFY2(summary(desk).startsWith("For 1 action, 1 ammo and 3 mana"), qPrintable(summary(desk)));
    desk.choose("undo");
    QVERIFY(!exists(desk.encounter(), Owner::ofEntry(Catalog::Resources, "ammo")));
    QVERIFY(summary(desk).startsWith("For 1 action and 3 mana"));
}

void TraitFormsTest::modifierIsSweptFromItsForm()
{
    Desk desk;
    desk.open(thicket());
    showEntry(desk, "Trait: thorns");
    const Dialogs dialogs({[&](QWidget& dialog) {
        activate(dialog);
        clickPart(desk, 0);
        pickFrom(desk.row("partForm", "change").input(), "damage");
        QTRY_VERIFY(desk.workspace.document.scenario());
        QContextMenuEvent request(QContextMenuEvent::Mouse, {}, {});
        QApplication::sendEvent(&desk.row("partForm", "amount").input(), &request);
        clickEntry(*qobject_cast<QMenu*>(QApplication::activePopupWidget()), "&Sweep This");
    }});
    QTest::mouseClick(&desk.row("abilitiesForm", "modifiers").input(), Qt::LeftButton);
    QVERIFY(summary(desk).contains("Damage +1"));
    QTRY_VERIFY_WITH_TIMEOUT(desk.workspace.lab.result(StudyKind::Sweep) != nullptr, 60'000);
    QVERIFY(toQt(desk.workspace.lab.result(StudyKind::Sweep)->csv).contains("traits.thorns.modifiers[0].amount"));
}

void TraitFormsTest::numberInAPartIsTunedAndApplied()
{
    Desk desk;
    desk.open(thicket());
    desk.choose("studyTune");
    QCoreApplication::processEvents();
    const QString path = "traits.thorns.triggers[0].effects[0].amount";
    auto& box = *desk.find<QWidget>("tuneDials").findChild<QComboBox*>();
    pickFrom(box, "thorns (trait): Amount, in “Deal 2 fire damage to the attacker”");
    QVERIFY(box.toolTip().contains(path));
    for (QLineEdit* end : desk.find<QWidget>("tuneDials").findChildren<QLineEdit*>())
        if (end->isVisible() && end->accessibleName() == "to")
            end->setText("12");
    desk.find<QSpinBox>("studyRuns").setValue(200);
    desk.find<QDoubleSpinBox>("tuneTolerance").setValue(20);
    desk.find<QPushButton>("startStudy").click();
    QTRY_VERIFY_WITH_TIMEOUT(desk.workspace.lab.result(StudyKind::Tune) != nullptr, 60'000);
    QTRY_VERIFY(desk.find<QPushButton>("applyProposal").isVisible());
    const Proposal proposal = proposalsIn(desk.workspace.lab.result(StudyKind::Tune)->findings).at(0);
    desk.find<QPushButton>("applyProposal").click();
    QVERIFY(desk.encounter() == proposal.scenario->source());
    const QString triggers = written(desk.encounter(), trait("thorns"), "triggers");
    QVERIFY2(triggers.section("amount = ", 1).section(';', 0, 0).toDouble() > 2, qPrintable(triggers));
}

void TraitFormsTest::presetIsFoundAndGivenAsOneStep()
{
    Desk desk;
    desk.open(yard());
    const auto work = [&] {
        desk.type("overwatch");
        QVERIFY(desk.notes("presetList").contains("Squad shooters") && !desk.notes("presetList").contains("Poison"));
        QVERIFY(desk.notes("presetContents").contains("When an opponent steps"));
        pickFrom(desk.find<QComboBox>("presetBearer"), "Type: pest");
    };
    inDialog([&] { desk.choose("addPreset"); }, work, "Add");
    QCOMPARE(desk.spec("dog").abilities, std::vector{Record{"overwatch"}});
    QVERIFY(desk.spec("ada").abilities.empty() && !findType(desk.encounter(), presetBearer));
    QTRY_VERIFY(desk.workspace.document.scenario());
    desk.choose("undo");
    QVERIFY(desk.encounter() == encounterOf(yard()));
}

void TraitFormsTest::presetNeverOverwrites()
{
    const Rulebook preset = presetOf(R"(
        "rules": {"stats": {"level": 1, "heat": 2}, "traits": ["fire"]},
        "terrain": {"embers": {"glyph": "~", "damage": 1}},
        "statuses": {"burning": {"damage": 4}},
        "traits": {"fire": {"description": "Hot"},
                   "thorns": {"triggers": [{"when": "hits", "if": "!other.has.burning",
                                            "effects": [{"do": "give", "status": "burning"}]}]}},
        "unitTypes": {"bearer": {"traits": ["thorns"], "resources": {"action": 2}, "weapons": [{"name": "torch"}]}})");
    Encounter encounter =
        encounterOf(thicket().replace(R"("rules": {"baseHitChance": 70})",
                                      R"("rules": {"stats": {"level": 3}}, "terrain": {"water": {"glyph": "~"}})"));
    const Encounter before = encounter;
    const std::array ada{Owner::ofUnit(0)};
    QVERIFY(mergePreset(encounter, preset, ada, false));

    for (const Owner& owner : allOwners(before))
        QVERIFY(owner.kind != Owner::Kind::Entry || settingsOf(encounter, owner) == settingsOf(before, owner));
    QVERIFY(!exists(encounter, trait("fire2")));
    QCOMPARE(written(encounter, trait("thorns2"), "triggers"),
             "hits(if = !other.has.burning2; effects = [give(status = burning2)])");
    QCOMPARE(written(encounter, ada[0], "traits"), "thorns, thorns2");
    QCOMPARE(written(encounter, ada[0], "resources"), "action = 2");
    QCOMPARE(written(encounter, {}, "rules.stats"), "heat = 2; level = 3");
    QCOMPARE(legendOf(encounter).usersOwn().size(), 2U);
    QVERIFY(validate(encounter).empty());

    const Encounter once = encounter;
    QVERIFY(mergePreset(encounter, preset, ada, false) && encounter == once);
}

void TraitFormsTest::presetReachesUnitsThatOverrideTheirType()
{
    Encounter encounter = encounterOf(yard());
    QVERIFY(mergePreset(encounter, presetOf(R"("traits": {"keen": {}}, "unitTypes": {"bearer": {"traits": ["keen"]}})"),
                        std::array{Owner::ofUnit(3)}, false));
    encounter.rulebook.emplace();
    QVERIFY(mergePreset(
        encounter, presetOf(R"("traits": {"keen": {}, "wild": {}}, "unitTypes": {"bearer": {"traits": ["wild"]}})"),
        std::array{Owner::ofType("pest")}, true));
    QCOMPARE(written(encounter, Owner::ofUnit(1), "traits"), "wild");
    QCOMPARE(written(encounter, Owner::ofUnit(3), "traits"), "keen, wild");
    QCOMPARE(entriesOf(encounter, Owner::ofEntry(Catalog::Traits, {}, true)).size(), 2U);
}

void TraitFormsTest::presetForAWeaponGoesToEachOfAList()
{
    Encounter encounter = encounterOf(thicket().replace(
        R"("weapon": {"power": 3})", R"("weapons": [{"name": "axe", "traits": ["fire"]}, {"name": "bow"}])"));
    const Rulebook preset =
        presetOf(R"("traits": {"keen": {}}, "unitTypes": {"bearer": {"weapon": {"traits": ["keen"]}}})");
    QVERIFY(mergePreset(encounter, preset, std::array{Owner::ofUnit(0)}, false));
    QCOMPARE(written(encounter, Owner::ofUnit(0), "weapons"), "axe(traits = [fire, keen]), bow(traits = [keen])");
    QCOMPARE(written(encounter, Owner::ofUnit(0), "weapon.traits"), "");
}

void TraitFormsTest::everyPresetCanBeAddedAndAddedAgain()
{
    QVERIFY(presets().size() > 30);
    QStringList faults;
    for (const Preset& preset : presets()) {
        Encounter encounter = encounterOf(thicket());
        QVERIFY(mergePreset(encounter, preset.book, std::array{Owner::ofUnit(0)}, false));
        const Encounter once = encounter;
        const std::string name = toText(preset.book.settings.values.at("name"));
        if (!mergePreset(encounter, preset.book, std::array{Owner::ofUnit(0)}, false) || encounter != once)
            faults << toQt(name + " is added twice");
        for (const Diagnostic& error : validate(encounter))
            faults << toQt(name + ": " + toText(error));
    }
    QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
}

} // namespace trait_forms_test

SANDTABLE_SUITE(trait_forms_test, TraitFormsTest)
#include "trait_forms_test.moc"
