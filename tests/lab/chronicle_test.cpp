#include "core/lab/batches/batch_player.h"
#include "core/lab/findings/batch_findings.h"
#include "core/lab/findings/contrasts.h"
#include "core/lab/findings/ending_findings.h"
#include "core/lab/findings/worth_findings.h"
#include "core/lab/studies/study.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/consistency.h"
#include "tests/support/files.h"
#include "tests/support/mixed_play.h"
#include "tests/support/mixer.h"
#include "tests/support/suites.h"

#include <QJsonArray>

#include <numeric>

namespace chronicle_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

/// A batch on a drawn board, in which every blow lands unless the overrides say otherwise.
struct Counted {
    Counted(std::string_view picture, const Overrides& overrides, std::uint64_t runs = 1)
        : scenario(scenarioFrom(picture, Overrides{"rules.hitRoll=always"} + overrides))
        , tally(runBatch(*scenario, {.runs = runs, .withDetails = true}))
    {
    }

    /// Of all the uses of the thing, as a table calls it.
    Occurrences usesOf(std::string_view what) const
    {
        std::vector<Fact> uses = chronicleOf(tally).about(Topic::Use);
        std::erase_if(uses, [&](const Fact& use) { return meansText(*scenario, use.means) != what; });
        return chronicleOf(tally).of(uses);
    }

    /// "b fells A with Club".
    std::string commonestFelling() const
    {
        const Troops troops(*scenario);
        const Felling first = fellingsOf(*scenario, troops, chronicleOf(tally)).at(0);
        return (first.by == Fact::nobody ? "nobody" : troops[first.by].name) + " fells " + troops[first.victim].name
            + " with " + meansText(*scenario, first.means);
    }

    ScenarioPtr scenario;
    Tally tally;
};

std::uint64_t sumOf(const std::vector<std::uint64_t>& counts)
{
    return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

void insistOnAgreement(std::uint64_t seed)
{
    const ScenarioPtr scenario = Mixer(seed).scenario(seed % 3 == 0 ? ClockKind::RealTime : ClockKind::Turns);
    const Tally tally = runBatch(*scenario, {.runs = 6, .threads = 1, .withDetails = true});
    if (tally.fault)
        return;
    const Chronicle& chronicle = chronicleOf(tally);
    const Occurrences endings = chronicle.of(chronicle.about(Topic::Ending));
    insist(endings.times == tally.runs && endings.wins == tally.wins[indexOf(scenario->party())],
           "the endings sum to the runs");
    for (const Heat kind : heatKinds) {
        std::uint64_t bySide = 0;
        for (const SideId side : scenario->sideIds())
            bySide += sumOf(heatCounts(tally.details.value(), kind, side));
        insist(bySide == sumOf(heatCounts(tally.details.value(), kind)), "the sides' heat sums to that of all");
    }
    insist(chronicle.of(chronicle.about(Topic::Felling)).times >= sumOf(heatCounts(tally.details.value(), Heat::Falls)),
           "every fall has its felling");
    Tally sum = emptyTally(*scenario, true);
    for (std::uint64_t run = 0; run < tally.runs; ++run)
        sum.add(runBatch(*scenario, {.firstRun = run, .runs = 1, .withDetails = true}));
    insist(sum.details == tally.details, "a batch is the sum of its battles");
    insist(!toText(countedFindings(*scenario, tally, 1)).empty(), "it has findings");
}

} // namespace

class ChronicleTest : public QObject {
    Q_OBJECT

private slots:
    void attackOfSeveralHitsIsOneUse()
    {
        for (const std::string clock : {"turns", "realTime"}) {
            const Counted counted("Ab",
                                  {"rules.clock=" + clock, "A.weapon.name=Flail", "A.weapon.hits=2", "b.ai=idle"});
            const Occurrences flail = counted.usesOf("Flail");
            QCOMPARE(flail.times, 2U);
            QCOMPARE(flail.damage, 10U);
            QCOMPARE(flail.knockOuts, 1U);
            QCOMPARE(counted.commonestFelling(), "A fells b with Flail");
        }
    }

