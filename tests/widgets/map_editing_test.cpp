#include "core/editing/field_edits.h"
#include "core/editing/map_edits.h"
#include "core/files/encounters/encounter_file.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"

#include <QListWidget>
#include <QRandomGenerator>
#include <QSpinBox>
#include <QToolButton>

namespace map_editing_test {

using namespace sandtable;
using namespace sandtable::test;

class MapEditingTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_desk = std::make_unique<Desk>();
        m_desk->open(yard());
        m_desk->map().setFocus();
    }

    void cleanup() { m_desk.reset(); }

    void brushLeavesNoGapsAndSparesUnits()
    {
        m_desk->key(Qt::Key_B);
        drag(map(), {0, 0}, {5, 0});
        QCOMPARE(rows(), ".##.## .#.... ......");
    }

    void undoTakesAWholeStrokeAndNothingElse()
    {
        m_desk->fillIn("unitForm", "stats.health", "37");
        map().setFocus();
        m_desk->key(Qt::Key_B);
        drag(map(), {3, 2}, {5, 2});
        QCOMPARE(rows(), "...... .#.... ...###");
        m_desk->key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(rows(), "...... .#.... ......");
        QCOMPARE(m_desk->spec("ada").stats.health, 37);
    }

    void lineIsPreviewedAndLaidOnRelease()
    {
        m_desk->key(Qt::Key_L);
        QTest::mousePress(map().viewport(), Qt::LeftButton, {}, pointOn(map(), {4, 0}));
        hover(*map().viewport(), pointOn(map(), {5, 2}), Qt::LeftButton);
        QVERIFY(map().previewedWalls().hasTile({4, 1}));
        QCOMPARE(rows(), "...... .#.... ......");
        QTest::mouseRelease(map().viewport(), Qt::LeftButton, {}, pointOn(map(), {5, 2}));
        QCOMPARE(rows(), "....#. .#..## .....#");
    }

    void escapeCancelsAStroke()
    {
        m_desk->key(Qt::Key_R);
        QTest::mousePress(map().viewport(), Qt::LeftButton, {}, pointOn(map(), {4, 0}));
        hover(*map().viewport(), pointOn(map(), {5, 2}), Qt::LeftButton);
        m_desk->key(Qt::Key_Escape);
        QTest::mouseRelease(map().viewport(), Qt::LeftButton, {}, pointOn(map(), {5, 2}));
        QVERIFY(!m_desk->workspace.document.isModified());
    }

    void rectangleIsSolidOrWithShiftHollow()
    {
        m_desk->workspace.document.reset(blankEncounter(7, 3, false), {});
        m_desk->key(Qt::Key_R);
        drag(map(), {0, 0}, {2, 2}, Qt::ShiftModifier);
        drag(map(), {6, 2}, {4, 0});
        QCOMPARE(rows(), "###.### #.#.### ###.###");
    }

    void fillStopsAtOtherTerrain()
    {
        m_desk->key(Qt::Key_L);
        drag(map(), {4, 0}, {4, 2});
        m_desk->key(Qt::Key_F);
        hover(map(), {5, 0});
        QVERIFY(map().previewedWalls().hasTile({5, 2}) && !map().previewedWalls().hasTile({0, 2}));
        click(map(), {5, 1});
        QCOMPARE(rows(), "....## .#..## ....##");
    }

    void eraserTakesWallsAndUnits()
    {
        m_desk->key(Qt::Key_E);
        drag(map(), {0, 1}, {4, 1});
        QCOMPARE(rows(), "...... ...... ......");
        QVERIFY(!findUnit(m_desk->encounter(), "cob"));
        QCOMPARE(m_desk->workspace.document.history().count(), 1);
    }

    void pickerTakesUpTerrainOrAType()
    {
        m_desk->key(Qt::Key_I);
        click(map(), {5, 2});
        click(map(), {1, 1});
        QCOMPARE(rows(), "...... ...... ......");
        m_desk->key(Qt::Key_I);
        click(map(), {3, 1});
        click(map(), {5, 2});
        QCOMPARE(m_desk->spec("pest").at, (Tile{5, 2}));
        QCOMPARE(m_desk->spec("pest").side, "foes");
    }

    void regionMovesWithItsUnitsAndStopsAtTheEdge()
    {
        m_desk->key(Qt::Key_M);
        drag(map(), {0, 0}, {1, 1});
        drag(map(), {0, 0}, {5, 2});
        QCOMPARE(rows(), "...... ...... .....#");
        QCOMPARE(m_desk->spec("ada").at, (Tile{4, 1}));
    }

    void regionIsPastedIntoAnotherEncounterWithItsTypes()
    {
        m_desk->key(Qt::Key_M);
        drag(map(), {1, 1}, {2, 2});
        m_desk->key(Qt::Key_C, Qt::ControlModifier);
        m_desk->workspace.document.reset(blankEncounter(4, 3, false), {});
        m_desk->key(Qt::Key_V, Qt::ControlModifier);
        click(map(), {2, 0});
        QCOMPARE(rows(), "..#. .... ....");
        QCOMPARE(m_desk->spec("dog").at, (Tile{3, 1}));
        QCOMPARE(m_desk->spec("dog").stats.speed, 4);
    }

    void severalUnitsAreDraggedTogetherButNeverOntoAWall()
    {
        drag(map(), {4, 0}, {3, 1});
        QCOMPARE(m_desk->workspace.selection.units().size(), 2U);
        drag(map(), {3, 1}, {1, 1});
        QVERIFY(!m_desk->workspace.document.isModified());
        drag(map(), {3, 1}, {5, 2});
        QCOMPARE(m_desk->spec("cob").at, (Tile{5, 2}));
        QCOMPARE(m_desk->spec("bat").at, (Tile{5, 1}));
        m_desk->key(Qt::Key_Left);
        QCOMPARE(m_desk->spec("bat").at, (Tile{4, 1}));
    }

    void copiesGetTheirOwnIdsAndNames()
    {
        click(map(), {3, 1});
        click(map(), {2, 2}, Qt::ShiftModifier);
        m_desk->key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(m_desk->spec("cob-2").name, "Cob 2");
        QCOMPARE(m_desk->spec("dog-2").stats.health, 12);
        m_desk->settle();
        QVERIFY(m_desk->workspace.document.scenario());
        m_desk->key(Qt::Key_Delete);
        QCOMPARE(m_desk->encounter().units.size(), 4U);
    }

    void resizeKeepsTheAnchorAndLosesNoUnit()
    {
        const Dialogs dialogs({[](QWidget& dialog) {
            QTest::keyClick(dialog.findChild<QSpinBox*>("width"), Qt::Key_Down);
            QTest::keyClick(dialog.findChild<QSpinBox*>("height"), Qt::Key_Up);
            Dialogs::button("↘")(dialog);
            Dialogs::button("Resize")(dialog);
        }});
        m_desk->choose("resizeMap");
        QCOMPARE(rows(), "..... ..... #.... .....");
        QCOMPARE(m_desk->spec("dog").at, (Tile{1, 3}));
        m_desk->settle();
        QVERIFY(m_desk->notes("problems").contains("outside the map"));
    }

    void typesAreMadeRenamedAndDeletedInOneStepEach()
    {
        const Encounter before = m_desk->encounter();
        m_desk->showTab("formTabs", "Types");
        clickRow(m_desk->find<QListWidget>("palette"), 1);
        const Dialogs dialogs({[](QWidget& dialog) { QTest::keyClicks(dialog.findChild<QLineEdit*>(), "imp\r"); }});
        m_desk->press("renameType");
        QCOMPARE(m_desk->spec("cob").type, "imp");
        m_desk->fillIn("typeForm", "stats.speed", "6");
        QCOMPARE(m_desk->spec("dog").stats.speed, 6);
        m_desk->press("deleteType");
        QVERIFY(m_desk->encounter().unitTypes.empty());
        QCOMPARE(m_desk->spec("dog").stats.speed, 6);
        QCOMPARE(m_desk->spec("dog").stats.health, 12);
        m_desk->press("undo");
        QCOMPARE(m_desk->spec("dog").type, "imp");
        m_desk->press("typeFromUnit");
        QCOMPARE(m_desk->spec("ada").type, "ada");
        QCOMPARE(m_desk->spec("ada").stats.physicalPower, 5);
        m_desk->press("newType");
        QCOMPARE(m_desk->encounter().unitTypes.size(), 3U);
        for (int step = 0; step < 4; ++step)
            m_desk->press("undo");
        QVERIFY(m_desk->encounter() == before);
    }

    void doorsAndExitsArePainted()
    {
        m_desk->key(Qt::Key_O);
        click(map(), {1, 1});
        m_desk->key(Qt::Key_X);
        click(map(), {5, 2});
        QCOMPARE(rows(), "...... .+.... .....>");
    }

    void patrolRouteIsDrawnAndMovesWithAResize()
    {
        m_desk->key(Qt::Key_A);
        for (const Tile tile : {Tile{3, 0}, Tile{5, 0}, Tile{1, 1}, Tile{4, 1}, Tile{5, 2}, Tile{4, 1}})
            click(map(), tile);
        QVERIFY(m_desk->spec("bat").patrol == (std::vector<Tile>{{3, 0}, {5, 0}, {5, 2}}));
        m_desk->workspace.document.edit("Resize", [](Encounter& edited) { resize(edited, 7, 3, {2, 0}); });
        QCOMPARE(m_desk->spec("bat").patrol.back(), (Tile{6, 2}));
    }

    void coneFollowsFacingAndSightFields()
    {
        m_desk->open(gate());
        QVERIFY(map().overlays().calmCones().hasTile({1, 2}));
        click(map(), {6, 2});
        m_desk->fillIn("unitForm", "sightRange", "3");
        m_desk->settle();
        QVERIFY(map().overlays().calmCones().hasTile({3, 2}) && !map().overlays().calmCones().hasTile({2, 2}));
        map().setFocus();
        m_desk->key(Qt::Key_Q);
        m_desk->key(Qt::Key_Q);
        m_desk->settle();
        QVERIFY(map().overlays().calmCones().hasTile({8, 2}) && !map().overlays().calmCones().hasTile({5, 2}));
    }

    void overlaysFollowTheEdits()
    {
        m_desk->press("showThreat");
        QTRY_VERIFY(map().threat().hasTile({5, 0}));
        QVERIFY(map().overlays().reach().hasTile({0, 2}));
        QVERIFY(map().overlays().range().hasTile({0, 1}));
        QVERIFY(map().overlays().unseen().hasTile({2, 2}));
        m_desk->key(Qt::Key_B);
        drag(map(), {4, 0}, {4, 2});
        click(map(), {0, 1});
        m_desk->settle();
        QTRY_VERIFY(map().threat().hasTile({2, 0}));
        QVERIFY(!map().threat().hasTile({5, 0}));
        QVERIFY(!map().overlays().reach().hasTile({0, 2}));
    }

    void fiveHundredRandomEditsUndoToTheFirstFileAndRedoToTheLast()
    {
        m_desk->loadFirstSample();
        QUndoStack& history = m_desk->workspace.document.history();
        std::vector<std::string> files{writeEncounter(m_desk->encounter())};
        QRandomGenerator random(20);
        while (history.count() < 500) {
            editAtRandom(random);
            files.resize(static_cast<std::size_t>(history.count()) + 1);
            files.back() = writeEncounter(m_desk->encounter());
            Diagnostics diagnostics;
            QVERIFY2(readEncounter(files.back(), diagnostics), files.back().c_str());
        }
        map().setFocus();
        for (std::size_t step = files.size() - 1; step-- > 0;) {
            m_desk->key(Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(writeEncounter(m_desk->encounter()), files[step]);
        }
        QVERIFY(!m_desk->workspace.document.isModified());
        while (history.canRedo())
            m_desk->key(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(writeEncounter(m_desk->encounter()), files.back());
    }

private:
    MapView& map() const { return m_desk->map(); }

    QString rows() const
    {
        QStringList all;
        for (const std::string& row : m_desk->encounter().map.rows)
            all << QString::fromStdString(row);
        return all.join(' ');
    }

    // Makes at most one undo step.
    void editAtRandom(QRandomGenerator& random) const
    {
        Workspace& workspace = m_desk->workspace;
        const auto anyOf = [&](const auto& list) { return list[random.bounded(static_cast<quint32>(list.size()))]; };
        const auto anyTile = [&] {
            return Tile{random.bounded(-1, m_desk->encounter().map.width() + 1),
                        random.bounded(-1, m_desk->encounter().map.height() + 1)};
        };
        const auto triggerIfEnabled = [&](const char* name) { m_desk->find<QAction>(name).trigger(); };
        map().setFocus();
        switch (random.bounded(8)) {
        case 0:
        case 1:
            m_desk->key(anyOf(QList{Qt::Key_W, Qt::Key_G}));
            [[fallthrough]];
        case 2:
            m_desk->key(anyOf(QList{Qt::Key_B, Qt::Key_L, Qt::Key_R, Qt::Key_F, Qt::Key_E, Qt::Key_U, Qt::Key_U,
                                    Qt::Key_M, Qt::Key_V, Qt::Key_H, Qt::Key_C}));
            drag(map(), anyTile(), anyTile());
            break;
        case 3:
            triggerIfEnabled(anyOf(
                QList{"cut", "copy", "duplicate", "delete", "newType", "copyType", "deleteType", "typeFromUnit"}));
            break;
        case 4:
            triggerIfEnabled("paste");
            click(map(), anyTile());
            break;
        case 5:
            workspace.document.edit("Resize", [&](Encounter& edited) {
                setField(edited, {}, "map.grid", anyOf(enumeratorNames<GridKind>()));
                resize(edited, random.bounded(6, 18), random.bounded(6, 14), {random.bounded(3), random.bounded(3)});
            });
            break;
        default:
            if (m_desk->encounter().units.empty())
                break;
            workspace.selection.select({anyOf(m_desk->encounter().units).id, anyOf(m_desk->encounter().units).id});
            m_desk->showTab("formTabs", "Unit");
            m_desk->fillIn("unitForm",
                           anyOf(QList{"name", "stats.health", "weapon.maxRange", "weapon.multiplier", "wounds"}),
                           QString::number(random.bounded(200)));
        }
    }

    std::unique_ptr<Desk> m_desk;
};

} // namespace map_editing_test

SANDTABLE_SUITE(map_editing_test, MapEditingTest)
#include "map_editing_test.moc"
