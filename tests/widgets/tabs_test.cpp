#include "core/editing/field_edits.h"
#include "core/editing/unit_edits.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/project_desk.h"

#include <QSignalSpy>

namespace tabs_test {

using namespace sandtable;
using namespace sandtable::test;

/// Two encounters in tabs and a third that is closed, all on one rulebook.
class TabsTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_desk = std::make_unique<ProjectDesk>();
        m_desk->putThreeEncounters();
        m_desk->openProject();
        turnTo("gate.json");
    }

    void cleanup() { m_desk.reset(); }

    void eachTabUndoesOnlyItsOwnEdits()
    {
        wound(3);
        m_desk->key(Qt::Key_Tab, Qt::ControlModifier);
        QCOMPARE(m_desk->spec("a").wounds, 0);
        wound(5);
        turnTo("gate.json");
        undo();
        QCOMPARE(m_desk->tabTitles(), (QStringList{"Fort •", "Gate"}));
        turnTo("fort.json");
        QCOMPARE(m_desk->spec("a").wounds, 5);
    }

    void undoOfARulebookEditLeavesTheOtherTabsEdit()
    {
        m_desk->setShared("imp", "stats.health", 30);
        turnTo("fort.json");
        QCOMPARE(imp().health, 30);
        m_desk->setShared("imp", "stats.movement", 2);
        turnTo("gate.json");
        undo();
        turnTo("fort.json");
        QCOMPARE(std::pair(imp().health, imp().movement), std::pair(11, 2));
        turnTo("gate.json");
        m_desk->press("redo");
        QCOMPARE(std::pair(imp().health, imp().movement), std::pair(30, 2));
    }

    void rulebookThatDiffersFromItsFileAlwaysCountsAsUnsaved()
    {
        m_desk->setShared("imp", "stats.health", 30);
        turnTo("fort.json");
        m_desk->setShared("imp", "stats.health", 40);
        turnTo("gate.json");
        undo();
        QCOMPARE(imp().health, 40);
        turnTo("fort.json");
        undo();
        QCOMPARE(imp().health, 30);
        QTRY_VERIFY(m_desk->tabTitles().join(' ').contains("•"));
    }

    void tabThatOpensLaterHasTheUnsavedRulebookAndSoDoTheClosedOnesOdds()
    {
        const double before = m_desk->settledOdds("moor.json");
        m_desk->setShared("imp", "stats.health", 90);
        QTRY_VERIFY_WITH_TIMEOUT(m_desk->settledOdds("moor.json") < before - 0.2, 60'000);
        turnTo("moor.json");
        QCOMPARE(imp().health, 90);
        QCOMPARE(m_desk->tabTitles(), (QStringList{"Fort", "Gate •", "Moor"}));
    }

    void savingInAnyTabSavesTheRulebookForAll()
    {
        const QByteArray fort = m_desk->onDisk("fort.json");
        m_desk->setShared("imp", "stats.health", 30);
        turnTo("fort.json");
        m_desk->press("save");
        QVERIFY(m_desk->onDisk("rules.json").contains("30"));
        QCOMPARE(m_desk->onDisk("fort.json"), fort);
        QCOMPARE(m_desk->tabTitles(), (QStringList{"Fort", "Gate"}));
        turnTo("gate.json");
        undo();
        m_desk->press("save");
        QVERIFY(!m_desk->onDisk("rules.json").contains("30"));
    }

    void discardingATabTakesBackItsRulebookEditsOnly()
    {
        m_desk->setShared("imp", "stats.health", 30);
        turnTo("fort.json");
        m_desk->setShared("imp", "stats.movement", 2);
        const Dialogs dialogs({Dialogs::button("Cancel"), Dialogs::button("Discard")});
        m_desk->key(Qt::Key_W, Qt::ControlModifier);
        QCOMPARE(m_desk->tabTitles().size(), 2);
        m_desk->key(Qt::Key_W, Qt::ControlModifier);
        QCOMPARE(m_desk->tabTitles(), QStringList{"Gate •"});
        QCOMPARE(std::pair(imp().health, imp().movement), std::pair(30, 5));
    }

    void discardingLeavesWhatAnotherTabHasSavedOrChangedSince()
    {
        wound(3);
        m_desk->setShared("imp", "stats.health", 30);
        turnTo("fort.json");
        m_desk->press("save");
        turnTo("gate.json");
        m_desk->setShared("imp", "stats.movement", 2);
        m_desk->setShared("imp", "stats.speed", 3);
        turnTo("fort.json");
        m_desk->setShared("imp", "stats.movement", 7);
        discard("gate.json");
        QCOMPARE(std::tuple(imp().health, imp().movement, imp().speed), std::tuple(30, 7, Stats().speed));
    }

    void discardingLeavesAColleaguesChange()
    {
        turnTo("fort.json");
        wound(3);
        m_desk->put("rules.json", m_desk->onDisk("rules.json").replace("11", "77"));
        QTRY_COMPARE(imp().health, 77);
        discard("fort.json");
        QCOMPARE(imp().health, 77);
    }

    void renamingThatIsTakenBackKeepsAnotherTabsEditsToTheType()
    {
        turnTo("moor.json");
        m_desk->document().edit("Rename", [](Encounter& edited) { renameType(edited, "imp", "devil"); });
        turnTo("fort.json");
        m_desk->setShared("devil", "stats.health", 33);
        turnTo("gate.json");
        m_desk->document().edit("Retype", [](Encounter& edited) { edited.units[0].type = "devil"; });
        turnTo("moor.json");
        undo();
        turnTo("gate.json");
        QCOMPARE(std::pair(m_desk->spec("a").type, imp().health), std::pair(std::string("imp"), 33));
    }

    void savingARenamingOffersToSaveTheTabsThatFollowedIt()
    {
        turnTo("moor.json");
        m_desk->document().edit("Rename", [](Encounter& edited) { renameType(edited, "imp", "devil"); });
        const Dialogs dialogs({Dialogs::button("Save Them")});
        m_desk->press("save");
        QVERIFY(m_desk->onDisk("fort.json").contains("devil") && m_desk->onDisk("gate.json").contains("devil"));
    }

    void deletingASharedTypeNamesTheEncountersThatNeedIt()
    {
        m_desk->tab().workspace().editor.setUnitType("imp", "foes");
        const Dialogs dialogs({Dialogs::button("Cancel")});
        m_desk->choose("deleteType");
        QVERIFY(dialogs.said().contains("Fort\nMoor") && !m_desk->document().isModified());
    }

    void closingTheWindowAsksOnceForAllTabs()
    {
        wound(3);
        turnTo("fort.json");
        wound(5);
        const Dialogs dialogs({Dialogs::button("Cancel"), Dialogs::button("Save All")});
        QVERIFY(!m_desk->window.close());
        QVERIFY(dialogs.said().contains("Fort\nGate"));
        QVERIFY(m_desk->window.close());
        QVERIFY(m_desk->onDisk("gate.json").contains(R"("wounds": 3)"));
        QVERIFY(m_desk->onDisk("fort.json").contains(R"("wounds": 5)"));
    }

    void colleaguesRulebookReachesEveryTab()
    {
        m_desk->put("rules.json", m_desk->onDisk("rules.json").replace("11", "77"));
        QTRY_COMPARE(imp().health, 77);
        turnTo("fort.json");
        QTRY_COMPARE(imp().health, 77);
        QCOMPARE(m_desk->tabTitles(), (QStringList{"Fort", "Gate"}));
    }

    void conflictOverTheRulebookIsAskedAboutOnce()
    {
        m_desk->setShared("imp", "stats.movement", 2);
        const Dialogs dialogs({Dialogs::button("Reload")});
        m_desk->put("rules.json", m_desk->onDisk("rules.json").replace("11", "77"));
        QTRY_COMPARE(imp().health, 77);
        QTest::qWait(500);
        QCOMPARE(m_desk->tabTitles(), (QStringList{"Fort", "Gate"}));
    }

    void crashLosesNothingInAnyTab()
    {
        wound(3);
        m_desk->setShared("imp", "stats.health", 30);
        QSignalSpy gateCopied(&m_desk->tab().files().autosave(), &Autosave::written);
        turnTo("fort.json");
        QVERIFY(gateCopied.wait(60'000));
        m_desk->setShared("imp", "stats.health", 40);
        m_desk->setShared("imp", "stats.movement", 2);
        QVERIFY(QSignalSpy(&m_desk->tab().files().autosave(), &Autosave::written).wait(60'000));
        QTRY_VERIFY(gateCopied.size() > 1);
        const std::shared_ptr<FreshProfile> profile = m_desk->profile;
        m_desk.reset();

        m_desk = std::make_unique<ProjectDesk>(profile);
        const Dialogs dialogs({Dialogs::button("Recover")});
        m_desk->window.opener().offerRecovery();
        QCOMPARE(m_desk->workbench.project.name(), "game");
        m_desk->choose("saveAll");
        QVERIFY(m_desk->onDisk("gate.json").contains(R"("wounds": 3)"));
        QVERIFY(m_desk->onDisk("rules.json").contains(R"("health": 40, "movement": 2)"));
        QVERIFY(Autosave::leftovers().empty());
    }

    void saveAsNeverTakesTheFileOfAnotherTab()
    {
        const QByteArray fort = m_desk->onDisk("fort.json");
        const Dialogs dialogs({Dialogs::button("OK")});
        QVERIFY(!m_desk->tab().files().saveTo(m_desk->pathOf("fort.json")));
        QVERIFY(dialogs.said().contains("open in another tab"));
        QCOMPARE(m_desk->onDisk("fort.json"), fort);
    }

    void renamedSharedTypeIsRenamedInEveryEncounter()
    {
        const Dialogs dialogs({Dialogs::button("Change Them")});
        m_desk->document().edit("Rename", [](Encounter& edited) { renameType(edited, "imp", "devil"); });
        QTRY_COMPARE(m_desk->tabTitles(), (QStringList{"Fort •", "Gate •", "Moor •"}));
        m_desk->choose("saveAll");
        for (const char* name : {"rules.json", "fort.json", "gate.json", "moor.json"})
            QVERIFY2(m_desk->onDisk(name).contains("devil") && !m_desk->onDisk(name).contains("imp"), name);
        undo();
        turnTo("moor.json");
        QCOMPARE(m_desk->encounter().units[1].type, "imp");
    }

    void tabThatWasLongOutOfViewCanStillBeEdited()
    {
        for (int copies = 0; copies < 7; ++copies) {
            const QString name = QString("copy-%1.json").arg(copies);
            m_desk->put(name, m_desk->onDisk("moor.json"));
            m_desk->window.opener().open(m_desk->pathOf(name));
        }
        turnTo("gate.json");
        m_desk->fillIn("unitForm", "stats.health", "25");
        QCOMPARE(m_desk->spec("a").stats.health, 25);
    }

    void battlePlayedByHandOutlastsAVisitToAnotherTab()
    {
        m_desk->choose("playByHand");
        m_desk->awaitMyTurn();
        m_desk->key(Qt::Key_Tab, Qt::ControlModifier);
        QVERIFY(!m_desk->tab().workspace().branches.current().isByHand);
        m_desk->key(Qt::Key_Tab, Qt::ControlModifier);
        QVERIFY(m_desk->tab().workspace().hand.actor());
    }

private:
    void turnTo(const QString& name) const
    {
        m_desk->clickListed(name);
        m_desk->settle();
    }

    void discard(const QString& name) const
    {
        turnTo(name);
        const Dialogs dialogs({Dialogs::button("Discard")});
        m_desk->key(Qt::Key_W, Qt::ControlModifier);
        m_desk->settle();
    }

    void wound(std::int64_t wounds) const
    {
        m_desk->document().edit("Wound",
                                [&](Encounter& edited) { setField(edited, Owner::ofUnit(0), "wounds", wounds); });
    }

    void undo() const { m_desk->key(Qt::Key_Z, Qt::ControlModifier); }
    Stats imp() const { return m_desk->spec("b").stats; }

    std::unique_ptr<ProjectDesk> m_desk;
};

} // namespace tabs_test

SANDTABLE_SUITE(tabs_test, TabsTest)
#include "tabs_test.moc"
