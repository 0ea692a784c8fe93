#include "core/files/battles/json_output.h"
#include "core/files/battles/replay_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/studies/balance_output.h"
#include "core/lab/batches/batch.h"
#include "core/players/ai.h"
#include "core/rules/knock/reserves.h"
#include "core/rules/knock/scores.h"
#include "core/rules/perception/sight.h"
#include "core/wording/console.h"
#include "core/wording/decision_text.h"
#include "core/wording/warnings.h"
#include "tests/support/checks.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

namespace knock_early_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

Overrides faceDown(std::string_view letters, Overrides more = {})
{
    for (const char letter : letters)
        more.push_back(std::string(1, letter) + ".faceDown=true");
    return more;
}

Overrides withRule(std::string_view letters, Overrides more = {})
{
    more.emplace_back("rules.knockEarly.enabled=true");
    return faceDown(letters, std::move(more));
}

// Everybody ends their turns until the battle does.
std::string lastTurns(Fight& fight)
{
    std::string letters;
    while (!fight.battle().isOver())
        letters += fight.passTurns(1);
    return letters;
}

ScenarioPtr raid(const Overrides& overrides = {})
{
    Diagnostics diagnostics;
    return loadScenario(sourcePath("resources/samples/granary-raid.json"), overrides, diagnostics);
}

std::string reasonOf(const Fight& fight, char letter, Behavior behavior)
{
    const Explanation explanation = fight.explain(letter);
    const auto trial = std::ranges::find(explanation.trials, behavior, &Trial::behavior);
    return trial != explanation.trials.end() ? reasonFor(fight.world(), explanation, *trial) : "not weighed";
}

} // namespace

class KnockEarlyTest : public QObject {
    Q_OBJECT

private slots:
    void faceDownUnitIsOnTheBoardButNotInTheFight();
    void faceDownUnitsAreListedBetweenTheStandingAndTheFallen();
    void flipSpendsTheActionAndTheCardStartsAtTimerZero();
    void sideWithNobodyStandingFlipsItsFirstForFree();
    void lastCardBeginsTheFinalTurnOnlyWithTheRule();
    void knockNeedsTheRuleAWholeTurnAndOneOrTwoCards();
    void knockRevealsEveryCardAndTakesTheTurn();
    void threeSidesEachGetOneLastTurnForEachStandingUnit();
    void lastTurnIsNeitherDoubledByDelayNorLostToSpeedZeroOrTheTurnLimit();
    void unitKnockedOutBeforeItsLastTurnLosesIt();
    void scoresDecide_data();
    void scoresDecide();
    void objectiveStillEndsTheBattleFirst();
    void realTimeStartsFaceUpWithAWarning();
    void aiFlipsWhenItNeedsToAndKeepsTheLastCard();
    void aiWeighsItsLeadAgainstItsBoldness();
    void aiNeverReadsAHiddenCard();
    void scriptWaitsForACardToBeTurnedUp();
    void cardOnTheOnlyExitMakesTheHeroFight();
    void replaysAndSeekingCoverTheFinalTurn();
    void batchCountsKnocksAsSingleBattlesPlayThem();
    void knockingIsARealDecisionInTheSample();
};

void KnockEarlyTest::faceDownUnitIsOnTheBoardButNotInTheFight()
{
    Fight fight("Ab.c", faceDown("b", {"b.actionTimer=90", "A.weapon.maxRange=3"}));
    fight.play("next");
    QCOMPARE(fight.unit('b').timer, 0);
    QCOMPARE(fight.check("attack A b"), Refusal::TargetFaceDown);
    QCOMPARE(fight.targets('A'), "c");
    QCOMPARE(fight.reach('A'), "Ab*c");
    QCOMPARE(fight.check("end b"), Refusal::UnitFaceDown);
    fight.play("ko c");
    QCOMPARE(fight.result(), "unfinished");
}