    void abilityIsWorthAllThatItDoes()
    {
        for (const std::string clock : {"turns", "realTime"}) {
            const Counted counted("A...bc",
                                  {"rules.clock=" + clock, "abilities.blast.amount=10", "abilities.blast.area=1",
                                   "abilities.blast.maxRange=5", "A.abilities=blast", "A.ai=tactician", "b.ai=idle",
                                   "c.ai=idle"});
            const Occurrences blast = counted.usesOf("blast");
            QCOMPARE(blast.times, 1U);
            QCOMPARE(blast.damage, 20U);
            QCOMPARE(blast.knockOuts, 2U);
        }
    }

    void statusFellsInTheNameOfItsGiver()
    {
        const Counted counted(
            "Ab",
            {"statuses.poison.damage=9", "b.weapon.power=1", "A.ai=idle", "b.weapon.effects=give(status = poison)"});
        QCOMPARE(counted.commonestFelling(), "b fells A with poison (status)");
        QCOMPARE(counted.usesOf("poison (status)").damage, 9U);
        QCOMPARE(counted.usesOf("its weapon").statuses, 1U);
    }

    void triggerIsCreditedWithItsDamage()
    {
        const Counted counted(
            "Ab", {"traits.thorns.triggers=isHit(effects = [damage(amount = 5)])", "b.traits=thorns", "b.ai=idle"});
        QCOMPARE(counted.commonestFelling(), "b fells A with thorns (is hit)");
        QCOMPARE(counted.usesOf("thorns (is hit)").times, 2U);
        QCOMPARE(counted.usesOf("thorns (is hit)").damage, 10U);
    }

    void triggerIsCreditedWithTheAttackThatItMakes()
    {
        const Counted counted("Ab",
                              {"traits.parry.triggers=attacked(effects = [answer])", "b.traits=parry", "b.ai=idle",
                               "b.weapon.name=Rapier", "b.weapon.power=5"});
        QCOMPARE(counted.commonestFelling(), "b fells A with parry (attacked)");
        QCOMPARE(counted.usesOf("parry (attacked)").damage, 10U);
        QCOMPARE(counted.usesOf("Rapier").times, 2U);
    }

    void terrainIsNobodysDoing()
    {
        const Counted counted("A~~^....b",
                              {"terrain.coals.glyph=~", "terrain.coals.damage=1", "terrain.lava.glyph=^",
                               "terrain.lava.damage=8", "A.stats.movement=6", "b.ai=idle"});
        QCOMPARE(counted.commonestFelling(), "nobody fells A with lava (terrain)");
        QCOMPARE(counted.usesOf("coals (terrain)").ownDamage, 2U);
    }

    void whatIsNeverUsedIsListed()
    {
        const Counted counted("Ab", {"abilities.raise.effect=revive", "A.abilities=raise", "A.ai=tactician"}, 5);
        const std::vector<Unused> unused = neverUsed(*counted.scenario, chronicleOf(counted.tally));
        QCOMPARE(unused.size(), 1U);
        QCOMPARE(meansText(*counted.scenario, unused.front().means), "raise");
    }

    void endingNamesItsObjective()
    {
        const Counted counted("A..Cb",
                              {"objectives.ward.kind=protect", "objectives.ward.unit=C",
                               "objectives.clear.kind=defeatAll", "A.ai=idle", "C.ai=idle"});
        QCOMPARE(endingText(*counted.scenario, chronicleOf(counted.tally).about(Topic::Ending).at(0)),
                 "C falls, which loses the objective \"ward\"");
    }

    void healthIsFollowedApartInWinsAndLosses()
    {
        const Counted counted("Ab", {"rules.hitRoll=single", "rules.baseHitChance=50", "rules.turnOrder=sides"}, 200);
        const std::vector<double> inWins = healthCourse(*counted.scenario, counted.tally, SideId{0}, true);
        const std::vector<double> inLosses = healthCourse(*counted.scenario, counted.tally, SideId{0}, false);
        QVERIFY(inWins.front() == 10 && inLosses.front() == 10 && inLosses.back() == 0);
        QVERIFY(std::abs(inWins.back() * counted.tally.winRate(SideId{0}).rate / 10
                         - counted.tally.meanHealthLeft().value())
                < 1e-9);
    }

