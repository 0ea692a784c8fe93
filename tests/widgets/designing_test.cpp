#include "core/editing/field_edits.h"
#include "core/editing/map_edits.h"
#include "core/files/encounters/encounter_file.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/common/controls.h"
#include "widgets/editor/edit_pane.h"
#include "widgets/editor/type_list.h"
#include "widgets/forms/designer_words.h"
#include "widgets/forms/unit_table.h"
#include "widgets/models/support/bundled.h"

#include <QCheckBox>
#include <QMenu>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTabBar>
#include <QTabWidget>

namespace designing_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// Only power and armour count in a strike.
QByteArray armoury()
{
    return yard()
        .replace(R"("maxHitChance": 100)", R"("stats": {"armour": 1, "luck": 0},
            "formulas": {"hitChance": "100", "damage": "attacker.power - target.armour"})")
        .replace(R"("health": 12)", R"("health": 12, "armour": 3)");
}

void tap(QWidget& widget)
{
    QCoreApplication::processEvents();
    QVERIFY2(widget.isVisible(), qPrintable(widget.objectName()));
    QTest::mouseClick(&widget, Qt::LeftButton);
    QCoreApplication::processEvents();
}

QStringList textsOf(const QListWidget& list)
{
    QStringList texts;
    for (int row = 0; row < list.count(); ++row)
        texts << list.item(row)->text();
    return texts;
}

QMenu& submenuOf(const QMenu& menu, const QString& text)
{
    for (const QAction* entry : menu.actions())
        if (entry->text() == text)
            return *QMenu::menuInAction(entry);
    qFatal("The menu has no \"%s\"", qPrintable(text));
}

} // namespace

class DesigningTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_desk = std::make_unique<Desk>();
        m_desk->open(armoury());
    }

    void cleanup() { m_desk.reset(); }

    void formBeginsWithHealthAndTheGamesOwnStats()
    {
        QCOMPARE(keysShown("unitForm").mid(0, 7).join(' '),
                 "stats.health stats.armour stats.luck stats.speed stats.movement stats.physicalPower name");
        for (const char* key : {"faceDown", "boldness", "windUpMs", "stats.courage", "sightRange", "story.file"})
            QVERIFY2(!keysShown("unitForm").contains(key), key);
        tap(within<QToolButton>("unitForm", "more:Stats"));
        QVERIFY(keysShown("unitForm").contains("stats.courage"));
        QTest::keyClicks(&within<QLineEdit>("unitForm", "filter"), "wind");
        QCOMPARE(keysShown("unitForm"), QStringList{"windUpMs"});
    }

    void statAppearsOnceAFormulaReadsIt()
    {
        m_desk->showTab("formTabs", "Rules");
        m_desk->fillIn("rulesForm", "rules.formulas.hitChance", "90 - target.evade + 0");
        m_desk->showTab("formTabs", "Unit");
        QVERIFY(keysShown("unitForm").contains("stats.physicalEvade"));
        QVERIFY(!keysShown("unitForm").contains("stats.magicEvade"));
    }

    void foldIsRememberedButHidesNoProblem()
    {
        tap(within<QToolButton>("unitForm", "fold:Stats"));
        QCOMPARE(keysShown("unitForm").front(), "name");
        const std::shared_ptr<FreshProfile> profile = m_desk->profile;
        m_desk.reset();
        m_desk = std::make_unique<Desk>(profile);
        m_desk->open(armoury());
        QCOMPARE(keysShown("unitForm").front(), "name");
        m_desk->workspace.document.edit(
            "Spoil", [](Encounter& edited) { setField(edited, Owner::ofUnit(0), "stats.courage", std::int64_t{-1}); });
        QTRY_COMPARE(keysShown("unitForm").mid(0, 2).join(' '), "stats.courage name");
    }

    void ownStatIsAddedRenamedAndRemovedAsARow()
    {
        m_desk->press("declareStats");
        tap(m_desk->row("rulesForm", "rules.stats").input());
        m_desk->type("grit\r2+3");
        QVERIFY(extraStatsOf(m_desk->encounter()) == (ExtraStats{{"armour", 1}, {"grit", 5}, {"luck", 0}}));

        typeOver(within<QLineEdit>("rulesForm", "name:armour"), "plate\r");
        QCOMPARE(m_desk->spec("dog").extraStats.at("plate"), 3);
        QCOMPARE(resolve(m_desk->encounter()).rules.formulas.damage, "attacker.power - target.plate");
        for (const char* refused : {"luck\r", "health\r", "two words\r"})
            typeOver(within<QLineEdit>("rulesForm", "name:plate"), refused);
        QCOMPARE(within<QLineEdit>("rulesForm", "name:plate").text(), "plate");

        tap(within<QToolButton>("rulesForm", "remove:plate"));
        QVERIFY(extraStatsOf(m_desk->encounter()) == (ExtraStats{{"grit", 5}, {"luck", 0}}));
        QVERIFY(!m_desk->encounter().units[3].settings.values.contains("stats.plate"));
        m_desk->key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(m_desk->spec("dog").extraStats.at("plate"), 3);
    }

    void formulaOfSeveralLinesGrowsSavesAndIsWorkedOut()
    {
        m_desk->showTab("formTabs", "Rules");
        const QWidget& box = m_desk->row("rulesForm", "rules.formulas.damage").input();
        m_desk->fillIn("rulesForm", "rules.formulas.damage", "1");
        QCoreApplication::processEvents();
        const int oneLine = box.height();
        m_desk->type(" +\r2");
        m_desk->key(Qt::Key_Return, Qt::ShiftModifier);
        m_desk->type("* 3\r");
        QTRY_VERIFY(box.height() > 2 * oneLine);
        QTRY_VERIFY(m_desk->text("rules.formulas.damage.preview").endsWith("= 7"));
        m_desk->choose("save");
        Diagnostics problems;
        const auto saved = readEncounter(contentsOf(m_desk->workspace.document.path()).toStdString(), problems);
        QCOMPARE(resolve(saved.value()).rules.formulas.damage, "1 +\n2\n* 3");
    }

    void sumIsWorkedOutInAFormACellAndASpinBox()
    {
        m_desk->fillIn("unitForm", "stats.health", "8+2*3\r");
        QCOMPARE(m_desk->spec("ada").stats.health, 14);
        QCOMPARE(static_cast<QLineEdit&>(m_desk->row("unitForm", "stats.health").input()).text(), "14");
        for (const char* refused : {"7/2\r", "1/0\r", "2d6\r"})
            m_desk->fillIn("unitForm", "stats.health", refused);
        QCOMPARE(m_desk->spec("ada").stats.health, 14);
        m_desk->fillIn("unitForm", "stats.armour", "0.1+0.2");
        QCOMPARE(m_desk->spec("ada").extraStats.at("armour"), 0.3);

        m_desk->press("heightTool");
        typeOver(m_desk->find<QSpinBox>("levelToPaint"), "1+2\r");
        QCOMPARE(m_desk->workspace.editor.level(), 3);

        m_desk->showTab("bottomTabs", "Units");
        auto& table = m_desk->find<UnitTable>();
        table.setFocus();
        clickRow(table, 2, table.columnOf("stats.health"));
        m_desk->type("(4+1)*4\r");
        QTRY_COMPARE(m_desk->spec("bat").stats.health, 20);
    }

    void checkBoxShowsMixedAndGoesBackToTheType()
    {
        m_desk->workspace.selection.select({"cob"});
        FieldRow& row = m_desk->revealed("unitForm", "counters");
        auto& box = static_cast<QCheckBox&>(row.input());
        QVERIFY(box.isChecked());
        m_desk->key(Qt::Key_Space);
        QVERIFY(!m_desk->spec("cob").counters && row.findChild<QLabel*>()->property("overrides").toBool());
        m_desk->workspace.selection.select({"cob", "bat"});
        QCOMPARE(box.checkState(), Qt::PartiallyChecked);
        tap(*row.findChild<QToolButton*>());
        QCOMPARE(box.checkState(), Qt::Checked);
        tap(box);
        QVERIFY(!m_desk->spec("cob").counters && !m_desk->spec("bat").counters);
    }

    void paletteHasTheUsersTypesFirstAndSearchesThemAll()
    {
        m_desk->showTab("formTabs", "Types");
        auto& list = m_desk->find<TypeList>();
        QCOMPARE(textsOf(list), (QStringList{"Your types", "pest", "Stock types (14)"}));
        const int folded = list.height();
        clickRow(list, 2);
        QTRY_COMPARE(list.count(), 17);
        QVERIFY(list.height() > folded);
        clickRow(list, 2);
        QTRY_COMPARE(list.count(), 3);
        QTest::keyClicks(&m_desk->find<QLineEdit>("typeSearch"), "gob");
        QCOMPARE(textsOf(list), (QStringList{"Stock types (1)", "goblin"}));
    }

    void newTypeIsSharedWhereThereIsARulebook()
    {
        m_desk->write("book.json", R"({"format": "sandtable-rulebook", "version": 1})");
        m_desk->open(yard().replace(R"("map")", R"("rulebook": "book.json", "map")"));
        m_desk->showTab("formTabs", "Types");
        QCOMPARE(m_desk->text("typeHomeText"), "Only in this encounter");
        m_desk->press("newType");
        const QString name = "lord-high-executioner";
        m_desk->type(name + '\r');
        QTRY_VERIFY(exists(m_desk->encounter(), Owner::ofType(name.toStdString(), true)));
        QVERIFY(m_desk->text("typeHomeText").startsWith("Shared"));
        auto& list = m_desk->find<TypeList>();
        QCOMPARE(textsOf(list).mid(0, 4), (QStringList{"Only in this encounter", "pest", "Shared in book.json", name}));
        QVERIFY(list.visualItemRect(list.itemOf(name)).width() > 32 + list.fontMetrics().horizontalAdvance(name));

        const QSignalSpy asked(&m_desk->workspace, &Workspace::typeUsesWanted);
        clickEntry(menuAt(*list.viewport(), list.visualItemRect(list.itemOf("pest")).center()),
                   "&Find Where It Is Used");
        QCOMPARE(asked.at(0).at(0).toString(), "pest");
        QCOMPARE(m_desk->workspace.editor.tool(), ToolKind::Select);
        QTest::mouseClick(&m_desk->find<QToolButton>("changeTypeHome"), Qt::LeftButton);
        QVERIFY(findType(m_desk->encounter(), "pest")->inRulebook);
    }

    void sharedTypeTakesWhatItNeedsWithIt()
    {
        m_desk->write("book.json", R"({"format": "sandtable-rulebook", "version": 2})");
        m_desk->open(yard()
                         .replace(R"("version": 1)", R"("version": 2, "rulebook": "book.json",
            "abilities": {"sting": {"status": "sore", "if": "!other.has.hardy"}, "spare": {}},
            "statuses": {"sore": {"damage": 1}}, "traits": {"hardy": {}})")
                         .replace(R"("sprite": "goblin")", R"("sprite": "goblin", "abilities": ["sting"])"));
        m_desk->showTab("formTabs", "Types");
        tap(m_desk->find<QToolButton>("changeTypeHome"));
        QStringList shared;
        for (const Owner& owner : allOwners(m_desk->encounter()))
            if (owner.inRulebook && !owner.name.empty())
                shared << toQt(owner.name);
        QCOMPARE(shared.join(' '), "sting sore hardy pest");
    }

    void terrainPresetIsMadeAndInHandWithOneClick()
    {
        m_desk->showTab("formTabs", "Terrain");
        auto& gallery = m_desk->find<QListWidget>("terrainGallery");
        clickRow(gallery, static_cast<int>(textsOf(gallery).indexOf("Forest")));
        click(m_desk->map(), {5, 2});
        QCOMPARE(legendOf(m_desk->encounter()).at(m_desk->encounter().map, {5, 2}).moveCost, 2);
        m_desk->fillIn("terrainForm", "moveCost", "3");
        for (const QAction* preset : m_desk->find<QToolButton>("addTerrain").menu()->actions())
            if (preset->objectName().startsWith("terrainPreset:"))
                m_desk->choose(preset->objectName());
        m_desk->settle();
        QCOMPARE(std::ssize(entriesIn(m_desk->encounter(), Catalog::Terrain)), gallery.count());
        QCOMPARE(legendOf(m_desk->encounter()).at(m_desk->encounter().map, {5, 2}).moveCost, 3);
        QCOMPARE(m_desk->notes("problems"), "No problems |  | ");
    }

    void presetIsOfferedToTheTypeBeingEdited()
    {
        m_desk->showTab("formTabs", "Types");
        const Dialogs dialogs({[](QWidget& dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>("presetSearch"), "overwatch");
            Dialogs::button("Add")(dialog);
        }});
        m_desk->press("presetForType");
        QCOMPARE(toText(shownValue(m_desk->encounter(), Owner::ofType("pest"), "abilities")), "overwatch");
    }

    void rightClickGivesAMenuAndKeepsTheTool()
    {
        m_desk->press("brushTool");
        clickEntry(submenuOf(menuOn({3, 1}), "&Side"), "party");
        QCOMPARE(m_desk->spec("cob").side, "party");
        clickEntry(menuOn({3, 1}), "Cu&t\tCtrl+X");
        clickEntry(menuOn({5, 2}), "&Paste Here");
        QCOMPARE(m_desk->spec("cob").at, (Tile{5, 2}));
        clickEntry(menuOn({4, 0}), "Place pest &Here");
        QCOMPARE(m_desk->spec("pest").at, (Tile{4, 0}));
        clickEntry(submenuOf(menuOn({5, 0}), "Chan&ge the Tile To"), "wall");
        QCOMPARE(m_desk->encounter().map.rows[0], ".....#");
        clickEntry(menuOn({2, 2}), "Edit Its T&ype, pest");
        QVERIFY(m_desk->row("typeForm", "stats.health").isVisible());
        QCOMPARE(m_desk->workspace.editor.tool(), ToolKind::Brush);
    }

    void blankMapLeadsToABattle()
    {
        QVERIFY(!m_desk->find<QWidget>("nextSteps").isVisible());
        m_desk->workspace.document.reset(blankEncounter(8, 6, false), {});
        QTRY_COMPARE(m_desk->notes("problems"), "Next, place the party on the map. |  | ");
        for (const auto& [advice, tile] : {std::pair("Place the party", Tile{1, 1}), {"place some foes", Tile{6, 4}}}) {
            QTRY_VERIFY(m_desk->text("nextStep").contains(advice));
            tap(m_desk->find<QWidget>("takeNextStep"));
            click(m_desk->map(), tile);
        }
        QTRY_VERIFY(m_desk->workspace.document.scenario());
        tap(m_desk->find<QWidget>("takeNextStep"));
        QVERIFY(m_desk->row("goalsForm", "rules.objective").isVisible());
        QVERIFY(!m_desk->find<QWidget>("nextSteps").isVisible());
        m_desk->find<QWidget>("nextSteps").show();
        m_desk->press("closeNextSteps");
        QVERIFY(!m_desk->find<QWidget>("nextSteps").isVisible());
    }

    void goalIsSetInOnePlace()
    {
        m_desk->showTab("formTabs", "Rules");
        QVERIFY(keysShown("rulesForm").contains("rules.clock") && !keysShown("rulesForm").contains("rules.objective"));
        m_desk->showTab("formTabs", "Goals");
        auto& box = static_cast<QComboBox&>(m_desk->row("goalsForm", "rules.objective").input());
        QCOMPARE(box.currentText(), "defeating every foe");
        QTest::keyClick(&box, Qt::Key_Down);
        QTRY_VERIFY(m_desk->notes("problems").startsWith("The party is to reach an exit, but the map has none."));
        m_desk->choose("new:objectives");
        QCOMPARE(within<QLabel>("goalsForm", "summary").text(), "Defeat every foe (objective1)");
    }

    void pathsProblemsAndChoicesAreInWords()
    {
        const Encounter& encounter = m_desk->encounter();
        QCOMPARE(pathInWords(encounter, "units.ada.stats.health"), "Ada: Health");
        QCOMPARE(pathInWords(encounter, "unitTypes.pest.stats.armour"), "pest (type): Armour");
        QCOMPARE(pathInWords(encounter, "rules.turnLimit"), "Turn limit");
        QCOMPARE(pathInWords(encounter, "units.nobody.name"), "units.nobody.name");
        m_desk->fillIn("unitForm", "weapon.minRange", "3");
        QTRY_VERIFY(!m_desk->workspace.problems().empty());
        QCOMPARE(problemInWords(encounter, m_desk->workspace.problems().front()),
                 "Ada: Shortest range. It is 3. Use at most Longest range, which is 1.");
        for (const char* tab : {"Rules", "Goals"})
            m_desk->showTab("formTabs", tab);
        const QRegularExpression hump("[a-z][A-Z]");
        for (const char* form : {"unitForm", "rulesForm", "goalsForm"})
            for (const QComboBox* box : m_desk->find<QWidget>(form).findChildren<QComboBox*>())
                for (int index = 0; index < box->count() && !box->isEditable(); ++index)
                    QVERIFY2(!box->itemText(index).contains(hump), qPrintable(box->itemText(index)));
    }

    void paneFitsItsRoomAndTakesAPreview()
    {
        QWidget room;
        applyTheme(Theme::Dark, room);
        auto& pane = *new EditPane(m_desk->workspace);
        makeRow(&room, noGaps, {&pane});
        m_desk->workspace.document.reset(samples().front(), {});
        QWidget preview;
        pane.setPreview(&preview);
        room.show();
        const auto& tabs = *pane.findChild<QTabWidget*>("formTabs");
        for (const QSize size :
             {QSize(1650, 930), QSize(1130, 620), QSize(780, 420), QSize(300, 600), QSize(250, 300)}) {
            room.resize(size);
            QTRY_COMPARE(pane.size(), size);
            QCoreApplication::processEvents();
            QCOMPARE(preview.isVisible(), size.height() >= 520);
            QVERIFY(tabs.tabBar()->sizeHint().width() <= tabs.width());
            QVERIFY(tabs.tabBar()->tabRect(tabs.count() - 1).right() < tabs.width());
            QVERIFY(size.width() < 700 || tabs.width() * 5 < size.width() * 2);
            for (const FieldRow* row : tabs.currentWidget()->findChildren<FieldRow*>())
                QVERIFY(!row->isVisible()
                        || row->input().mapTo(&tabs, row->input().rect().topRight()).x() < tabs.width());
        }
        pane.setPreview(nullptr);
        QVERIFY(preview.parentWidget() == nullptr);
    }

private:
    template <typename Widget>
    Widget& within(const QString& form, const QString& name) const
    {
        auto* widget = m_desk->find<QWidget>(form).findChild<Widget*>(name);
        if (widget == nullptr)
            qFatal("The form has no \"%s\"", qPrintable(name));
        return *widget;
    }

    QStringList keysShown(const QString& form) const
    {
        QStringList keys;
        for (const FieldRow* row : m_desk->find<QWidget>(form).findChildren<FieldRow*>())
            if (row->isVisible())
                keys << row->objectName();
        return keys;
    }

    void typeOver(QWidget& box, const QString& text) const
    {
        box.setFocus();
        m_desk->key(Qt::Key_A, Qt::ControlModifier);
        m_desk->type(text);
    }

    QMenu& menuOn(Tile tile) const { return menuAt(*m_desk->map().viewport(), pointOn(m_desk->map(), tile)); }

    std::unique_ptr<Desk> m_desk;
};

} // namespace designing_test

SANDTABLE_SUITE(designing_test, DesigningTest)
#include "designing_test.moc"
