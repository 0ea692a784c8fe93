#include "core/editing/field_edits.h"
#include "core/editing/map_edits.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "tests/widgets/support/encounters.h"
#include "widgets/editor/tool_bar.h"

#include <QSpinBox>
#include <QToolButton>

namespace board_editing_test {

using namespace sandtable;
using namespace sandtable::test;

class BoardEditingTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_desk = std::make_unique<Desk>();
        m_desk->open(yard());
        map().setFocus();
    }

    void cleanup() { m_desk.reset(); }

    void newEncounterHasItsGridAndTheNewSightRules()
    {
        const Dialogs dialogs({[](QWidget& dialog) {
            QTest::keyClick(dialog.findChild<QComboBox*>("grid"), Qt::Key_End);
            Dialogs::button("Create")(dialog);
        }});
        m_desk->choose("new");
        const EncounterSpec spec = resolve(m_desk->encounter());
        QVERIFY(spec.grid == GridKind::HexEvenRows && map().boardGeometry().isHex());
        QVERIFY(spec.rules.sight == SightRule::Mutual && spec.rules.board.solidDiagonals);
    }

    void gridIsChangedInTheFormWhichThenHidesWhatHexesLack()
    {
        m_desk->showTab("formTabs", "Rules");
        QVERIFY(m_desk->row("rulesForm", "rules.diagonals").isVisible());
        QTest::keyClick(&m_desk->row("rulesForm", "map.grid").input(), Qt::Key_Down);
        QVERIFY(map().boardGeometry().lattice() == Lattice(GridKind::HexOddColumns));
        QCOMPARE(map().unitItem(1).look().at, map().boardGeometry().cornerOf(Tile{3, 1}));
        QVERIFY(!m_desk->row("rulesForm", "rules.diagonals").isVisible());
    }

    void strokeRaisesEachTileOnceAndIsOneStep()
    {
        m_desk->key(Qt::Key_H);
        dragThrough({pointOn(map(), {0, 2}), pointOn(map(), {3, 2}), pointOn(map(), {1, 2})});
        click(map(), {1, 2});
        QCOMPARE(heights(), "000000 000000 121100");
        m_desk->key(Qt::Key_H);
        click(map(), {0, 2});
        QCOMPARE(heights(), "000000 000000 021100");
        QCOMPARE(m_desk->workspace.document.history().count(), 3);
    }

    void levelIsTypedOrPickedAndLaidAsABoxOrAFill()
    {
        m_desk->press("heightTool");
        QTest::keyClick(&m_desk->find<QSpinBox>("levelToPaint"), Qt::Key_Up);
        drag(map(), {3, 0}, {4, 2}, Qt::ShiftModifier);
        click(map(), {5, 1}, Qt::ControlModifier);
        QCOMPARE(heights(), "000222 000222 000222");
        clickEntry(menuAt(*map().viewport(), pointOn(map(), {1, 0})), "Paint Le&vel 0");
        click(map(), {4, 1}, Qt::ControlModifier);
        QCOMPARE(heights(), "");
    }

    void edgeIsShownUnderThePointerAndDrawnByAClick()
    {
        const Edge edge{{4, 1}, {5, 1}};
        m_desk->key(Qt::Key_C);
        m_desk->press("windowEdge");
        hover(*map().viewport(), middleOf({{4, 0}, {4, 1}}) + QPoint(0, 2));
        hover(*map().viewport(), middleOf(edge) - QPoint(2, 0));
        QVERIFY(map().preview().edges == std::vector{edge});
        dragThrough({middleOf(edge)});
        QVERIFY(edges() == (std::map<Edge, EdgeKind>{{edge, EdgeKind::Window}}));
        m_desk->press("eraseEdges");
        dragThrough({middleOf(edge)});
        QVERIFY(edges().empty());
    }

    void wobblyDragDrawsOneStraightRunAsOneStep()
    {
        m_desk->key(Qt::Key_C);
        m_desk->key(Qt::Key_C);
        dragThrough({middleOf({{2, 1}, {2, 2}}), pointOn(map(), {3, 0}), pointOn(map(), {5, 2})});
        QCOMPARE(edges().size(), 4U);
        for (int x = 2; x <= 5; ++x)
            QVERIFY(edges().at({{x, 1}, {x, 2}}) == EdgeKind::LowWall);
        QCOMPARE(m_desk->workspace.document.history().count(), 1);
        m_desk->key(Qt::Key_E);
        drag(map(), {5, 0}, {5, 2});
        QCOMPARE(edges().size(), 3U);
    }

    void edgesOfHexesAreDrawnWhereTheyAreSeen()
    {
        for (const char* grid : {"hexOddColumns", "hexEvenRows"}) {
            m_desk->workspace.document.reset(blankEncounter(6, 5, false), {});
            change({}, "map.grid", grid);
            m_desk->workspace.editor.drawEdges(EdgeKind::Wall);
            for (std::size_t side = 0; side < 6; ++side) {
                const Edge edge = Edge::between({3, 2}, map().boardGeometry().beside({3, 2}, side));
                dragThrough({middleOf(edge)});
                QVERIFY(edges().contains(edge) && edges().size() == side + 1);
            }
        }
    }

    void shieldsShowBesideUnitsAndUnderThePointer()
    {
        QVERIFY(map().shields().marks().empty());
        m_desk->key(Qt::Key_C);
        drag(map(), {4, 1}, {4, 1}, Qt::ShiftModifier);
        m_desk->settle();
        const auto marksOn = [this](Tile tile) {
            return std::ranges::count(map().shields().marks(), tile, &ShieldsItem::Mark::tile);
        };
        QCOMPARE(marksOn({3, 1}), 1);
        QCOMPARE(marksOn({4, 1}), 4);
        hover(map(), {5, 2});
        QCOMPARE(marksOn({4, 1}), 0);
    }

    void unitsOnHexesAreDraggedInFormation()
    {
        change({}, "map.grid", "hexOddColumns");
        click(map(), {3, 1});
        click(map(), {2, 2}, Qt::ShiftModifier);
        drag(map(), {3, 1}, {4, 1});
        QCOMPARE(m_desk->spec("cob").at, (Tile{4, 1}));
        QCOMPARE(m_desk->spec("dog").at, (Tile{3, 1}));
        m_desk->key(Qt::Key_Q);
        QVERIFY(m_desk->spec("dog").facing == Facing::DownLeft);
    }

    void largeUnitIsGrabbedByAnyTileAndPlacedWhole()
    {
        click(map(), {3, 1});
        QTest::mouseClick(m_desk->find<QWidget>("unitForm").findChild<QToolButton*>("more:Size and movement"),
                          Qt::LeftButton);
        m_desk->fillIn("unitForm", "size", "2");
        drag(map(), {4, 2}, {5, 1});
        QCOMPARE(m_desk->spec("cob").at, (Tile{4, 0}));
        drag(map(), {5, 1}, {4, 1});
        QCOMPARE(m_desk->spec("cob").at, (Tile{4, 0}));

        m_desk->showTab("formTabs", "Types");
        m_desk->press("typeFromUnit");
        m_desk->workspace.document.edit("Resize", [](Encounter& edited) { resize(edited, 6, 5, {}); });
        m_desk->press("unitTool");
        hover(map(), {4, 3});
        QCOMPARE(map().preview().ghosts.at(0).size, 2);
        click(map(), {5, 3});
        QCOMPARE(m_desk->encounter().units.size(), 4U);
        click(map(), {4, 3});
        QCOMPARE(m_desk->spec("cob-2").at, (Tile{4, 3}));
    }

    void facingIsMarkedOnceItMatters()
    {
        QCOMPARE(map().unitItem(0).look().heading, Tile{});
        change({}, "rules.facing", "chosen");
        QCOMPARE(map().unitItem(0).look().heading, (Tile{0, 1}));
    }

    void heightFieldsAppearWithTheFirstHill()
    {
        QVERIFY(!m_desk->row("unitForm", "climb").isVisible());
        m_desk->key(Qt::Key_H);
        click(map(), {5, 2});
        m_desk->settle();
        QVERIFY(m_desk->row("unitForm", "climb").isVisible() && !m_desk->row("unitForm", "holdsZone").isVisible());
    }

    void movementTypeOfAUnitIsOfferedToATerrain()
    {
        change(Owner::ofUnit(0), "movementType", "swimmer");
        m_desk->choose("new:terrain");
        const FieldRow& costs = m_desk->row("terrainForm", "costs");
        QVERIFY(costs.isVisible());
        auto& box = static_cast<QComboBox&>(costs.input());
        emit box.activated(box.findText("swimmer"));
        QVERIFY(legendOf(m_desk->encounter()).usersOwn().front().costs == (NamedValues{{"swimmer", 1.0}}));
    }

    void formulaPanelTriesALargeTargetOnItsOwnLevel()
    {
        change(Owner::ofUnit(1), "size", std::int64_t{2});
        change({}, "rules.formulas.damage", "5 * (attacker.above == 0)");
        m_desk->key(Qt::Key_H);
        drag(map(), {0, 1}, {1, 2}, Qt::ShiftModifier);
        m_desk->settle();
        auto& distance = *m_desk->find<QWidget>("formulas").findChild<QSpinBox*>();
        QCOMPARE(m_desk->text("previewKnockOut"), "");
        change(Owner::ofUnit(0), "weapon.maxRange", std::int64_t{5});
        distance.setValue(4);
        QVERIFY2(m_desk->text("previewKnockOut").contains("100%"), qPrintable(m_desk->text("previewKnockOut")));
    }

    void everyToolFitsTheNarrowestPane()
    {
        m_desk->window.resize(1280, 720);
        const auto& bar = m_desk->find<ToolBar>();
        QVERIFY(bar.minimumSizeHint().width() <= 310);
        for (const Qt::Key key : {Qt::Key_B, Qt::Key_H, Qt::Key_C}) {
            m_desk->key(key);
            QCoreApplication::processEvents();
            for (const QToolButton* button : bar.findChildren<QToolButton*>())
                QVERIFY(!button->isVisible() || button->visibleRegion().boundingRect() == button->rect());
        }
    }

private:
    MapView& map() const { return m_desk->map(); }
    const std::map<Edge, EdgeKind>& edges() const { return m_desk->encounter().map.edges; }
    QPoint middleOf(Edge edge) const { return (pointOn(map(), edge.first) + pointOn(map(), edge.second)) / 2; }

    QString heights() const
    {
        QStringList all;
        for (const std::string& row : m_desk->encounter().map.heights)
            all << QString::fromStdString(row);
        return all.join(' ');
    }

    void dragThrough(const QList<QPoint>& points) const
    {
        QTest::mousePress(map().viewport(), Qt::LeftButton, {}, points.front());
        for (const QPoint point : points)
            hover(*map().viewport(), point, Qt::LeftButton);
        QTest::mouseRelease(map().viewport(), Qt::LeftButton, {}, points.back());
    }

    void change(const Owner& owner, std::string_view key, const Value& value) const
    {
        m_desk->workspace.document.edit("Change", [&](Encounter& edited) { setField(edited, owner, key, value); });
        m_desk->settle();
    }

    std::unique_ptr<Desk> m_desk;
};

} // namespace board_editing_test

SANDTABLE_SUITE(board_editing_test, BoardEditingTest)
#include "board_editing_test.moc"
