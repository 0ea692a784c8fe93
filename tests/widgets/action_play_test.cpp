#include "tests/support/suites.h"
#include "tests/widgets/support/desk.h"
#include "widgets/battle/view/board_tooltip.h"

#include <QMenu>
#include <QToolButton>

namespace action_play_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// Ada is at 1,2, Cob at 2,2, Dog at 4,2 and a keg at 1,3. The foes are idle, and nobody misses.
QByteArray range(const QByteArray& ada, const QByteArray& cob = {}, const QByteArray& rules = {})
{
    return R"({"format": "sandtable-encounter", "version": 2, "rules": {"maxHitChance": 100)" + rules + R"(},
    "map": {"rows": ["..........", "..........", "..........", "..........", ".........."]},
    "terrain": {"lava": {"glyph": "~", "damage": 2}},
    "resources": {"ammo": {"max": 1, "refill": 0}, "mana": {"max": 10, "refill": 0}},
    "traits": {
        "thorns": {"triggers": [{"when": "isHit", "if": "distance <= 1", "effects": [{"do": "damage", "amount": 2}]}]},
        "hide": {"modifiers": [{"change": "damageTaken", "amount": -1}]},
        "watchful": {"triggers": [{"when": "step", "of": "opponent", "limit": 1, "effects": [
            {"do": "damage", "amount": "1d2"}]}]}},
    "abilities": {
        "reload": {"effect": "status", "maxRange": 0, "minRange": 0, "affects": "allies",
                   "effects": [{"do": "resource", "resource": "ammo", "amount": 1}]},
        "beam": {"shape": "line", "maxRange": 4, "amount": "3", "costs": {"mana": 6}},
        "melt": {"effect": "status", "maxRange": 4, "effects": [{"do": "terrain", "terrain": "lava"}]},
        "meteor": {"maxRange": 4, "area": 1, "amount": "4", "delay": 30},
        "call": {"effect": "status", "maxRange": 2, "effects": [{"do": "summon", "type": "wolf", "most": 2}]},
        "shove": {"amount": "1", "effects": [{"do": "push", "amount": 1}]}},
    "unitTypes": {"pest": {"side": "foes", "ai": "idle", "stats": {"health": 12, "speed": 4}}, "wolf": {"ai": "idle"}},
    "units": [
        {"id": "ada", "name": "Ada", "side": "party", "at": [1, 2], )"
        + ada + R"(},
        {"id": "cob", "name": "Cob", "type": "pest", "at": [2, 2])"
        + cob + R"(},
        {"id": "dog", "name": "Dog", "type": "pest", "at": [4, 2]},
        {"id": "keg", "name": "Keg", "side": "party", "at": [1, 3], "prop": true, "stats": {"health": 30}}]})";
}

const char* const armed = R"("abilities": ["reload"], "resources": {"action": 2}, "weapons": [
    {"name": "sword", "power": 4}, {"name": "bow", "power": 2, "maxRange": 4, "costs": {"ammo": 1}}])";

void play(Desk& desk, const QByteArray& encounter)
{
    desk.open(encounter);
    desk.choose("playByHand");
    desk.awaitMyTurn();
}

void awaitRest(const Desk& desk)
{
    desk.awaitMyTurn();
    QTRY_VERIFY(!desk.board().animator().isRunning());
}

const UnitLook& lookOf(const Desk& desk, const std::string& id)
{
    return desk.board().unitItem(indexOf(desk.unit(id))).look();
}

int healthOf(const Desk& desk, const std::string& id)
{
    return desk.world().healthLeft(desk.unit(id));
}

QString forecastOf(const Desk& desk)
{
    const auto& card = desk.find<QWidget>("forecast");
    return card.isVisible() ? card.accessibleDescription() : QString();
}

QString stockOf(const Desk& desk)
{
    return desk.find<QWidget>("resourcesLeft").accessibleDescription();
}

} // namespace

