#include "core/files/encounters/encounter_file.h"
#include "core/model/fields.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/forms/designer_words.h"
#include "widgets/forms/field_order.h"
#include "widgets/forms/matchup_table.h"
#include "widgets/forms/unit_table.h"

#include <QScrollArea>
#include <QScrollBar>
#include <QToolButton>

namespace forms_test {

using namespace sandtable;
using namespace sandtable::test;

class FormsTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_desk = std::make_unique<Desk>();
        m_desk->open(yard());
    }

    void cleanup()
    {
        m_desk.reset();
        QLocale::setDefault(QLocale::c());
    }

    void everyDescribedFieldHasARowWithItsHelp()
    {
        const auto check = [&](const char* form, const FieldInfo& field) {
            const auto* row =
                m_desk->find<QWidget>(form).findChild<FieldRow*>(QString::fromStdString(std::string(field.key)));
            QVERIFY2((row == nullptr) == field.isBookkeeping && !field.help.empty(), std::string(field.key).c_str());
            QVERIFY(field.isBookkeeping || row->explanation().contains(helpInWords(field)));
        };
        for (const char* tab : {"Rules", "Goals", "Effects"})
            m_desk->showTab("formTabs", tab);
        for (const FieldInfo& field : unitFields())
            check("unitForm", field);
        for (const FieldInfo& field : encounterFields())
            if (field.key != "variants")
                check(isGoalField(field.key) ? "goalsForm" : "rulesForm", field);
        for (const FieldInfo& field : effectSettings())
            check("effectsForm", field);
        QVERIFY(m_desk->row("unitForm", "weapon.hits").explanation().contains("From 1 to 100."));
    }

    void valueTypedWithoutEnterStaysWithItsUnit()
    {
        m_desk->fillIn("unitForm", "stats.health", "37");
        QTest::mouseClick(m_desk->map().viewport(), Qt::LeftButton, {}, pointOn(m_desk->map(), {3, 1}));
        QCOMPARE(m_desk->spec("ada").stats.health, 37);
        QCOMPARE(m_desk->spec("cob").stats.health, 5);
        QCOMPARE(shown("stats.health"), "5");
    }

    void typingIsOneUndoStepEvenFromInsideTheField()
    {
        m_desk->fillIn("unitForm", "stats.health", "125");
        m_desk->key(Qt::Key_Up);
        QCOMPARE(m_desk->spec("ada").stats.health, 126);
        m_desk->key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(shown("stats.health"), "10");
        QVERIFY(!m_desk->workspace.document.isModified());
    }

    void decimalCommaGivesTheSameFileAsAPoint()
    {
        m_desk->fillIn("unitForm", "weapon.multiplier", "1.5");
        const std::string english = writeEncounter(m_desk->encounter());
        QLocale::setDefault(QLocale(QLocale::German, QLocale::Germany));
        m_desk->open(yard());
        m_desk->fillIn("unitForm", "weapon.multiplier", "1,5");
        QCOMPARE(m_desk->spec("ada").weapon.multiplier, 1.5);
        QCOMPARE(writeEncounter(m_desk->encounter()), english);
        QVERIFY(fromTyped(*findField(unitFields(), "stats.health"), "1.000") == Value(std::int64_t{1000}));
        QVERIFY(!fromTyped(*findField(unitFields(), "weapon.multiplier"), "1.500"));
    }

    void textThatIsNoNumberIsMarkedAndNotTaken()
    {
        m_desk->fillIn("unitForm", "stats.health", "37.5");
        QVERIFY(m_desk->row("unitForm", "stats.health").explanation().contains("type a whole number"));
        m_desk->map().setFocus();
        QCOMPARE(shown("stats.health"), "10");
        QVERIFY(!m_desk->workspace.document.isModified());
    }

    void scrollingAFormChangesNoValue()
    {
        auto& scroll = *m_desk->find<QWidget>("unitForm").findChild<QScrollArea*>("rows");
        QVERIFY(!scroll.findChildren<FieldRow*>().isEmpty());
        for (const FieldRow* row : scroll.findChildren<FieldRow*>()) {
            row->input().setFocus();
            QWheelEvent wheel({4, 4}, row->input().mapToGlobal(QPoint(4, 4)), {}, {0, -120}, {}, {}, Qt::NoScrollPhase,
                              false);
            QCoreApplication::sendEvent(&row->input(), &wheel);
            QVERIFY2(!wheel.isAccepted(), qPrintable(row->objectName()));
        }
        QVERIFY(scroll.verticalScrollBar()->maximum() > 0);
        QVERIFY(scroll.widget()->width() <= scroll.viewport()->width());
        QVERIFY(!m_desk->workspace.document.isModified());
    }

    void overrideIsMarkedAndCanBeReverted()
    {
        click(m_desk->map(), {2, 2});
        FieldRow& health = m_desk->row("unitForm", "stats.health");
        QVERIFY(health.findChild<QLabel*>()->property("overrides").toBool());
        QVERIFY(!m_desk->row("unitForm", "stats.speed").findChild<QToolButton*>()->isVisible());
        QTest::mouseClick(health.findChild<QToolButton*>(), Qt::LeftButton);
        QCOMPARE(shown("stats.health"), "5");
        QVERIFY(!health.findChild<QLabel*>()->property("overrides").toBool());
    }

    void severalUnitsAreEditedAtOnce()
    {
        click(m_desk->map(), {2, 2});
        click(m_desk->map(), {3, 1}, Qt::ShiftModifier);
        QCOMPARE(shown("stats.health"), "");
        QCOMPARE(shown("stats.speed"), "4");
        m_desk->fillIn("unitForm", "stats.health", "20");
        QCOMPARE(m_desk->spec("dog").stats.health, 20);
        QCOMPARE(m_desk->spec("cob").stats.health, 20);
        QCOMPARE(m_desk->spec("bat").stats.health, 5);
    }

    void choicesSidesAndIdsAreEdited()
    {
        QTest::keyClick(&m_desk->row("unitForm", "weapon.damageType").input(), Qt::Key_Down);
        QCOMPARE(m_desk->spec("ada").weapon.damageType, DamageType::Magical);
        m_desk->fillIn("unitForm", "side", "pirates");
        QCOMPARE(m_desk->spec("ada").side, "pirates");
        m_desk->fillIn("unitForm", "id", "cobra");
        QCOMPARE(m_desk->spec("cobra").name, "Ada");
        QCOMPARE(m_desk->spec("cob").name, "Cob");
        m_desk->showTab("formTabs", "Effects");
        QTest::keyClick(&m_desk->row("effectsForm", "effects/reduceMotion").input(), Qt::Key_Space);
        QVERIFY(m_desk->workspace.preferences.isOn(Setting::ReduceMotion));
    }

    void switchingTheClockGivesAFightAndSaysWhatIsUnused()
    {
        m_desk->showTab("formTabs", "Rules");
        QTest::keyClick(&m_desk->row("rulesForm", "rules.clock").input(), Qt::Key_Down);
        m_desk->settle();
        QVERIFY(m_desk->world().scenario().isRealTime());
        QVERIFY(m_desk->workspace.playback.timeline()->head().isOver());
        QVERIFY(m_desk->row("unitForm", "stats.speed").explanation().startsWith("Not used in real time."));
        m_desk->press("hardPreset");
        QCOMPARE(m_desk->spec("dog").pace.windUpMs, 300);
        QCOMPARE(m_desk->spec("ada").pace.windUpMs, 0);
        m_desk->press("normalPreset");
        QCOMPARE(m_desk->spec("dog").pace.windUpMs, 500);
        QTest::keyClick(&m_desk->row("unitForm", "hostile").input(), Qt::Key_Space);
        QVERIFY(!m_desk->spec("ada").hostile);
    }

    void filterLeavesTheMatchingRows()
    {
        QTest::keyClicks(m_desk->find<QWidget>("unitForm").findChild<QLineEdit*>("filter"), "evade");
        QVERIFY(m_desk->row("unitForm", "stats.magicEvade").isVisible());
        QVERIFY(!m_desk->row("unitForm", "stats.health").isVisible());
    }

    void ownPngIsShownAndFollowsTheFileToAnotherFolder()
    {
        QImage picture(8, 8, QImage::Format_RGB32);
        picture.fill(Qt::magenta);
        QVERIFY(picture.save(m_desk->profile->path("hero.png")) && QDir(m_desk->profile->path("")).mkdir("deeper"));
        const Dialogs dialogs({Dialogs::file(m_desk->profile->path("hero.png")),
                               Dialogs::file(m_desk->profile->path("deeper/yard.json"))});
        auto& box = static_cast<QComboBox&>(m_desk->row("unitForm", "sprite").input());
        box.showPopup();
        QTest::keyClick(box.view(), Qt::Key_End);
        QTest::keyClick(box.view(), Qt::Key_Return);
        QCOMPARE(m_desk->spec("ada").sprite, "hero.png");
        m_desk->choose("saveAs");
        QCOMPARE(m_desk->spec("ada").sprite, "../hero.png");
        const QImage tile = pictureOf(m_desk->map(), {0, 0});
        QCOMPARE(tile.pixelColor(tile.rect().center()), QColor(Qt::magenta));
        QVERIFY(!m_desk->workspace.document.isModified());
    }

    void tableEditsInPlaceAndSharesItsSelection()
    {
        m_desk->showTab("bottomTabs", "Units");
        auto& table = m_desk->find<UnitTable>();
        table.setFocus();
        clickRow(table, 2, table.columnOf("stats.speed"));
        QVERIFY(m_desk->workspace.selection.contains("bat"));
        m_desk->type("17");
        clickRow(table, 3, 0);
        QCOMPARE(m_desk->spec("bat").stats.speed, 17);
        QCOMPARE(m_desk->spec("dog").stats.speed, 4);
    }

    void tableEditsAndResetsEverySelectedCellOfAColumn()
    {
        m_desk->showTab("bottomTabs", "Units");
        auto& table = m_desk->find<UnitTable>();
        table.setFocus();
        clickRow(table, 1, table.columnOf("stats.health"));
        m_desk->key(Qt::Key_Down, Qt::ShiftModifier);
        m_desk->type("55\r");
        QTRY_COMPARE(m_desk->spec("cob").stats.health, 55);
        QCOMPARE(m_desk->spec("bat").stats.health, 55);
        m_desk->key(Qt::Key_Delete);
        QCOMPARE(m_desk->encounter().units.size(), 4U);
        QCOMPARE(m_desk->spec("cob").stats.health, 5);
    }

    void undoingAnIdKeepsTheUnitSelected()
    {
        m_desk->fillIn("unitForm", "id", "hero");
        m_desk->key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(m_desk->workspace.selection.contains("ada"));
    }

    void matrixGivesChanceDamageAndHitsToKnockOut()
    {
        const QAbstractItemModel& matrix = *m_desk->find<MatchupTable>().model();
        QCOMPARE(matrix.index(0, 3).data().toString(), "100% for 5\nKO in 3");
        QCOMPARE(matrix.index(3, 0).data().toString(), "100% for 0\nno KO");
        m_desk->fillIn("unitForm", "stats.physicalPower", "6");
        QTRY_COMPARE(matrix.index(0, 3).data().toString(), "100% for 6\nKO in 2");
    }

    void problemsFollowTypingAndJumpToTheirCause()
    {
        rouseTheDog();
        QVERIFY(m_desk->notes("problems").contains("\"dog\" can never hurt an opponent"));
        m_desk->fillIn("unitForm", "stats.health", "0");
        QTRY_VERIFY(m_desk->notes("problems").startsWith("It is 0. Use a whole number from 1"));
        QVERIFY(m_desk->text("battleBanner").startsWith("Out of date"));
        click(m_desk->map(), {2, 2});
        m_desk->showTab("formTabs", "Rules");
        m_desk->showTab("bottomTabs", "Problems");
        clickRow(m_desk->find<NoteList>("problems"), 0);
        QVERIFY(m_desk->workspace.selection.contains("ada"));
        QVERIFY(m_desk->row("unitForm", "stats.health").input().hasFocus());
        m_desk->type("9");
        m_desk->settle();
        QVERIFY(m_desk->workspace.document.scenario());
    }

    void helpIsNeverCutWhenTheFormNarrows()
    {
        m_desk->window.resize(1440, 900);
        m_desk->workspace.preferences.setMode(Mode::Design);
        m_desk->revealed("unitForm", "ai");
        const QWidget& form = m_desk->find<QWidget>("unitForm");
        const QLabel* help = form.findChild<QLabel*>("fieldHelp");
        QTRY_VERIFY(help->isVisible());
        const int wide = form.width();
        m_desk->workspace.preferences.setMode(Mode::Test);
        QTRY_VERIFY(form.width() < wide);
        QVERIFY(help->isHidden() || help->height() >= help->heightForWidth(form.width()));
    }

    void problemsWarnOfAUnitThatCanNeverReachAnOpponent()
    {
        rouseTheDog();
        m_desk->map().setFocus();
        m_desk->key(Qt::Key_B);
        for (const Tile tile : {Tile{1, 2}, Tile{2, 1}, Tile{3, 2}})
            click(m_desk->map(), tile);
        m_desk->settle();
        QVERIFY2(m_desk->notes("problems").contains("\"dog\" is walled off"), qPrintable(m_desk->notes("problems")));
    }

    void editReplaysTheBattleAndShowsHowTheOddsMoved()
    {
        const OddsLadder& odds = m_desk->workspace.odds;
        QTRY_VERIFY_WITH_TIMEOUT(!odds.isRunning(), 60'000);
        QCOMPARE(m_desk->text("winRate"), "100.0%");
        m_desk->workspace.playback.seek(3);
        m_desk->showTab("formTabs", "Rules");
        m_desk->fillIn("rulesForm", "rules.turnLimit", "2");
        QCOMPARE(m_desk->text("oddsInterval"), "(out of date)");
        QTRY_VERIFY_WITH_TIMEOUT(!odds.isRunning(), 60'000);
        m_desk->settle();
        QCOMPARE(m_desk->text("oddsChange"), "−100.0");
        QCOMPARE(m_desk->text("oddsInterval"), "(every battle the same)");
        QCOMPARE(m_desk->text("oddsDraws"), "100% drawn");
        QCOMPARE(m_desk->workspace.playback.timeline()->head().state().turnsBegun, 2);
        QCOMPARE(m_desk->workspace.playback.step(), 3U);
        // More typing is the same edit, and is still compared with the odds before it.
        m_desk->type("00");
        QTRY_COMPARE_WITH_TIMEOUT(m_desk->text("oddsChange"), "±0.0", 60'000);
    }

private:
    // An idle unit is not meant to fight, so nothing is said of it.
    void rouseTheDog() const { m_desk->open(yard().replace(R"("at": [2, 2],)", R"("at": [2, 2], "ai": "classic",)")); }

    QString shown(const QString& key) const
    {
        return static_cast<QLineEdit&>(m_desk->row("unitForm", key).input()).text();
    }

    std::unique_ptr<Desk> m_desk;
};

} // namespace forms_test

SANDTABLE_SUITE(forms_test, FormsTest)
#include "forms_test.moc"