void KnockEarlyTest::faceDownUnitsAreListedBetweenTheStandingAndTheFallen()
{
    const Fight fight("ABCdef", faceDown("Bd", {"A.wounds=10", "f.actionTimer=50"}));
    QCOMPARE(fight.order(), "fCeBdA");
}

void KnockEarlyTest::flipSpendsTheActionAndTheCardStartsAtTimerZero()
{
    Fight fight("AB.cd", faceDown("Bd", {"B.actionTimer=99"}));
    fight.play("next");
    QCOMPARE(fight.check("flip A d"), Refusal::NotItsCard);
    QCOMPARE(fight.check("flip A c"), Refusal::NotFaceDown);
    fight.play("flip A B");
    QVERIFY(fight.world().isStanding(fight.id('B')) && fight.unit('B').timer == 0);
    QCOMPARE(fight.check("attack A B"), Refusal::AlreadyActed);
    fight.play("move A 2 0");
}

void KnockEarlyTest::sideWithNobodyStandingFlipsItsFirstForFree()
{
    Fight fight("A.bc", faceDown("bc"));
    fight.play("next");
    QCOMPARE(fight.eventsOfKind<Flipped>(), std::vector{Flipped{fight.id('b')}});
    QCOMPARE(countOf(fight.timeline().events().front().tick), 0);
    fight.play("ko b; end A; next");
    QCOMPARE(fight.eventsOfKind<Flipped>().size(), 2U);
}

void KnockEarlyTest::lastCardBeginsTheFinalTurnOnlyWithTheRule()
{
    for (const bool isOn : {false, true}) {
        Fight fight("ABC.de", isOn ? withRule("BCe") : faceDown("BCe"));
        fight.play("next; flip A B; end A; next; end d; next");
        QVERIFY(!fight.state().finale);
        fight.play("flip A C");
        QCOMPARE(fight.state().finale.has_value(), isOn);
        QCOMPARE(fight.world().isFaceDown(fight.id('e')), !isOn);
    }
    Fight free("A.b", withRule("b"));
    free.play("next");
    QVERIFY((free.state().finale == Finale{free.world().sideOf(free.id('b')), false}));
    QCOMPARE(free.battle().activeUnit(), free.id('A'));
}

void KnockEarlyTest::knockNeedsTheRuleAWholeTurnAndOneOrTwoCards()
{
    const auto refusal = [](const Overrides& overrides, const std::string& before = "next") {
        Fight fight("ABCD/e...", overrides);
        fight.play(before);
        return fight.check("knock A");
    };
    QCOMPARE(refusal(faceDown("B")), Refusal::KnockingIsOff);
    QCOMPARE(refusal(withRule("")), Refusal::NoCardsToKnock);
    QCOMPARE(refusal(withRule("B")), std::nullopt);
    QCOMPARE(refusal(withRule("BC")), std::nullopt);
    QCOMPARE(refusal(withRule("BCD")), Refusal::TooManyCardsToKnock);
    QCOMPARE(refusal(withRule("B"), "next; move A 1 1"), Refusal::AlreadyMoved);
    QCOMPARE(refusal(withRule("B"), "next; attack A e"), Refusal::AlreadyActed);
    QCOMPARE(refusal(withRule("B"), "next; end A"), Refusal::NotItsTurn);
}

void KnockEarlyTest::knockRevealsEveryCardAndTakesTheTurn()
{
    Fight fight("ABC.de", withRule("BCe"));
    fight.play("next; knock A");
    std::vector<Happening> happened;
    for (const Event& event : fight.timeline().events().subspan(1))
        happened.push_back(event.what);
    QVERIFY((happened
             == std::vector<Happening>{Knocked{fight.id('A')}, Flipped{fight.id('B')}, Flipped{fight.id('C')},
                                       FinalTurn{SideId{0}}, Flipped{fight.id('e')}, TurnEnded{fight.id('A'), false}}));
    fight.play("next");
    QCOMPARE(fight.check("knock d"), Refusal::NoCardsToKnock);
    QCOMPARE(fight.state().finale->finisher, SideId{0});
}