class ActionPlayTest : public QObject {
    Q_OBJECT

private slots:
    void weaponIsChosenAndPaidFor();
    void turnLastsWhileAnythingCanBePaid();
    void abilityOnOneselfNeedsNoAim();
    void lineIsForecastForAllInIt();
    void forecastNamesWhatTakesPart();
    void forecastFollowsThePointerWhileWatching();
    void sampleIsCalledOne();
    void moveIsForecastAndThenActedOutInOrder();
    void pushedUnitSlides();
    void changedTerrainFollowsTheCursor();
    void delayedAbilityIsMarked();
    void summonedUnitAppearsOnlyOnArrival();
    void propIsStruckButNotPlayed();
    void threatCountsAbilities();
    void faceDownUnitKeepsItsTraitsSecret();
    void choicesThatDoNotFitAreInAMenu();
    void heroChoosesAWeaponInALiveFight();
};

void ActionPlayTest::weaponIsChosenAndPaidFor()
{
    Desk desk;
    play(desk, range(armed));
    const auto& bow = desk.find<QAction>("ability2");
    QCOMPARE(bow.iconText(), "2  bow\n1 ammo");
    QCOMPARE(stockOf(desk), "action 2/2, ammo 1/1");
    QVERIFY(desk.board().overlays().range().hasTile({1, 0}));
    desk.key(Qt::Key_2);
    hover(desk.board(), {2, 2});
    QCOMPARE(desk.text("handPrompt"), "Attack Cob with bow: 100% for 2. It has 12 left");
    click(desk.board(), {2, 2});
    awaitRest(desk);
    QCOMPARE(healthOf(desk, "cob"), 10);
    QCOMPARE(stockOf(desk), "action 1/2, ammo 0/1");
    QCOMPARE(lookOf(desk, "ada").gauges,
             (std::vector<Gauge>{{ResourceId::Action, 1, 2}, {ResourceId::FirstOwn, 0, 1}}));
    QVERIFY(!bow.isEnabled());
    QCOMPARE(bow.iconText(), "2  bow\nneeds 1 ammo");
    QVERIFY(bow.toolTip().contains("it costs 1 ammo, and Ada has 0"));
    QVERIFY(desk.board().overlays().range().hasTile({2, 2}));
    QVERIFY(!desk.board().overlays().range().hasTile({1, 0}));
}

void ActionPlayTest::turnLastsWhileAnythingCanBePaid()
{
    Desk desk;
    play(desk, range(armed));
    for (const Tile tile : {Tile{2, 1}, Tile{2, 2}}) {
        click(desk.board(), tile);
        awaitRest(desk);
        QCOMPARE(desk.world().state().turnsBegun, 1);
    }
    click(desk.board(), {2, 2});
    QTRY_VERIFY(desk.world().state().turnsBegun > 1);
    QCOMPARE(healthOf(desk, "cob"), 4);
}

void ActionPlayTest::abilityOnOneselfNeedsNoAim()
{
    Desk desk;
    play(desk, range(armed));
    desk.key(Qt::Key_2);
    click(desk.board(), {2, 2});
    awaitRest(desk);
    QCOMPARE(stockOf(desk), "action 1/2, ammo 0/1");
    desk.key(Qt::Key_3);
    QVERIFY(desk.text("handPrompt").startsWith("Pick it again"));
    desk.key(Qt::Key_3);
    awaitRest(desk);
    QCOMPARE(stockOf(desk), "action 0/2, ammo 1/1");
    QCOMPARE(desk.find<QAction>("ability2").iconText(), "2  bow\n1 ammo");
    QVERIFY(desk.find<QAction>("ability2").toolTip().contains("it costs 1 action, and Ada has 0"));
}

void ActionPlayTest::lineIsForecastForAllInIt()
{
    Desk desk;
    play(desk, range(R"("abilities": ["beam"])"));
    desk.key(Qt::Key_1);
    // Cob is in the line of sight to this tile.
    hover(desk.board(), {3, 2});
    QTRY_COMPARE(forecastOf(desk), "Cob: 12 to 9\nDog: 12 to 9");
    hover(desk.board(), {1, 0});
    QCOMPARE(forecastOf(desk), "");
    desk.key(Qt::Key_N);
    desk.key(Qt::Key_Return);
    awaitRest(desk);
    QCOMPARE(healthOf(desk, "dog"), 9);
    QCOMPARE(desk.find<QAction>("ability1").iconText(), "1  beam\nneeds 6 mana");
}

