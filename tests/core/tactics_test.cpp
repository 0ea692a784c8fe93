#include "core/files/encounters/encounter_file.h"
#include "core/players/ai.h"
#include "core/wording/decision_text.h"
#include "core/wording/plan_text.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/skirmishes.h"
#include "tests/support/suites.h"

namespace tactics_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

Fight withAi(const std::string& ai, std::string_view picture, const Overrides& overrides = {})
{
    return Fight(picture, Overrides{"A.ai=" + ai, "all.stats.health=30"} + overrides);
}

// The board once the AI has played A's first turn.
std::string afterATurn(const std::string& ai, std::string_view picture, const Overrides& overrides = {})
{
    Fight fight = withAi(ai, picture, overrides);
    Controllers controllers(fight.timeline().scenario());
    fight.timeline().playOn(controllers, [&](const Battle&) { return !fight.eventsOfKind<TurnEnded>().empty(); });
    return fight.draw();
}

std::vector<Encounter> skirmishes()
{
    std::vector<Encounter> all;
    for (std::uint64_t seed = 1; seed <= 20; ++seed)
        all.push_back(generatedSkirmish(seed));
    return all;
}

} // namespace

class TacticsTest : public QObject {
    Q_OBJECT

private slots:
    void holdsItsTileAfterStriking();
    void archerStepsOutOfItsShortestRange();
    void archerShootsAndThenBacksOff();
    void waitsJustOutsideAThreat();
    void doesNotWoundAnAllyToRouseIt();
    void nearlyFallenUnitLeavesTheFightToAFitAlly();
    void focusesOnTheWounded();
    void takesCover();
    void walksRoundHarm();
    void guardStaysByItsPost();
    void fleesOnlyWhenHurt();
    void pursuesTheObjectiveUnderBothClocks();
    void goesRoundAUShapedWall();
    void healersWhoOuthealTheHarmDraw();
    void priorityComesBeforeWeight();
    void listIsReadAndWrittenAsJson();
    void explanationIsTheRealChoice();
    void answersWhyNot();
    void profilesRankAsTheirNamesSay();
    void moreMistakesLoseMore();
};

void TacticsTest::holdsItsTileAfterStriking()
{
    QCOMPARE(afterATurn("tactician", "...../.Ab../....."), "...../.Ab../.....");
    QVERIFY(afterATurn("classic", "...../.Ab../.....") != "...../.Ab../.....");
}

void TacticsTest::archerStepsOutOfItsShortestRange()
{
    QCOMPARE(withAi("tactician", "....Ab", {"A.weapon.minRange=2", "A.weapon.maxRange=4"}).decision('A'),
             "Attack: A moves to 1,0 and attacks b");
}

void TacticsTest::archerShootsAndThenBacksOff()
{
    const Overrides bow{"A.weapon.maxRange=4"};
    QCOMPARE(withAi("tactician", "....A...b", bow).decision('A'), "Attack: A attacks b");
    QCOMPARE(afterATurn("tactician", "....A...b", bow), "...A....b");
}

void TacticsTest::doesNotWoundAnAllyToRouseIt()
{
    const auto blowsUpTheKeg = [](const std::string& effect) {
        Fight fight = withAi("tactician", "A.KB..........x",
                             {"traits.keg.triggers=knockedOut(effects = [" + effect + "])", "K.prop=true",
                              "K.traits=keg", "K.stats.health=1", "A.weapon.maxRange=2", "B.hostile=false",
                              "traits.wakeful.triggers=damaged(effects = [rouse(to = self)])", "B.traits=wakeful"});
        Controllers controllers(fight.timeline().scenario());
        fight.timeline().playOn(controllers, [&](const Battle&) { return !fight.eventsOfKind<TurnEnded>().empty(); });
        return fight.timeline().head().world().isKnockedOut(fight.id('K'));
    };
    QVERIFY(blowsUpTheKeg("rouse(to = allies; within = 1)"));
    QVERIFY(!blowsUpTheKeg("damage(amount = 1; to = everyone; within = 1)"));
}

void TacticsTest::waitsJustOutsideAThreat()
{
    QCOMPARE(afterATurn("tactician", "A......b"), "..A....b");
}

void TacticsTest::nearlyFallenUnitLeavesTheFightToAFitAlly()
{
    const Overrides dragon{"x.stats.health=200", "x.weapon.power=9", "x.stats.movement=1"};
    VERIFY_CONTAINS(withAi("tactician", "A...xB", dragon).decision('A'), "attacks x");
    QVERIFY(!withAi("tactician", "A...xB", dragon + Overrides{"A.wounds=29"}).explain('A').decision.target);
}

