#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/forms/unit_table.h"

#include <QAbstractSpinBox>
#include <QTabWidget>

namespace typing_test {

using namespace sandtable;
using namespace sandtable::test;

class TypingTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_desk = std::make_unique<Desk>();
        m_desk->open(
            yard().replace(R"("map")", R"("terrain": {"rock": {"glyph": "r", "blocksMovement": true}}, "map")"));
        m_fired.clear();
        for (QAction* action : m_desk->window.findChildren<QAction*>())
            if (!action->shortcut().isEmpty())
                connect(action, &QAction::triggered, this, [this, action] { m_fired << action->objectName(); });
    }

    void cleanup() { m_desk.reset(); }

    void wordTypedIntoACellIsStoredWhole()
    {
        m_desk->showTab("bottomTabs", "Units");
        auto& table = m_desk->find<UnitTable>();
        for (const auto& [key, text] :
             {std::pair("counters", "false"), {"name", "Blue-eyed Pia, v1.2"}, {"ai", "idle"}}) {
            clickRow(table, 0, table.columnOf(key));
            m_desk->type(text + QString('\r'));
            QCoreApplication::processEvents();
        }
        QCOMPARE(m_fired, QStringList());
        QCOMPARE(m_desk->spec("ada").counters, false);
        QCOMPARE(m_desk->spec("ada").name, "Blue-eyed Pia, v1.2");
        QVERIFY(m_desk->spec("ada").ai.profile == AiProfile::Idle);
    }

    void noKeyTypedIntoAnyInputFiresAShortcut()
    {
        m_desk->workspace.selection.select({"ada"});
        int tried = 0;
        for (QWidget* input : m_desk->window.findChildren<QWidget*>()) {
            if (!input->inherits("QComboBox") && !input->inherits("QAbstractSpinBox") && !input->inherits("QLineEdit"))
                continue;
            ++tried;
            for (const auto& [key, text] : {std::pair(Qt::Key_L, "l"),
                                            {Qt::Key_Period, "."},
                                            {Qt::Key_Space, " "},
                                            {Qt::Key_1, "1"},
                                            {Qt::Key_Delete, "\x7f"}}) {
                QKeyEvent question(QEvent::ShortcutOverride, key, {}, text);
                question.ignore();
                QCoreApplication::sendEvent(input, &question);
                QVERIFY2(question.isAccepted(), qPrintable(input->accessibleName() + ": " + text));
            }
        }
        QVERIFY(tried > 100);
        m_desk->row("unitForm", "sprite").input().setFocus();
        m_desk->type("wolf");
        QCOMPARE(m_desk->spec("ada").sprite, "wolf");
        QCOMPARE(m_fired, QStringList());
    }

    void fieldKeepsItsCaretThroughADialogASaveAndAnUndo()
    {
        m_desk->showTab("bottomTabs", "Formulas");
        m_desk->fillIn("formulas", "rules.formulas.hitChance", "65 + 1");
        const auto formula = [this] { return resolve(m_desk->encounter()).rules.formulas.hitChance; };
        {
            const Dialogs dialogs({[](QWidget& dialog) {
                dialog.activateWindow();
                QVERIFY(QTest::qWaitForWindowActive(&dialog));
                QTest::keyClick(&dialog, Qt::Key_Escape);
            }});
            m_desk->key(Qt::Key_O, Qt::ControlModifier);
            QVERIFY(dialogs.allAnswered());
        }
        m_desk->key(Qt::Key_0);
        QCOMPARE(formula(), "65 + 10");
        m_desk->key(Qt::Key_Left);
        m_desk->key(Qt::Key_S, Qt::ControlModifier);
        m_desk->key(Qt::Key_2);
        QCOMPARE(formula(), "65 + 120");
        m_desk->key(Qt::Key_End);
        m_desk->key(Qt::Key_Z, Qt::ControlModifier);
        m_desk->key(Qt::Key_5);
        QCOMPARE(formula(), "65 + 105");
    }

    void filterOutlastsAChangeOfUnitButNotOfEncounter()
    {
        m_desk->workspace.selection.select({"ada"});
        auto* filter = m_desk->find<QWidget>("unitForm").findChild<QLineEdit*>("filter");
        QTest::keyClicks(filter, "evade");
        m_desk->workspace.selection.select({"cob"});
        QVERIFY(m_desk->row("unitForm", "stats.health").isHidden());
        m_desk->open(skirmish());
        QCOMPARE(filter->text(), "");
        QVERIFY(!m_desk->row("unitForm", "stats.health").isHidden());
    }

    void fieldThatCannotMoveTheOddsSaysSoUntilItCan()
    {
        const auto saysSo = [this](const char* form, const char* key) {
            const FieldRow& row = m_desk->row(form, key);
            return row.explanation().startsWith("No effect on the odds")
                && std::ranges::any_of(row.findChildren<QLabel*>(),
                                       [](const QLabel* label) { return label->text() == "no effect"; });
        };
        m_desk->showTab("formTabs", "Rules");
        QVERIFY(saysSo("rulesForm", "rules.knockEarly.penalty"));
        m_desk->fillIn("rulesForm", "rules.knockEarly.bonus", "5");
        QVERIFY(!saysSo("rulesForm", "rules.knockEarly.penalty"));
        m_desk->showTab("formTabs", "Terrain");
        QVERIFY(saysSo("terrainForm", "cover"));
        m_desk->row("terrainForm", "blocksMovement").input().setFocus();
        m_desk->type(" ");
        QVERIFY(!saysSo("terrainForm", "cover"));
    }

private:
    std::unique_ptr<Desk> m_desk;
    QStringList m_fired;
};

} // namespace typing_test

SANDTABLE_SUITE(typing_test, TypingTest)
#include "typing_test.moc"