void ActionPlayTest::forecastNamesWhatTakesPart()
{
    Desk desk;
    play(desk, range(R"("weapon": {"dice": "1d4", "power": 1, "hits": 3})", R"(, "traits": ["thorns", "hide"])"));
    hover(desk.board(), {2, 2});
    QTRY_VERIFY(forecastOf(desk).contains("Cob's thorns can go off"));
    for (const char* wanted : {"Cob: 12 to about 4.5, KO 1.56%", "Ada: 10 to ", "Cob's hide"})
        QVERIFY2(forecastOf(desk).contains(wanted), qPrintable(forecastOf(desk)));
    for (const Tile tile : {Tile{1, 2}, Tile{2, 2}})
        QVERIFY(!desk.board().viewportRectOf(tile).intersects(desk.find<QWidget>("forecast").geometry()));
    QVERIFY(tooltipAt(desk.workspace, {2, 2}).contains("thorns: When hit"));
}

void ActionPlayTest::forecastFollowsThePointerWhileWatching()
{
    Desk desk;
    desk.open(range(armed));
    hover(desk.board(), {2, 2});
    QTRY_COMPARE(forecastOf(desk), "Cob: 12 to 8\nAda: stays at 10");
    hover(desk.board(), {4, 2});
    QCOMPARE(forecastOf(desk), "");
    hover(desk.board(), {2, 2});
    hover(desk.board(), {6, 2});
    QTest::qWait(100);
    QCOMPARE(forecastOf(desk), "");
}

