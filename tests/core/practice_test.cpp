#include "core/base/lists.h"
#include "core/files/battles/replay_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/lab/findings/caveats.h"
#include "core/lab/findings/study_findings.h"
#include "core/lab/practice/coach.h"
#include "core/lab/practice/evening_out.h"
#include "core/lab/practice/hunches.h"
#include "core/lab/practice/key_parts.h"
#include "core/lab/practice/practice.h"
#include "core/lab/practice/review.h"
#include "core/lab/studies/comparison.h"
#include "core/lab/studies/sweep.h"
#include "core/play/expert.h"
#include "core/play/inspection.h"
#include "core/scenario/role_table.h"
#include "core/wording/console.h"
#include "core/wording/report_text.h"
#include "core/wording/role_text.h"
#include "tests/support/checks.h"
#include "tests/support/consistency.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/mixed_play.h"
#include "tests/support/mixer.h"
#include "tests/support/suites.h"

namespace practice_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// Two against three, with a door to hold.
ScenarioPtr doorway(const Overrides& more = {})
{
    return scenarioFrom("...#....x/A.......y/B..#....z",
                        Overrides{"all.ai=tactician", "all.stats.health=20", "all.weapon.power=5",
                                  "all.stats.physicalEvade=25", "A.stats.health=26", "B.weapon.maxRange=3"}
                            + more);
}

double oddsOf(const Scenario& scenario, std::uint64_t runs = 1000)
{
    return runBatch(scenario, {.runs = runs}).winRate(scenario.party()).rate;
}

std::vector<Role> rolesOf(const Scenario& scenario)
{
    return {scenario.roles().begin(), scenario.roles().end()};
}

// A battle's commands, for as long as `goesOn` holds.
std::vector<Command> ordersWhile(const ScenarioPtr& scenario, const std::function<bool(const Battle&)>& goesOn)
{
    Timeline timeline(scenario, {});
    Controllers controllers(*scenario);
    timeline.playOn(controllers, [&](const Battle& now) { return !goesOn(now); });
    std::vector<Command> orders;
    for (const Entry& entry : timeline.entries())
        orders.push_back(entry.command);
    return orders;
}

} // namespace

class PracticeTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_practised = Coach().ready(*doorway(), AiProfile::Practised).value(); }

    void eachRungWinsBackMuchOfWhatTheLastLoses()
    {
        const double usual = oddsOf(*doorway());
        const double planned = oddsOf(*m_practised);
        QVERIFY2(usual < 0.6 && planned > usual + 0.4 * (1 - usual),
                 qPrintable(QString("%1 %2").arg(usual).arg(planned)));
        const Rate expert =
            runBatch(*m_practised->playedBy(AiProfile::Expert), {.runs = 30}).winRate(m_practised->party());
        QVERIFY(expert.high > planned && expert.low > usual);
    }

    void planAndBattlesAreTheSameOnAnyThreads()
    {
        QVERIFY(rolesOf(*Coach().ready(*doorway(), AiProfile::Practised, {.threads = 5}).value())
                == rolesOf(*m_practised));
        const ScenarioPtr expert = m_practised->playedBy(AiProfile::Expert);
        QVERIFY(runBatch(*expert, {.runs = 6, .threads = 1}) == runBatch(*expert, {.runs = 6, .threads = 3}));
    }

    void choiceDoesNotDependOnComingDice()
    {
        for (const AiProfile player : {AiProfile::Practised, AiProfile::Expert}) {
            const ScenarioPtr scenario = m_practised->playedBy(player);
            const Timeline played = playBattle(scenario, {});
            int choices = 0;
            for (std::size_t step = 0; step < played.lastStep(); ++step) {
                State state = played.stateAt(step);
                if (!state.turn || scenario->unit(state.turn->unit).side != scenario->party())
                    continue;
                const Decision decision = Controllers(*scenario).choose(Battle(*scenario, state), state.turn->unit);
                state.forcedRolls = {step % 2 == 0, false, true};
                for (UnitState& unit : state.units)
                    unit.dice = unit.wits = Dice({step, 99}, indexOf(unit.at));
                QVERIFY(Controllers(*scenario).choose(Battle(*scenario, state), state.turn->unit) == decision);
                ++choices;
            }
            QVERIFY(choices > 10);
        }
    }

    void cardIsGuessedToBeEachKnownUnitInTurn()
    {
        const ScenarioPtr scenario = doorway({"z.faceDown=true", "z.stats.health=99", "y.stats.health=15"});
        const UnitId card = scenario->findUnit("z").value();
        const std::vector<int> healths = collected(std::array{0U, 1U, 2U, 3U, 4U}, [&](std::size_t guess) {
            return World(*scenario->masking(std::array{card}, scenario->party(), guess), {}).healthLeft(card);
        });
        // Like x, a weakened y, A, B, and a weakened x.
        QCOMPARE(healths, (std::vector{20, 6, 26, 20, 8}));
    }

    void planThatDoesWorseThanTacticianIsFlagged()
    {
        const Rate low = wilsonRate(30, 100);
        const Rate high = wilsonRate(70, 100);
        VERIFY_CONTAINS(misfiredPlanText(*doorway({"z.faceDown=true"}), low, high), "who is face down");
        VERIFY_CONTAINS(misfiredPlanText(*doorway(), low, high), "worse than tactician.");
        QCOMPARE(misfiredPlanText(*doorway(), wilsonRate(65, 100), high), "");
    }

    void planAndChoicesDoNotDependOnWhoIsFaceDown()
    {
        const Overrides hidden{"z.faceDown=true", "x.stats.health=30"};
        const ScenarioPtr weak =
            Coach().ready(*doorway(hidden + Overrides{"z.stats.health=1"}), AiProfile::Expert).value();
        const Overrides monster{"z.stats.health=500", "z.weapon.power=50",      "z.stats.speed=40",
                                "z.name=Aaron",       "abilities.zap.amount=9", "z.abilities=zap"};
        const ScenarioPtr strong = Coach().ready(*doorway(hidden + monster), AiProfile::Expert).value();
        QVERIFY(rolesOf(*weak) == rolesOf(*strong));
        const auto isStillHidden = [&](const Battle& now) {
            return now.world().isFaceDown(weak->findUnit("z").value());
        };
        std::vector<Command> orders = ordersWhile(weak, isStillHidden);
        std::vector<Command> others = ordersWhile(strong, isStillHidden);
        // Its own side knows the card, and may turn it up sooner for that.
        orders.resize(std::min(orders.size(), others.size()) - 1);
        others.resize(orders.size());
        QVERIFY(orders.size() > 12);
        QVERIFY(orders == others);
    }

    void gameWithoutDiceHasMoreThanOneBattle()
    {
        const ScenarioPtr sure =
            scenarioFrom("......../A......x/B......y/........", {"all.ai=tactician", "rules.hitRoll=always"});
        QVERIFY(runBatch(*sure, {.runs = 50}).areAllAlike());
        QVERIFY(!runBatch(*sure->playedBy(AiProfile::Practised), {.runs = 50}).areAllAlike());
    }

    void keptPlanReadsBackAndChangesNoOtherPlayer()
    {
        Encounter kept = doorway()->source();
        keepPlan(kept, *m_practised);
        Diagnostics found;
        const std::string text = writeEncounter(kept);
        VERIFY_CONTAINS(text, R"("version": 2)");
        const ScenarioPtr opened = compiled(readEncounter(text, found).value());
        QVERIFY(rolesOf(*opened) == rolesOf(*m_practised));
        QVERIFY(rolesOf(*opened) != rolesOf(*doorway()));
        QVERIFY(runBatch(*opened, {.runs = 200}) == runBatch(*doorway(), {.runs = 200}));
    }

    void outdatedPartOfAPlanIsLeftOutWithAWarning()
    {
        const ScenarioPtr scenario =
            doorway({R"(A.plan=first = ghost; post = "3,0"; cautoin = 1; focus = 9; range = 1)"});
        Diagnostics warnings;
        Role wanted;
        wanted.levels[indexOf(Habit::Range)] = 1;
        QVERIFY(roleIn(*scenario, scenario->findUnit("A").value(), &warnings) == wanted);
        QCOMPARE(warnings.size(), 4U);
        VERIFY_CONTAINS(linesOf(warnings), R"(did you mean "caution")");
    }

    void planIsFollowedAndCanBeRead()
    {
        const std::string plan = R"(.plan=post = "2,1"; postUntil = 9; first = z)";
        const ScenarioPtr scenario = doorway(
            {"A.ai=practised", "B.ai=practised", "A" + plan, "B" + plan, "x.ai=idle", "y.ai=idle", "z.ai=idle"});
        const PlanAccount account = accountOfPlan(*scenario, scenario->party());
        QCOMPARE(account.lines.at(0), "Everyone: hold at 2,1 through round 9; fell z first.");
        QCOMPARE(account.marks.size(), 2U);
        Timeline timeline(scenario, {});
        Controllers controllers(*scenario);
        const World& world = timeline.head().world();
        timeline.playOn(controllers, [](const Battle& now) { return now.world().round() == 9; });
        QVERIFY(world.occupant(world.grid().cellAt({2, 1})));
        QCOMPARE(world.state().lastHarmTurn, 0);
        timeline.playOn(controllers, [](const Battle& now) { return now.state().lastHarmTurn > 0; });
        QVERIFY(world.round() > 9 && !timeline.head().isOver());
    }

    void targetSaysWhoseItIsUnlessItIsEveryones()
    {
        const auto labelsWith = [](const std::string& planOfB) {
            const ScenarioPtr scenario =
                doorway({"A.ai=practised", "B.ai=practised", "A.plan=first = z", "B.plan=" + planOfB});
            std::string labels;
            for (const PlanMark& mark : accountOfPlan(*scenario, scenario->party()).marks)
                labels += mark.label + ';';
            return labels;
        };
        QCOMPARE(labelsWith("first = z"), "first target: z;");
        QCOMPARE(labelsWith("last = z"), "first target: z (for A);last target: z (for B);");
    }

    void openingMovesAreMadeInTheirTurns()
    {
        const ScenarioPtr scenario = doorway({"A.ai=practised", R"(A.plan=turn1 = "0,0"; turn3 = "1,2")"});
        const UnitId hero = scenario->findUnit("A").value();
        QCOMPARE(accountOfPlan(*scenario, scenario->party()).lines.at(0),
                 "A: end your 1st turn at 0,0; end your 3rd turn at 1,2.");
        Timeline timeline(doorway({"A.ai=practised", R"(A.plan=turn1 = "0,0"; turn3 = "1,2")", "A.stats.movement=6",
                                   "x.ai=idle", "y.ai=idle", "z.ai=idle"}),
                          {});
        Controllers controllers(timeline.scenario());
        const auto placeAfter = [&](int turns) {
            timeline.playOn(controllers, [&](const Battle& now) { return now.world().unit(hero).turnsEnded == turns; });
            return timeline.head().world().tileOf(hero);
        };
        QVERIFY(placeAfter(1) == (Tile{0, 0}));
        QVERIFY(placeAfter(2).x > 3);
        QVERIFY(placeAfter(3) == (Tile{1, 2}));
    }

    void shunnedOpponentIsNotLetWithinReach()
    {
        const auto gapAfterATurn = [](const std::string& plan) {
            const ScenarioPtr scenario = scenarioFrom(
                "A......x",
                {"A.ai=practised", "x.ai=tactician", "A.actionTimer=50", "A.plan=advance = 2; caution = -2" + plan});
            Timeline timeline(scenario, {});
            Controllers controllers(*scenario);
            const UnitId hero = scenario->findUnit("A").value();
            timeline.playOn(controllers, [&](const Battle& now) { return now.world().unit(hero).turnsEnded == 1; });
            return 7 - timeline.head().world().tileOf(hero).x;
        };
        QCOMPARE(gapAfterATurn(""), 4);
        QCOMPARE(gapAfterATurn("; shun = x"), 5);
    }

    void hunchesComeToFavourWhatDoesWell()
    {
        const ScenarioPtr scenario = doorway()->playedBy(AiProfile::Practised);
        const UnitId hero = scenario->findUnit("A").value();
        const UnitId foe = scenario->findUnit("y").value();
        const Repertoire stock = repertoireOf(*scenario, scenario->party(), 6);
        Hunches hunches(*scenario, stock, rolesOf(*scenario));
        QVERIFY(hunches.likeliest()[indexOf(hero)][Habit::Caution] == 0);
        std::vector<Hunches::Guess> guesses(32);
        for (int round = 0; round < 60; ++round) {
            std::ranges::generate(guesses, [&] { return hunches.guess(); });
            const auto meritOf = [&](const Hunches::Guess& guess) {
                const Role& role = guess.plan[indexOf(hero)];
                return (role.first == foe ? 1.0 : 0.0) + (role[Habit::Caution] == -2 ? 1.0 : 0.0);
            };
            hunches.learn(guesses, collected(guesses, meritOf), 0.02);
        }
        const Role learnt = hunches.likeliest()[indexOf(hero)];
        QVERIFY(learnt.first == foe && learnt[Habit::Caution] == -2);
    }

    void keyPartIsWhatThePlanCannotDoWithout()
    {
        // It lasts only by keeping away from the far stronger x, which cannot move.
        const ScenarioPtr scenario =
            scenarioFrom("A.....x",
                         {"A.ai=practised", "x.ai=tactician", "x.stats.movement=0", "x.weapon.power=99",
                          "x.stats.health=500", "objectives.last.kind=survive",
                          R"(A.plan=advance = 2; caution = -2; focus = 1; post = "0,0"; postUntil = 99)"});
        const std::vector<KeyPart> parts = keyPartsOf(*scenario);
        QCOMPARE(parts.size(), 1U);
        QCOMPARE(parts.front().text, "A: hold at 0,0 through round 99.");
        QVERIFY(parts.front().oddsWithout < 0.1);
    }

    void oneMoreStepIsNoWorseInAComparison()
    {
        const Study study{.runs = 1000, .player = AiProfile::Practised};
        QVERIFY(compare(*doorway(), *doorway({"A.stats.movement=4"}), study).value().difference.rate > -0.05);
    }

    void comparisonFavoursNeitherTheFirstNorTheEasier()
    {
        const Study study{.runs = 100, .player = AiProfile::Practised};
        const ScenarioPtr harder = doorway({"x.stats.health=28"});
        const Comparison forth = compare(*doorway(), *harder, study).value();
        const Comparison back = compare(*harder, *doorway(), study).value();
        QVERIFY(rolesOf(*forth.played[0]) == rolesOf(*back.played[1]));
        QVERIFY(rolesOf(*forth.played[1]) == rolesOf(*back.played[0]));
        // Only which is the easier is hidden, by a change that no battle meets.
        const ScenarioPtr mixed = doorway({"x.stats.health=28", "rules.turnLimit=999"});
        QVERIFY(!quirkBetween(*doorway(), *mixed, true) && quirkBetween(*doorway(), *harder, true));
        QVERIFY(rolesOf(*compare(*doorway(), *mixed, study).value().played[0]) == rolesOf(*forth.played[0]));
    }

    void sweepOfTwoPointsIsTheirComparison()
    {
        const Study study{.runs = 100, .player = AiProfile::Practised};
        const ScenarioPtr scenario = doorway();
        const Sweep sweep = runSweep(*scenario, {{"units.A.stats.movement", 3, 4}}, study).value();
        const Comparison comparison =
            compare(*doorway({"A.stats.movement=3"}), *doorway({"A.stats.movement=4"}), study).value();
        const Table table = findingsOf(*scenario, sweep).front().table.value();
        for (const std::size_t point : {0U, 1U}) {
            const ScenarioPtr linked = table.rows[point][1].link.value().played;
            QVERIFY(rolesOf(*linked) == rolesOf(*comparison.played[point]));
            QVERIFY(runBatch(*linked, study.options()) == sweep.tallies[point]);
        }
    }

    void sweepRefusesBadInputBeforeMostOfItsPractice()
    {
        Progress progress;
        Study study{.runs = 10, .progress = &progress, .player = AiProfile::Practised};
        QVERIFY(!runSweep(*doorway(), {{"units.A.stats.health", 3, 0}}, study));
        QCOMPARE(progress.done.load(), 0U);

        const ScenarioPtr failing = doorway({"rules.formulas.damage=4 + 0 / (target.wounds - 4)"});
        QVERIFY(!runSweep(*failing, {{"units.A.stats.health", 20, 20}}, study));
        const std::uint64_t ofOnePoint = progress.done.exchange(0);
        study.coach = std::make_shared<Coach>();
        QVERIFY(!runSweep(*failing, {{"units.A.stats.health", 20, 29}}, study));
        QCOMPARE(progress.done.load(), ofOnePoint);
    }

    void piecesToComeAreCountedAhead()
    {
        Progress progress;
        std::vector<std::uint64_t> totals;
        forEachPiece(3, {.progress = &progress}, [&](std::size_t piece) {
            totals.push_back(progress.total += 100 + piece);
            return true;
        });
        QCOMPARE(totals, (std::vector<std::uint64_t>{100, 301, 303}));
    }

    void gridHasItsRowsAndColumnsForLines()
    {
        const Sweep grid{{{"one", 1, 2}, {"other", 1, 3}}};
        QVERIFY(grid.lines() == (std::vector<VariantLine>{{0, 3}, {1, 4}, {2, 5}, {0, 1, 2}, {3, 4, 5}}));
    }

    void variantThatMissedAPlanLearnsItFromItsNeighbours()
    {
        const ScenarioPtr unlucky = m_practised->practisedTo(GamePlan(m_practised->unitIds().size()));
        QVERIFY(oddsOf(*unlucky) < oddsOf(*m_practised) - 0.1);
        const std::vector<ScenarioPtr> variants{m_practised, unlucky, m_practised, unlucky};
        const std::array lines{VariantLine{0, 1, 2}};
        const std::vector<ScenarioPtr> evened = evenedOut(variants, lines, {.threads = 1}).value();
        QVERIFY(oddsOf(*evened[1]) > oddsOf(*m_practised) - 0.04);
        QVERIFY(evened[3] == unlucky);
        QVERIFY(collected(evenedOut(variants, lines, {.threads = 3}).value(),
                          [](const ScenarioPtr& one) { return rolesOf(*one); })
                == collected(evened, [](const ScenarioPtr& one) { return rolesOf(*one); }));

        std::stop_source stopped;
        stopped.request_stop();
        QVERIFY(!evenedOut(variants, lines, {.stop = stopped.get_token()}));
    }

    void planThatAChangeBreaksIsReplaced()
    {
        Coach coach;
        const Coach::Example example{m_practised, oddsInTraining(*m_practised, {})};
        for (const char* change : {"x.stats.movement=4", "x.weapon.maxRange=2", "A.stats.movement=4"}) {
            const ScenarioPtr changed = doorway({change});
            QVERIFY2(oddsOf(*coach.readyLike(*changed, example).value())
                         > oddsOf(*coach.ready(*changed, AiProfile::Practised).value()) - 0.06,
                     change);
        }
    }

    void expertDoesNotHandItsTurnToOneThatWouldHandItBack()
    {
        const auto mayHandOver = [](const std::string& plan) {
            const ScenarioPtr scenario = doorway({"rules.turnOrder=sides", "A.ai=expert", "B.ai=expert", plan});
            const UnitId hero = scenario->findUnit("A").value();
            Events events;
            Battle battle(*scenario, {}, events);
            expectAccepted(battle.submit(NextTurn{}, events));
            return std::ranges::any_of(Expert(*scenario).weigh(battle, hero), [](const Option& option) {
                return option.decision.order && std::holds_alternative<Activate>(*option.decision.order);
            });
        };
        QVERIFY(mayHandOver("B.plan=focus = 1"));
        QVERIFY(!mayHandOver("B.plan=order = 1"));
    }

    void replayCarriesItsPlayerAndPlan()
    {
        Diagnostics found;
        const Replay replay = readReplay(writeReplay(playBattle(m_practised, {})), found).value();
        QVERIFY(!replay.differsAtStep);
        QVERIFY(replay.timeline.scenario().player() == AiProfile::Practised);
        QVERIFY(rolesOf(replay.timeline.scenario()) == rolesOf(*m_practised));
    }

    void practisedLearnsInRealTime()
    {
        const ScenarioPtr scenario =
            scenarioFrom("......../.A....x./........",
                         {"rules.clock=realTime", "all.ai=tactician", "A.dodgeChance=20", "A.stats.health=20",
                          "A.weapon.power=10", "x.stats.health=40", "x.weapon.power=10"});
        QVERIFY(oddsOf(*scenario, 200) < 0.5);
        QVERIFY(oddsOf(*Coach().ready(*scenario, AiProfile::Practised).value(), 200) > 0.9);
    }

    void expertBossIsHarder()
    {
        const Overrides even{"z.wounds=20", "y.weapon.maxRange=3", "A.stats.health=20"};
        const Comparison found =
            compare(*doorway(even), *doorway(even + Overrides{"x.ai=expert", "y.ai=expert"}), {.runs = 60}).value();
        QVERIFY(found.difference.high < 0);
    }

    void bothPlayEveryMixOfRulesWithoutARefusal()
    {
        const auto check = [](std::uint64_t seed) {
            const ScenarioPtr scenario = Mixer(seed)
                                             .scenario(seed % 3 == 0 ? ClockKind::RealTime : ClockKind::Turns)
                                             ->playedBy(AiProfile::Expert);
            GamePlan plan = rolesOf(*scenario);
            if (practises(*scenario, scenario->party()))
                plan = Ideas(*scenario, scenario->party(), 6).varied(plan, 1 + static_cast<int>(seed % 30));
            for (const AiProfile player : {AiProfile::Practised, AiProfile::Expert}) {
                Timeline timeline(scenario->playedBy(player)->practisedTo(plan), {});
                Controllers controllers(timeline.scenario());
                const std::size_t most = player == AiProfile::Expert ? (seed % 8 == 0 ? 10 : 0) : 400;
                timeline.playOn(controllers, [&](const Battle& now) {
                    if (now.activeUnit())
                        insist(!toText(now.world(), inspect(now, *now.activeUnit())).empty(), "a choice has reasons");
                    return timeline.entries().size() >= most;
                });
                insist(!accountOfPlan(timeline.scenario(), scenario->party()).lines.empty(), "a plan has words");
            }
        };
        QCOMPARE(firstFailure(150, check), "");
    }

    void reviewTellsLuckFromAChoice()
    {
        const Overrides duel{"all.ai=tactician", "all.stats.health=5", "all.weapon.power=5", "A.actionTimer=50"};
        Timeline unlucky(scenarioFrom("Ax", duel), {});
        Timeline careless = unlucky;
        QVERIFY(runScript(careless, "end A").status == Reply::Status::Done);
        const Review ofChoice = review(careless).value();
        QVERIFY(ofChoice.curve.front().chance > 0.9 && ofChoice.curve.back().chance == 0);
        QVERIFY(ofChoice.swings.at(0).cause == Swing::Cause::Choice);
        QCOMPARE(ofChoice.missteps.at(0).better, "Strike x");

        for (std::uint64_t run = 0; unlucky.head().state().outcome.value_or(Outcome{SideId{}}).winner == SideId{};
             ++run)
            unlucky = playBattle(unlucky.sharedScenario(), {1, run});
        const Review ofLuck = review(unlucky).value();
        QVERIFY(ofLuck.swings.at(0).cause == Swing::Cause::Luck && ofLuck.swings.at(0).change < -0.8);
        VERIFY_CONTAINS(ofLuck.swings.at(0).text, "A misses x");
        QVERIFY(ofLuck.missteps.empty());
    }

private:
    ScenarioPtr m_practised;
};

} // namespace practice_test

SANDTABLE_SUITE(practice_test, PracticeTest)
#include "practice_test.moc"