void TacticsTest::focusesOnTheWounded()
{
    QCOMPARE(withAi("tactician", "bAc", {"c.wounds=15"}).decision('A'), "Attack: A attacks c");
    QCOMPARE(withAi("Attack", "bAc", {"c.wounds=15"}).decision('A'), "Attack: A attacks b");
}

void TacticsTest::takesCover()
{
    const Overrides wood{"terrain.wood.glyph=~", "terrain.wood.cover=40", "all.weapon.maxRange=9"};
    QCOMPARE(afterATurn("Attack, TakeCover", "A....b/.~....", wood), ".....b/.A....");
    QCOMPARE(afterATurn("Attack", "A....b/.~....", wood), "A....b/.~....");
}

void TacticsTest::walksRoundHarm()
{
    QCOMPARE(afterATurn("tactician", "A~b/...", {"terrain.fire.glyph=~", "terrain.fire.damage=5"}), ".~b/..A");
}

void TacticsTest::guardStaysByItsPost()
{
    for (const std::string clock : {"turns", "realTime"}) {
        Fight fight = withAi(
            "Guard, Attack, Advance", "A.........b",
            {"rules.clock=" + clock, "A.guardRadius=2", "b.ai=idle", "rules.turnLimit=20", "rules.timeLimitSeconds=9"});
        fight.playOut();
        QVERIFY(fight.world().tileOf(fight.id('A')).x <= 2);
        Fight near = withAi("Guard, Attack", "A..b", {"rules.clock=" + clock, "A.guardRadius=2", "b.ai=idle"});
        near.playOut();
        QCOMPARE(near.result(), "party");
    }
}

void TacticsTest::fleesOnlyWhenHurt()
{
    QCOMPARE(withAi("Flee, Attack", "....Ab").decision('A'), "Attack: A attacks b");
    QCOMPARE(withAi("Flee, Attack", "....Ab", {"A.wounds=25"}).decision('A'), "Flee: A moves to 1,0");
    Fight live = withAi("Flee, Attack", "........Ab", {"A.wounds=25", "rules.clock=realTime", "b.ai=idle"});
    live.wait(3000);
    QVERIFY(live.world().tileOf(live.id('A')).x < 3);
}

void TacticsTest::pursuesTheObjectiveUnderBothClocks()
{
    for (const std::string clock : {"turns", "realTime"}) {
        for (const std::string kind : {"reach", "hold"}) {
            Fight fight = withAi("tactician", "........A.........b",
                                 {"rules.clock=" + clock, "b.ai=idle", "zones.z.tiles=0,0", "objectives.o.zone=z",
                                  "objectives.o.kind=" + kind});
            fight.playOut();
            QCOMPARE(fight.state().outcome.value().reason, EndReason::ObjectiveMet);
            QCOMPARE(fight.unit('b').wounds, 0);
        }
    }
    QCOMPARE(withAi("tactician", "bAc", {"objectives.o.kind=defeat", "objectives.o.unit=c"}).decision('A'),
             "Attack: A attacks c");
}

void TacticsTest::goesRoundAUShapedWall()
{
    for (const std::string ai : {"tactician", "careless"}) {
        for (const std::string range : {"1", "4"}) {
            for (const std::string clock : {"turns", "realTime"}) {
                Fight fight = withAi(ai, "......./.####../...A#b./.####../.......",
                                     {"b.ai=idle", "A.weapon.maxRange=" + range, "rules.clock=" + clock});
                fight.playOut();
                QCOMPARE(fight.result(), "party");
            }
        }
    }
}

void TacticsTest::healersWhoOuthealTheHarmDraw()
{
    const ScenarioPtr scenario = scenarioFrom("Ab",
                                              {"all.ai=tactician", "all.stats.health=40", "abilities.mend.effect=heal",
                                               "abilities.mend.amount=20", "all.abilities=mend"});
    const Tally tally = runBatch(*scenario, {.runs = 20});
    QCOMPARE(tally.draws, 20U);
    QCOMPARE(tally.wins, (std::vector<std::uint64_t>{0, 0}));
}

void TacticsTest::priorityComesBeforeWeight()
{
    const Overrides healer{"abilities.mend.effect=heal", "A.abilities=mend", "A.wounds=15"};
    const auto choice = [&](const std::string& list) {
        return withAi(list, "Ab", healer).explain('A').decision.behavior;
    };
    QCOMPARE(choice("Attack x9, Heal"), Behavior::Attack);
    QCOMPARE(choice("Attack, Heal x9"), Behavior::Heal);
    QCOMPARE(choice("Attack 50 x9, Heal 60"), Behavior::Heal);
    QCOMPARE(choice("Heal 60, AttackNearestOpponent"), Behavior::AttackNearestOpponent);
}