void KnockEarlyTest::threeSidesEachGetOneLastTurnForEachStandingUnit()
{
    for (const char knocker : {'A', 'd', 'g'}) {
        Fight fight("ABC/def/ghi",
                    withRule("Beh",
                             {"g.side=wild", "h.side=wild", "i.side=wild", "i.wounds=10", "f.stats.speed=45",
                              std::string(1, knocker) + ".actionTimer=100"}));
        fight.play(std::string("next; knock ") + knocker);
        const std::string expected = knocker == 'A' ? "fdegh" : (knocker == 'd' ? "ABCgh" : "fABCde");
        QCOMPARE(fight.order().substr(0, expected.size()), expected);
        QCOMPARE(lastTurns(fight), expected);
        QCOMPARE(reportOf(fight.timeline()).scores, (std::vector{0, 0, 33}));
    }
}

void KnockEarlyTest::lastTurnIsNeitherDoubledByDelayNorLostToSpeedZeroOrTheTurnLimit()
{
    Fight fight("AB.cd", withRule("B", {"d.stats.speed=0", "rules.turnLimit=1"}));
    fight.play("next; knock A; next; delay c");
    QCOMPARE(lastTurns(fight), "d");
}

void KnockEarlyTest::unitKnockedOutBeforeItsLastTurnLosesIt()
{
    Fight fight("AB.cd", withRule("B"));
    fight.play("next; knock A; next; end c; ko d; next");
    QCOMPARE(fight.result(), "party");
    QCOMPARE(fight.state().turnsBegun, 2);
}

void KnockEarlyTest::scoresDecide_data()
{
    QTest::addColumn<QString>("overrides");
    QTest::addColumn<QString>("result");
    QTest::newRow("lowest wins") << "A.wounds=3 c.wounds=4" << "party 15 20";
    QTest::newRow("finisher behind") << "A.wounds=5 c.wounds=4" << "foes 25 20";
    QTest::newRow("tie") << "A.wounds=4 c.wounds=4 rules.knockEarly.penalty=10" << "draw 20 20";
    QTest::newRow("penalty") << "A.wounds=5 c.wounds=4 rules.knockEarly.penalty=10" << "foes 35 20";
    QTest::newRow("bonus turns it") << "A.wounds=5 c.wounds=4 rules.knockEarly.bonus=6" << "party 19 20";
    QTest::newRow("penalty before bonus")
        << "A.wounds=5 c.wounds=4 rules.knockEarly.bonus=6 rules.knockEarly.penalty=10" << "foes 29 20";
    QTest::newRow("overkill counts as 100") << "d.wounds=99" << "party 0 50";
    QTest::newRow("mean, then rounded down")
        << "c.stats.health=3 d.stats.health=3 c.wounds=1 d.wounds=2" << "party 0 50";
    QTest::newRow("nobody hurt") << "rules.knockEarly.bonus=5" << "foes -5 0";
    QTest::newRow("hurt by less than a point")
        << "c.stats.health=999 c.wounds=1 rules.knockEarly.bonus=5" << "party -5 0";
}

void KnockEarlyTest::scoresDecide()
{
    QFETCH(const QString, overrides);
    QFETCH(const QString, result);
    Overrides all;
    for (const QString& one : overrides.split(' '))
        all.push_back(one.toStdString());
    Fight fight("AB.cd", withRule("B", all));
    fight.play("next; knock A");
    lastTurns(fight);
    const BattleReport report = reportOf(fight.timeline());
    QCOMPARE(QString("%1 %2 %3").arg(fight.result().c_str()).arg(report.scores[0]).arg(report.scores[1]), result);
    QCOMPARE(jsonOf(toJson(fight.world().scenario(), report))["scores"].toObject()["party"].toInt(), report.scores[0]);
    Diagnostics diagnostics;
    QVERIFY(readReplay(writeReplay(fight.timeline()), diagnostics).value().stored == report);
}

