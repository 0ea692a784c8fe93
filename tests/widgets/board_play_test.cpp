#include "core/editing/unit_edits.h"
#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "widgets/battle/view/board_tooltip.h"

#include <set>

namespace board_play_test {

using namespace sandtable;
using namespace sandtable::test;

struct Pitch;

class BoardPlayTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_desk = std::make_unique<Desk>();
        for (int i = 0; i < 4; ++i)
            m_desk->key(Qt::Key_BracketRight);
    }

    void cleanup() { m_desk.reset(); }

    void hexesArePointedAtAndWalkedInEveryLayout();
    void zoneOfControlIsShownAndMovesLeftAreCounted();
    void largeUnitCanBeClickedToEveryPlaceInItsReach();
    void anyTileOfALargeUnitAttacksIt();
    void coverAndFlanksAreMarkedAndNamed();
    void heightAndTheQuarterAreNamed();
    void endingATurnOffersTheHeadings();
    void spentTurnWaitsForAFacingEvenOffTheMap();
    void ignoredBodyCanBePickedAndWalkedOnto();
    void plainBoardShowsNoneOfIt();
    void reasonsOnACrowdedHexMapArriveFromTheBackground();
    void shadeOfALargeHexMapArrivesFromTheBackground();

private:
    BattleView& board() const { return m_desk->board(); }
    const Battle& battle() const { return *m_desk->workspace.playback.battle(); }
    const World& world() const { return m_desk->world(); }
    UnitId ada() const { return m_desk->unit("ada"); }
    UnitId cob() const { return m_desk->unit("cob"); }
    const UnitLook& look(const std::string& id) const { return board().unitItem(indexOf(m_desk->unit(id))).look(); }
    QString prompt() const { return m_desk->text("handPrompt"); }
    QString forecast() const { return m_desk->find<QWidget>("forecast").accessibleDescription(); }
    static std::vector<Tile> allTiles() { return filledTiles({{0, 0}, {7, 5}}); }

    static bool hasShield(const ShieldsItem& shields, Tile tile, Cover cover, ShieldsItem::Weight weight)
    {
        return std::ranges::any_of(shields.marks(), [&](const ShieldsItem::Mark& mark) {
            return mark.tile == tile && mark.cover == cover && mark.weight == weight;
        });
    }

    void play(const Pitch& pitch);

    void awaitBoard() const
    {
        m_desk->awaitMyTurn();
        QTRY_VERIFY(!board().animator().isRunning());
        QCoreApplication::processEvents();
    }

    void awaitTurnsEnded(int turns) const
    {
        QTRY_COMPARE(world().unit(ada()).turnsEnded, turns);
        awaitBoard();
    }

    std::unique_ptr<Desk> m_desk;
};

/// Ada is quick and never misses; Cob is idle and tough. Each part is JSON that goes inside the braces of its object.
struct Pitch {
    QByteArray map = {};
    QByteArray rules = {};
    QByteArray ada = R"("at": [1, 2])";
    QByteArray cob = R"("at": [5, 2])";
};

namespace {

QByteArray encounterOf(const Pitch& pitch)
{
    const auto more = [](const QByteArray& part) { return part.isEmpty() ? part : ", " + part; };
    return R"({"format": "sandtable-encounter", "version": 2, "name": "Field", "rules": {"turnLimit": 12)"
        + more(pitch.rules)
        + R"(}, "map": {"rows": ["........", "........", "........", "........", "........", "........"])"
        + more(pitch.map)
        + R"(}, "units": [{"id": "ada", "name": "Ada", "side": "party", "stats": {"speed": 20, "movement": 4, "physicalPower": 1}, )"
        + pitch.ada
        + R"(}, {"id": "cob", "name": "Cob", "side": "foes", "ai": "idle", "stats": {"health": 90, "speed": 9}, )"
        + pitch.cob + "}]}";
}

} // namespace

void BoardPlayTest::play(const Pitch& pitch)
{
    m_desk->open(encounterOf(pitch));
    m_desk->press("playByHand");
    awaitBoard();
}