void TacticsTest::listIsReadAndWrittenAsJson()
{
    const std::string plain = writeEncounter(encounterFrom("Ab", {"A.ai=tactician"}));
    const auto read = [&](const std::string& ai, Diagnostics& diagnostics) {
        const std::optional<Encounter> encounter = readEncounter(replaced(plain, "\"tactician\"", ai), diagnostics);
        if (encounter)
            checkEncounter(*encounter, diagnostics);
        return encounter ? writeEncounter(*encounter) : "";
    };
    Diagnostics diagnostics;
    VERIFY_CONTAINS(
        read(R"(["attack", {"behavior": "Flee", "priority": 70, "weight": 1.5}])", diagnostics),
        R"("ai": [{"behavior": "Attack", "priority": 50}, {"behavior": "Flee", "priority": 70, "weight": 1.5}])");
    QCOMPARE(linesOf(diagnostics), "");
    read(R"(["Atack"])", diagnostics);
    VERIFY_CONTAINS(linesOf(diagnostics), "did you mean \"Attack\"");
    read(R"([{"behavior": "Flee", "priority": 0}])", diagnostics);
    VERIFY_CONTAINS(linesOf(diagnostics), "a priority from 1 to 1000");
}

void TacticsTest::explanationIsTheRealChoice()
{
    for (const Encounter& encounter : skirmishes()) {
        Timeline timeline(withAis(encounter, "tactician", "careless"), {});
        Ai ai(timeline.scenario());
        Controllers controllers(timeline.scenario());
        int faults = 0;
        timeline.playOn(controllers, [&](const Battle& battle) {
            if (const std::optional<UnitId> unit = battle.activeUnit()) {
                const Explanation explanation = ai.explain(battle, *unit);
                const double best = explanation.plans.at(0).parts.total();
                faults += explanation.decision != ai.decide(battle, *unit) ? 1 : 0;
                faults += static_cast<int>(std::ranges::count_if(
                    explanation.plans, [&](const Plan& plan) { return plan.parts.total() > best + 0.051; }));
                for (const Trial& trial : explanation.trials)
                    faults += reasonFor(battle.world(), explanation, trial).empty() ? 1 : 0;
            }
            return false;
        });
        QCOMPARE(faults, 0);
    }
}

void TacticsTest::answersWhyNot()
{
    const Fight fight =
        withAi("tactician", "b.A.c/.....", {"c.wounds=15", "abilities.zap.amount=1", "A.abilities=zap"});
    const Explanation explanation = fight.explain('A');
    VERIFY_CONTAINS(whyNot(fight.battle(), explanation, {0, 0}), "It loses most on focus fire");
    VERIFY_CONTAINS(
        whyNot(fight.battle(), explanation, fight.world().grid().tileAt(explanation.decision.moveTo.value())),
        "That is the choice");
    VERIFY_CONTAINS(whyNot(fight.battle(), explanation, {2, 1}), "2,1");
    VERIFY_CONTAINS(whyNotAbility(fight.world(), explanation, ActionId{}), "zap on c");
}

void TacticsTest::profilesRankAsTheirNamesSay()
{
    QVERIFY(matchUp(skirmishes(), "tactician", "classic", 30).winPercent() >= 65);
    const double careless = matchUp(skirmishes(), "careless", "classic", 30).winPercent();
    QVERIFY(careless >= 15 && careless <= 40);
    QVERIFY(matchUp(skirmishes(), "tactician", "tactician", 30).drawPercent() < 1);
}

void TacticsTest::moreMistakesLoseMore()
{
    for (const std::string clock : {"turns", "realTime"}) {
        const auto winsAt = [&](const std::string& rate) {
            return runBatch(*scenarioFrom("A.....b/C.....d/E.....f",
                                          {"rules.clock=" + clock, "all.stats.health=24", "A.ai=careless",
                                           "C.ai=careless", "E.ai=careless", "all.windUpMs=500", "all.cooldownMs=1000",
                                           "all.mistakeChance=" + rate}),
                            {.runs = 500})
                .wins[0];
        };
        QVERIFY(winsAt("0") > winsAt("90") + 50);
    }
}

} // namespace tactics_test

SANDTABLE_SUITE(tactics_test, TacticsTest)
#include "tactics_test.moc"