void KnockEarlyTest::objectiveStillEndsTheBattleFirst()
{
    Fight fight("AB.cd", withRule("B", {"c.wounds=9"}));
    fight.play("next; knock A; next; ko A; ko B");
    QCOMPARE(fight.state().outcome->reason, EndReason::LastSideStanding);
    QCOMPARE(fight.result(), "foes");
}

void KnockEarlyTest::realTimeStartsFaceUpWithAWarning()
{
    Fight fight("AB.c", withRule("B", {"rules.clock=realTime"}));
    QVERIFY(fight.world().isStanding(fight.id('B')));
    QCOMPARE(fight.check("knock A"), Refusal::WrongClock);
    VERIFY_CONTAINS(linesOf(playWarnings(fight.world().scenario())), "units[1].faceDown: \"B\" starts face up");
    VERIFY_CONTAINS(linesOf(playWarnings(*scenarioFrom("A.b", withRule("")))), "nobody can knock");
    QCOMPARE(linesOf(playWarnings(*scenarioFrom("A.b", faceDown("b")))), "");
}

void KnockEarlyTest::aiFlipsWhenItNeedsToAndKeepsTheLastCard()
{
    const auto reason = [](std::string_view picture, const Overrides& overrides) {
        return reasonOf(Fight(picture, overrides), 'A', Behavior::FlipReserve);
    };
    VERIFY_CONTAINS(reason("AB.......c", faceDown("B")), "can wait");
    VERIFY_CONTAINS(reason("AB.......c", faceDown("B", {"A.wounds=5"})), "half its health");
    VERIFY_CONTAINS(reason("AB......cd", withRule("B")), "keeps the last card");
    QCOMPARE(reason("AB......cd", faceDown("B", {"A.ai=idle"})), "not weighed");
    QCOMPARE(Fight("BA..C...de", faceDown("BC")).decision('A'), "Flip a reserve: A turns up the card at 4,0");

    Fight spare("A......B.c", faceDown("B"));
    spare.play("next; move A 3 0");
    VERIFY_CONTAINS(reasonOf(spare, 'A', Behavior::FlipReserve), "nobody to strike");
}

// One blow of 4 would raise the score by 20, to level with the foes', and it lands 70% of the time.
void KnockEarlyTest::aiWeighsItsLeadAgainstItsBoldness()
{
    const auto knocks = [](const std::string& boldness, std::string_view picture = "BA.c") {
        const Fight fight(picture,
                          withRule("B", {"c.wounds=2", "all.stats.physicalEvade=30", "A.boldness=" + boldness}));
        return fight.explain('A').decision.behavior == Behavior::KnockEarly;
    };
    QVERIFY(!knocks("69") && knocks("71"));
    QVERIFY(knocks("1", "BA........c") && !knocks("0", "BA........c"));
    QCOMPARE(
        reasonOf(Fight("BA.c", withRule("B", {"c.wounds=2", "all.stats.physicalEvade=30"})), 'A', Behavior::KnockEarly),
        "Its side scores 0 against 20. 1 opponent could strike back, for about 14 more. The lead would last 30% of the "
        "time; at boldness 40 it wants 60%");
    QVERIFY(Fight("BA.c", withRule("B", {"A.boldness=100"})).explain('A').decision.behavior != Behavior::KnockEarly);
}

void KnockEarlyTest::aiNeverReadsAHiddenCard()
{
    const Overrides disguise{
        "units.grund.at=7,3",          "units.grund.stats.health=7",        "units.grund.wounds=6",
        "units.grund.weapon.power=90", "units.grund.weapon.maxRange=12",    "units.grund.stats.movement=9",
        "units.grund.name=Aaa",        "units.grund.stats.physicalEvade=80"};
    const ScenarioPtr plain = raid({disguise.front()});
    const ScenarioPtr disguised = raid(disguise);
    const UnitId grund = plain->findUnit("grund").value();
    Ai plainAi(*plain);
    Ai disguisedAi(*disguised);
    int reckonings = 0;
    for (std::uint64_t run = 0; run < 40; ++run) {
        const Timeline timeline = playBattle(plain, {1, run});
        for (std::size_t step = 0; step < timeline.lastStep(); ++step) {
            State state = timeline.stateAt(step);
            if (state.units[indexOf(grund)].presence != Presence::FaceDown
                || plain->unit(state.turn->unit).side != plain->party())
                continue;
            const Explanation seen = plainAi.explain(Battle(*plain, state), state.turn->unit);
            state.units[indexOf(grund)].wounds = 6;
            const Explanation other = disguisedAi.explain(Battle(*disguised, state), state.turn->unit);
            QVERIFY(seen.decision == other.decision && seen.trials.front().reckoning == other.trials.front().reckoning);
            reckonings += seen.trials.front().reckoning.value_or(KnockReckoning{}).hiddenThreats > 0 ? 1 : 0;
        }
    }
    QVERIFY(reckonings > 10);
}