void BoardPlayTest::hexesArePointedAtAndWalkedInEveryLayout()
{
    for (const QByteArray grid : {"hexOddColumns", "hexEvenColumns", "hexOddRows", "hexEvenRows"}) {
        play({.map = R"("grid": ")" + grid + '"'});
        for (const Tile tile : allTiles()) {
            hover(board(), tile);
            QCOMPARE(m_desk->workspace.selection.pointer().value().tile, tile);
            QCOMPARE(board().overlays().reach().hasTile(tile), !battle().check(Move{ada(), tile}));
        }
        hover(board(), {2, 3});
        m_desk->key(Qt::Key_Right);
        m_desk->key(Qt::Key_Return);
        QTRY_COMPARE(look("ada").at, board().boardGeometry().cornerOf(Tile{3, 3}));
    }
}

void BoardPlayTest::zoneOfControlIsShownAndMovesLeftAreCounted()
{
    play({.map = R"("grid": "hexOddColumns")", .rules = R"("zonesOfControl": true)"});
    for (const Tile tile : allTiles()) {
        const Grid& grid = world().grid();
        QCOMPARE(board().overlays().zoned().hasTile(tile),
                 !battle().check(Move{ada(), tile}) && grid.distance(grid.cellAt(tile), world().cellOf(cob())) == 1);
    }
    hover(board(), {2, 2});
    QCOMPARE(board().pointerMarks().texts(), QStringList{"3 left"});
    hover(board(), {4, 2});
    QCOMPARE(board().pointerMarks().texts(), QStringList{"stop"});
    QVERIFY2(prompt().contains("zone of control of Cob"), qPrintable(prompt()));
}

void BoardPlayTest::largeUnitCanBeClickedToEveryPlaceInItsReach()
{
    for (const QByteArray size : {"2", "3"}) {
        play({.ada = R"("at": [1, 1], "size": )" + size});
        std::set<Cell> offered;
        for (const Tile tile : allTiles()) {
            hover(board(), tile);
            QCOMPARE(board().ghost().isVisible(), board().overlays().reach().hasTile(tile));
            if (board().ghost().isVisible())
                offered.insert(world().grid().cellAt(board().boardGeometry().tileUnder(board().ghost().pos())));
        }
        const std::span<const Cell> ends = battle().reach(ada()).destinations();
        QVERIFY(offered == std::set(ends.begin(), ends.end()));
        click(board(), {1 + size.toInt(), 2});
        QTRY_COMPARE(world().tileOf(ada()), (Tile{2, 1}));
    }
}

void BoardPlayTest::anyTileOfALargeUnitAttacksIt()
{
    play({.rules = R"("baseHitChance": 100, "maxHitChance": 100)", .cob = R"("at": [2, 2], "size": 2)"});
    QCOMPARE(look("cob").size, 2);
    QVERIFY(board().overlays().range().hasTile({3, 3}));
    QVERIFY(tooltipAt(m_desk->workspace, {3, 3}).startsWith("Cob"));
    click(board(), {3, 3});
    QTRY_VERIFY(world().healthLeft(cob()) < 90);
}

void BoardPlayTest::coverAndFlanksAreMarkedAndNamed()
{
    play({.map = R"("edges": {"lowWall": [[4, 2, 5, 2]], "wall": [[1, 0, 2, 0]]})",
          .ada = R"("at": [3, 2], "weapon": {"maxRange": 6})"});
    QVERIFY(hasShield(board().shields(), {5, 2}, Cover::Half, ShieldsItem::Weight::Plain));
    QVERIFY(hasShield(board().shields(), {2, 0}, Cover::Full, ShieldsItem::Weight::Faint));
    hover(board(), {4, 2});
    QVERIFY(hasShield(board().pointedShields(), {4, 2}, Cover::Half, ShieldsItem::Weight::Plain));
    QCOMPARE(tooltipAt(m_desk->workspace, {4, 2}), "Right: low wall, half cover");
    hover(board(), {5, 2});
    QTRY_VERIFY2(forecast().startsWith("In half cover"), qPrintable(forecast()));
    QVERIFY(m_desk->notes("sightList").contains("half cover from the low wall"));

    click(board(), {5, 4});
    awaitBoard();
    hover(board(), {5, 2});
    QVERIFY(hasShield(board().pointedShields(), {5, 2}, Cover::Half, ShieldsItem::Weight::Flanked));
    QVERIFY(board().pointerMarks().texts().join("").startsWith("Flanked"));
    QVERIFY(tooltipAt(m_desk->workspace, {5, 2}).contains("Flanked"));
}

void BoardPlayTest::heightAndTheQuarterAreNamed()
{
    play({.map = R"("heights": ["00000000", "00000000", "02000000", "00000000", "00000000", "00000000"])",
          .rules = R"("formulas": {"damage": "1 + attacker.behind + attacker.above"})",
          .cob = R"("at": [2, 2], "facing": "right")"});
    QCOMPARE(look("cob").heading, (Tile{1, 0}));
    hover(board(), {2, 2});
    QTRY_VERIFY2(forecast().startsWith("From behind, from 2 levels above"), qPrintable(forecast()));
    QVERIFY(m_desk->text("sightPointed").contains("2 levels lower"));
}

void BoardPlayTest::endingATurnOffersTheHeadings()
{
    play({.rules = R"("facing": "chosen")"});
    m_desk->key(Qt::Key_T);
    QCOMPARE(world().unit(ada()).turnsEnded, 0);
    QTRY_VERIFY(!board().overlays().reach().hasTile({2, 2}));
    m_desk->key(Qt::Key_Escape);
    QTRY_VERIFY(board().overlays().reach().hasTile({2, 2}));

    m_desk->press("endTurn");
    hover(board(), {0, 2});
    QTRY_COMPARE(look("ada").heading, (Tile{-1, 0}));
    click(board(), {1, 1});
    awaitTurnsEnded(1);
    QCOMPARE(world().unit(ada()).facing, (Tile{0, -1}));

    m_desk->key(Qt::Key_T);
    m_desk->key(Qt::Key_Right);
    m_desk->key(Qt::Key_T);
    awaitTurnsEnded(2);
    QCOMPARE(world().unit(ada()).facing, (Tile{0, -1}));
}

void BoardPlayTest::spentTurnWaitsForAFacingEvenOffTheMap()
{
    play({.map = R"("grid": "hexOddColumns")",
          .rules = R"("facing": "chosen")",
          .ada = R"("at": [0, 4])",
          .cob = R"("at": [1, 2])"});
    click(board(), {0, 3});
    awaitBoard();
    click(board(), {1, 2});
    awaitBoard();
    QVERIFY2(prompt().startsWith("End the turn facing up and right?"), qPrintable(prompt()));
    m_desk->key(Qt::Key_Left);
    m_desk->key(Qt::Key_Left);
    m_desk->key(Qt::Key_Return);
    awaitTurnsEnded(1);
    QCOMPARE(world().unit(ada()).facing, (Tile{-1, 1}));
}

void BoardPlayTest::ignoredBodyCanBePickedAndWalkedOnto()
{
    play({.rules = R"("bodies": "ignored")",
          .cob = R"("at": [7, 5]}, {"id": "dog", "name": "Dog", "side": "foes", "at": [2, 2], "wounds": 999)"});
    QVERIFY(tooltipAt(m_desk->workspace, {2, 2}).startsWith("Dog"));
    click(board(), {2, 2});
    QTRY_COMPARE(world().tileOf(ada()), (Tile{2, 2}));
}

void BoardPlayTest::plainBoardShowsNoneOfIt()
{
    play({});
    hover(board(), {2, 2});
    QCOMPARE(prompt(), "Move to 2,2: 1 step");
    QVERIFY(board().pointerMarks().texts().isEmpty() && board().shields().marks().empty());
    QCOMPARE(look("ada").heading, Tile{});
    QCOMPARE(tooltipAt(m_desk->workspace, {2, 2}), "");
    m_desk->key(Qt::Key_T);
    awaitTurnsEnded(1);
}

void BoardPlayTest::shadeOfALargeHexMapArrivesFromTheBackground()
{
    m_desk->open(encounterOf({.map = R"("grid": "hexOddRows")"}));
    m_desk->workspace.document.edit("Enlarge", [](Encounter& edited) {
        edited.map.rows.assign(52, std::string(52, floorGlyph));
        edited.map.glyphAt({2, 3}) = wallGlyph;
    });
    m_desk->settle();
    m_desk->press("playByHand");
    awaitBoard();
    const auto agrees = [&](Cell cell) {
        return board().overlays().unseen().hasTile(world().grid().tileAt(cell))
            != canSee(world(), world().cellOf(ada()), cell);
    };
    QTRY_VERIFY(std::ranges::all_of(world().grid().openCells(), agrees));
    QVERIFY(!board().overlays().unseen().boundingRect().isEmpty());
}

void BoardPlayTest::reasonsOnACrowdedHexMapArriveFromTheBackground()
{
    m_desk->open(encounterOf({.map = R"("grid": "hexOddRows")"}));
    m_desk->workspace.document.edit("Enlarge", [](Encounter& edited) {
        edited.map.rows.assign(160, std::string(160, floorGlyph));
        for (int x = 0; x < 20; ++x)
            addUnit(edited, edited.units[1], {x, 9});
    });
    m_desk->settle();
    const Playback& playback = m_desk->workspace.playback;
    m_desk->workspace.playback.seek(1);
    m_desk->workspace.playback.seek(0);
    QVERIFY(playback.isSeekingReasons() && playback.reasons() == nullptr);
    QTRY_VERIFY(playback.reasons() != nullptr);
    QVERIFY(playback.reasons()->explanation.unit == ada() && !playback.reasons()->departs);
    QVERIFY(!board().decisionMarks().isEmpty());
}

} // namespace board_play_test

SANDTABLE_SUITE(board_play_test, BoardPlayTest)
#include "board_play_test.moc"