void ActionPlayTest::sampleIsCalledOne()
{
    Desk desk;
    play(desk, range(R"("weapon": {"dice": "20d100", "hits": 10})", R"(, "stats": {"health": 20000})"));
    hover(desk.board(), {2, 2});
    QTRY_VERIFY_WITH_TIMEOUT(forecastOf(desk).startsWith("From a sample"), 60'000);
}

void ActionPlayTest::moveIsForecastAndThenActedOutInOrder()
{
    Desk desk;
    play(desk, range(armed, R"(, "traits": ["watchful"])"));
    hover(desk.board(), {2, 0});
    QTRY_COMPARE(forecastOf(desk), "Ada: 10 to about 8.5\nCob's watchful can go off");
    std::optional<Tile> hurtAt;
    connect(&desk.board().animator(), &StepAnimator::happened, this, [&](const Happening& happening) {
        if (std::holds_alternative<Damaged>(happening))
            hurtAt = BoardGeometry().tileUnder(lookOf(desk, "ada").at + QPointF(8, 8));
    });
    click(desk.board(), {2, 0});
    QTRY_VERIFY(desk.board().animator().numbers().showing().contains("watchful"));
    awaitRest(desk);
    QCOMPARE(hurtAt, (Tile{1, 1}));
    QCOMPARE(lookOf(desk, "ada").at, BoardGeometry().rectOf(Tile{2, 0}).topLeft());
}

void ActionPlayTest::pushedUnitSlides()
{
    Desk desk;
    play(desk, range(R"("abilities": ["shove"])"));
    desk.key(Qt::Key_1);
    click(desk.board(), {2, 2});
    QCOMPARE(desk.world().tileOf(desk.unit("cob")), (Tile{3, 2}));
    QCOMPARE(lookOf(desk, "cob").at, BoardGeometry().rectOf(Tile{2, 2}).topLeft());
    QTRY_COMPARE(lookOf(desk, "cob").at, BoardGeometry().rectOf(Tile{3, 2}).topLeft());
}

void ActionPlayTest::changedTerrainFollowsTheCursor()
{
    Desk desk;
    play(desk, range(R"("abilities": ["melt"])"));
    desk.key(Qt::Key_1);
    click(desk.board(), {2, 1});
    QTRY_COMPARE(desk.board().terrain().map().glyphAt({2, 1}), '~');
    QCOMPARE(desk.map().terrain().map().glyphAt({2, 1}), '.');
    desk.key(Qt::Key_Home);
    QCOMPARE(desk.board().terrain().map().glyphAt({2, 1}), '.');
    desk.key(Qt::Key_End);
    QCOMPARE(desk.board().terrain().map().glyphAt({2, 1}), '~');
}

void ActionPlayTest::delayedAbilityIsMarked()
{
    Desk desk;
    play(desk, range(R"("abilities": ["meteor"])"));
    desk.key(Qt::Key_1);
    click(desk.board(), {3, 0});
    awaitRest(desk);
    QVERIFY(desk.board().targetMarks().boundingRect().contains(BoardGeometry().rectOf(Tile{3, 0})));
    QCOMPARE(tooltipAt(desk.workspace, {4, 0}), "Ada's meteor lands here in 30 ticks");
    QCOMPARE(tooltipAt(desk.workspace, {5, 0}), "");
}

void ActionPlayTest::summonedUnitAppearsOnlyOnArrival()
{
    Desk desk;
    play(desk, range(R"("abilities": ["call"])"));
    const auto& order = desk.find<QWidget>("turnOrder");
    QVERIFY(!order.accessibleDescription().contains("wolf"));
    QCOMPARE(lookOf(desk, "wolf-1").presence, 0);
    desk.key(Qt::Key_1);
    click(desk.board(), {1, 0});
    awaitRest(desk);
    QCOMPARE(lookOf(desk, "wolf-1").presence, 1);
    QCOMPARE(order.accessibleDescription().count("wolf"), 1);
    click(desk.board(), {1, 0}, {}, Qt::RightButton);
    QCOMPARE(desk.workspace.focusUnit(), desk.unit("wolf-1"));
}

void ActionPlayTest::propIsStruckButNotPlayed()
{
    Desk desk;
    play(desk, range(armed));
    QVERIFY(!desk.find<QWidget>("turnOrder").accessibleDescription().contains("Keg"));
    click(desk.board(), {1, 3});
    QTRY_COMPARE(healthOf(desk, "keg"), 26);
}

void ActionPlayTest::threatCountsAbilities()
{
    Desk desk;
    desk.open(range(armed, R"(, "abilities": ["beam"], "stats": {"movement": 0})"));
    desk.press("showThreat");
    QTRY_VERIFY(desk.map().threat().hasTile({0, 0}));
    desk.open(range(armed, R"(, "stats": {"movement": 0})"));
    QTRY_VERIFY(desk.map().threat().hasTile({5, 2}) && !desk.map().threat().hasTile({0, 0}));
}

void ActionPlayTest::faceDownUnitKeepsItsTraitsSecret()
{
    Desk desk;
    desk.open(range(armed, R"(, "faceDown": true, "traits": ["thorns"], "resources": {"mana": 4})"));
    desk.workspace.viewpoint.set("party");
    QCOMPARE(tooltipAt(desk.workspace, {2, 2}), "A face-down unit of foes");
    QVERIFY(lookOf(desk, "cob").gauges.empty());
}

void ActionPlayTest::choicesThatDoNotFitAreInAMenu()
{
    QByteArrayList weapons;
    for (int power = 1; power <= 6; ++power)
        weapons << QString(R"({"name": "axe%1", "power": %1})").arg(power).toUtf8();
    Desk desk;
    play(desk, range(R"("abilities": ["beam", "melt", "call", "shove"], "weapons": [)" + weapons.join(',') + ']'));
    auto& more = desk.find<QToolButton>("moreAbilities");
    QVERIFY(more.isVisible());
    QTRY_VERIFY(more.parentWidget()->rect().contains(more.geometry()));
    more.menu()->popup({});
    clickEntry(*more.menu(), "shove (1 action)");
    click(desk.board(), {2, 2});
    QTRY_COMPARE(desk.world().tileOf(desk.unit("cob")), (Tile{3, 2}));
}

void ActionPlayTest::heroChoosesAWeaponInALiveFight()
{
    Desk desk;
    desk.open(range(armed, {}, R"(, "clock": "realTime")"));
    desk.choose("playByHand");
    QTRY_VERIFY(desk.find<QAction>("ability2").isVisible());
    desk.key(Qt::Key_2);
    click(desk.board(), {2, 2});
    QTRY_COMPARE(healthOf(desk, "cob"), 10);
    QCOMPARE(stockOf(desk), "ammo 0/1");
    QTRY_VERIFY(desk.world().blow(desk.unit("ada")).readyAt <= desk.world().state().tick);
    desk.key(Qt::Key_3);
    QTRY_COMPARE(stockOf(desk), "ammo 1/1");
}

} // namespace action_play_test

SANDTABLE_SUITE(action_play_test, ActionPlayTest)
#include "action_play_test.moc"