void KnockEarlyTest::cardOnTheOnlyExitMakesTheHeroFight()
{
    Fight fight("b......A.>c", faceDown("c", {"c.at=9,0", "b.hostile=false", "rules.objective=reachExit"}));
    fight.playOut();
    QVERIFY(fight.result() != "draw");
}

void KnockEarlyTest::scriptWaitsForACardToBeTurnedUp()
{
    Fight fight("AB......cd", faceDown("B"));
    const ScriptResult result =
        runScript(fight.timeline(), "expect B faceDown true\nend B\nexpect B faceDown false\nknock A");
    QCOMPARE(result.failure.line, 4);
    VERIFY_CONTAINS(result.failure.message, "the Knock Early rule is off");
}

void KnockEarlyTest::replaysAndSeekingCoverTheFinalTurn()
{
    const ScenarioPtr scenario = raid();
    for (std::uint64_t run = 0; run < 6; ++run) {
        const Timeline timeline = playBattle(scenario, {1, run});
        Diagnostics diagnostics;
        const Replay replay = readReplay(writeReplay(timeline), diagnostics).value();
        QVERIFY(!replay.differsAtStep && replay.stored == reportOf(timeline));
        for (std::size_t step = 0; step <= timeline.lastStep(); ++step)
            QVERIFY(replay.timeline.stateAt(step) == timeline.branchAt(step).head().state());
    }
}

void KnockEarlyTest::batchCountsKnocksAsSingleBattlesPlayThem()
{
    const ScenarioPtr scenario = raid();
    int knocks = 0;
    int wins = 0;
    for (std::uint64_t run = 0; run < 200; ++run) {
        const State end = playBattle(scenario, {1, run}).head().state();
        knocks += end.finale && end.finale->knocked ? 1 : 0;
        wins += end.finale && end.finale->knocked && end.outcome->winner == scenario->party() ? 1 : 0;
    }
    const QJsonObject json = jsonOf(toJson(*scenario, runBatch(*scenario, {.runs = 200, .threads = 3}), 1));
    QCOMPARE(json["knocks"].toObject()["party"].toObject(), (QJsonObject{{"count", knocks}, {"wins", wins}}));
    QCOMPARE(json["knocks"].toObject()["foes"].toObject()["count"].toInt(), 0);
}

void KnockEarlyTest::knockingIsARealDecisionInTheSample()
{
    const SideId party = raid()->party();
    const Tally tally = runBatch(*raid(), {.runs = 4000});
    QVERIFY(tally.knockRate(party).low > 0.2 && tally.knockRate(party).high < 0.8);
    const std::uint64_t lostAtLeast = tally.knocks[0] - tally.knockWins[0] - tally.draws;
    QVERIFY(wilsonRate(lostAtLeast, tally.knocks[0]).low > 0.1);
    for (const std::string never : {"unitTypes.raider.boldness=0", "rules.knockEarly.enabled=false"})
        QVERIFY(runBatch(*raid({never}), {.runs = 4000}).winRate(party).high < tally.winRate(party).low);
}

} // namespace knock_early_test

SANDTABLE_SUITE(knock_early_test, KnockEarlyTest)
#include "knock_early_test.moc"