    void firstSightingIsCounted()
    {
        const Counted counted("A....g", {"g.hostile=false", "g.hostileOnSight=true", "g.facing=left", "A.ai=idle"}, 3);
        const Fact detection = chronicleOf(counted.tally).about(Topic::Detection).at(0);
        QCOMPARE(detectionText(*counted.scenario, detection), "g sees A");
        QCOMPARE(chronicleOf(counted.tally).of(detection).battles, 3U);
        QVERIFY(!detectionSection(*Counted("Ab", {}).scenario, Counted("Ab", {}).tally));
    }

    void whatHappensByChanceAloneGoesWithNothing()
    {
        // It glows in about half the battles, which does nothing.
        const Counted counted(
            "Ab",
            {"rules.hitRoll=single", "rules.baseHitChance=50", "A.traits=spark",
             "statuses.glow.triggers=turnStart(effects = [timer(amount = 0)])",
             "traits.spark.triggers=battleStart(effects = [roll(then = [give(status = glow; to = self)])])"},
            2000);
        const std::uint64_t glows = counted.usesOf("glow (turn start)").battles;
        QVERIFY(glows > 800 && glows < 1200);
        for (const Contrast& contrast : contrastsOf(*counted.scenario, counted.tally))
            QVERIFY2(contrast.what.find("glow") == std::string::npos, contrast.what.c_str());
    }

    void listedBattleOpensAtItsEvent()
    {
        for (const std::string clock : {"turns", "realTime"}) {
            const Counted counted("A.......b/C.......d",
                                  {"rules.clock=" + clock, "rules.hitRoll=single", "rules.baseHitChance=60"}, 30);
            for (const Fact& felling : chronicleOf(counted.tally).about(Topic::Felling)) {
                const std::vector<FoundRun> found = findRuns(*counted.scenario, {.runs = 30}, FactCount{{felling}}, 30);
                QCOMPARE(found.size(), chronicleOf(counted.tally).of(felling).battles);
                for (const FoundRun& run : found) {
                    const Timeline battle = playBattle(counted.scenario, {1, run.result.run});
                    const Happening fall = KnockedOut{static_cast<UnitId>(felling.other)};
                    QCOMPARE(std::ranges::count(battle.eventsOf(run.step), fall, &Event::what), 1);
                }
            }
        }
    }

    void countsAgreeInMixedEncounters() { QCOMPARE(firstFailure(40, insistOnAgreement), ""); }

    void shardsMergeIntoTheWhole()
    {
        const ScratchFolder folder;
        const std::string file = sourcePath("resources/samples/burning-shrine.json");
        for (const std::string part : {"1", "2", "3"})
            QCOMPARE(cli({"batch", file, "--runs", "90", "--shard", part + "/3", "-o", folder.path(part)}).status, 0);
        const Words merge{"merge", folder.path("3"), folder.path("1"), folder.path("2")};
        QCOMPARE(cli(merge).out, cli({"batch", file, "--runs", "90", "--threads", "1"}).out);
        const QJsonObject whole = jsonFrom({"batch", file, "--runs", "90", "--threads", "4"});
        QCOMPARE(jsonFrom(merge), whole);
        int endings = 0;
        for (const QJsonValue ending : whole["endings"].toArray())
            endings += ending["count"].toInt();
        QCOMPARE(endings, 90);
    }

    void partsOfRelease01MergeWithoutTheCounts()
    {
        Words merge{"merge"};
        for (const std::string part : {"1", "2", "3"})
            merge.push_back(sourcePath("tests/compatibility/version-1/parts/batch-" + part + ".json"));
        const QJsonObject whole = jsonFrom(merge);
        QVERIFY(whole.contains("heat") && !whole.contains("endings"));
        VERIFY_CONTAINS(cli(merge).out, "Worth watching");
    }
};

} // namespace chronicle_test

SANDTABLE_SUITE(chronicle_test, ChronicleTest)
#include "chronicle_test.moc"
