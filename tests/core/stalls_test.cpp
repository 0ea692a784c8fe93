#include "core/lab/findings/batch_findings.h"
#include "core/wording/decision_text.h"
#include "core/wording/stall_text.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/suites.h"

namespace stalls_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

Overrides shortLimits()
{
    return {"rules.turnLimit=200", "rules.timeLimitSeconds=60", "rules.hitRoll=always"};
}

std::string stallIn(std::string_view picture, const Overrides& overrides)
{
    return stallText(playBattle(scenarioFrom(picture, shortLimits() + overrides), {}));
}

// Every unit lets its turns go by, so that no AI can find a way out.
std::string stallOfBystanders(std::string_view picture, const Overrides& overrides)
{
    Fight fight(picture, shortLimits() + overrides);
    while (!fight.battle().isOver()) {
        const std::optional<UnitId> unit = fight.battle().activeUnit();
        expectAccepted(fight.timeline().submit(unit ? Command(EndTurn{*unit}) : Command(NextTurn{})));
    }
    return stallText(fight.timeline());
}

std::string reasonsOf(const Fight& fight, char letter)
{
    const Explanation explanation = fight.explain(letter);
    std::string reasons;
    for (const Trial& trial : explanation.trials)
        reasons += reasonFor(fight.world(), explanation, trial) + '\n';
    return reasons;
}

} // namespace

class StallsTest : public QObject {
    Q_OBJECT

private slots:
    void decidedBattleHasNoStall() { QCOMPARE(stallIn("Ab", {}), ""); }

    void limitThatCutsAFightShortIsTooLow()
    {
        for (const auto& [clock, key] :
             {std::pair("turns", "rules.turnLimit"), {"realTime", "rules.timeLimitSeconds"}}) {
            const Overrides slow{std::string("rules.clock=") + clock, "all.stats.health=1000"};
            const std::string text = stallIn("Ab", slow);
            VERIFY_CONTAINS(text, std::string("still making progress. Raise ") + key);
            const std::string advice = std::to_string(std::stoi(text.substr(text.rfind(' '))));
            QCOMPARE(stallIn("Ab", slow + Overrides{std::string(key) + '=' + advice}), "");
        }
    }

    void limitThatEndsTheMarchIsTooLow()
    {
        VERIFY_CONTAINS(stallIn("A..............................b", {"rules.turnLimit=6"}),
                        "The turn limit is too low: A was still on its way");
    }

    void healingThatKeepsUpIsNamed()
    {
        VERIFY_CONTAINS(stallIn("Ab",
                                {"all.ai=Heal 90, Attack", "all.stats.health=40", "abilities.mend.effect=heal",
                                 "abilities.mend.amount=20", "abilities.mend.cooldown=1", "all.abilities=mend"}),
                        "Wounds are healed as fast as they are dealt");
    }

    void lullSaysWhenItBegan()
    {
        const Overrides weak{"b.stats.health=4", "b.ai=idle", "c.hostile=false"};
        QCOMPARE(stallIn("Ab#c", weak),
                 "Nobody has been hurt since turn 1: A has no route to a tile to strike from; c is calm.");
        VERIFY_CONTAINS(stallIn("Ab#c", weak + Overrides{"rules.clock=realTime"}),
                        "hurt since second 1: A has no route");
    }

    void eachStuckUnitHasItsReason_data()
    {
        QTest::addColumn<std::string>("picture");
        QTest::addColumn<Overrides>("overrides");
        const auto add = [](const char* reason, const std::string& picture, const Overrides& overrides) {
            QTest::newRow(reason) << picture << overrides;
        };
        add("A is idle", "A..b", {"A.ai=idle"});
        add("b is calm", "A..b", {"b.hostile=false"});
        add("b has speed 0", "A..b", {"b.stats.speed=0"});
        add("A cannot hurt anybody", "A..b", {"A.weapon.power=0"});
        add("A cannot move", "A..b", {"A.stats.movement=0"});
        add("b guards its post", "A..b", {"b.ai=Guard, Attack"});
        add("b never finds an opponent", "A....................b", {"b.awareness=sight"});
        add("A has b inside its shortest range", "Ab", {"A.weapon.minRange=2", "A.weapon.maxRange=3"});
        add("A could strike b, but holds back", "Ab", {});
        add("A could reach a tile to strike from only over deadly ground (20 damage, with 10 health left)", "A~.b",
            {"terrain.lava.glyph=~", "terrain.lava.damage=20"});
        add("A is kept from a tile to strike from by the body of c", "A.cb", {"c.wounds=10"});
        add("A has B in its way", "AB....c", {"A.stats.movement=1"});
        add("A is kept from the zone \"hill\" by the body of c", "A.c./...b",
            {"c.wounds=10", "zones.hill.tiles=2,0", "objectives.top.kind=reach", "objectives.top.zone=hill"});
        add("A has no route to the exit", "A.b#>", {"rules.objective=reachExit"});
        add("A has no behaviour that advances", "A..b", {"A.ai=Attack"});
        add("A flees from b", "A..b", {"A.ai=Flee, Attack, Advance", "A.wounds=9"});
        add("A keeps away from b", "A..b", {});
    }

    void eachStuckUnitHasItsReason()
    {
        QFETCH(const std::string, picture);
        QFETCH(const Overrides, overrides);
        VERIFY_CONTAINS(stallOfBystanders(picture, overrides), QTest::currentDataTag());
    }

    void batchExplainsItsFirstStallOnAnyThreads()
    {
        const ScenarioPtr scenario = scenarioFrom("A........b", {"rules.baseHitChance=50", "rules.turnLimit=14"});
        const Tally tally = runBatch(*scenario, {.runs = 200, .threads = 1});
        QVERIFY(tally == runBatch(*scenario, {.runs = 200, .threads = 7}));
        const Stall first = tally.firstStall.value();
        QCOMPARE(runBatch(*scenario, {.runs = first.run}).stalemates, 0U);
        QCOMPARE(first.why, stallText(playBattle(scenario, {1, first.run})));
        VERIFY_CONTAINS(stalemateWarning(*scenario, tally), "The first is run " + std::to_string(first.run));
    }

    void unitThatStaysNamesWhoIsInItsWay()
    {
        for (const std::string ai : {"A.ai=tactician", "A.ai=classic"}) {
            VERIFY_CONTAINS(reasonsOf(Fight("AB....c", {ai, "A.stats.movement=1", "B.ai=idle"}), 'A'),
                            "It has B in its way");
            VERIFY_CONTAINS(reasonsOf(Fight("Abd...c", {ai, "A.stats.movement=2", "b.wounds=10", "d.wounds=10"}), 'A'),
                            "It has the body of b and the body of d in its way");
        }
    }
};

} // namespace stalls_test

SANDTABLE_SUITE(stalls_test, StallsTest)
#include "stalls_test.moc"
