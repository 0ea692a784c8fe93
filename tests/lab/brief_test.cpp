#include "core/editing/brief_edits.h"
#include "core/files/encounters/encounter_file.h"
#include "core/lab/findings/measure_findings.h"
#include "core/lab/findings/study_findings.h"
#include "core/model/field_path.h"
#include "core/wording/measure_text.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QJsonArray>

namespace brief_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// Each hits half the time for 4, and A strikes first.
ScenarioPtr duel(const std::string& brief, const Overrides& more = {})
{
    return scenarioFrom("Ab", Overrides{"rules.baseHitChance=50", "expected.brief=" + brief} + more);
}

std::string faultOf(const std::string& brief)
{
    return errorsIn("Ab", {"expected.brief=" + brief});
}

Tuning tunedToTheBrief(const ScenarioPtr& scenario, std::string_view range, unsigned threads = 0)
{
    return tune(*scenario, {{parseDial(scenario->source(), range).value()}, std::nullopt},
                {.runs = 1000, .threads = threads})
        .value();
}

} // namespace

class BriefTest : public QObject {
    Q_OBJECT

private slots:
    void briefFollowsThePlainRangesAndReadsAsASentence()
    {
        const ScenarioPtr scenario =
            duel("wins(player = careless; atLeast = 40), fallen(player = practised; atMost = 1), "
                 "rounds(atLeast = 8; atMost = 12), healthLeft(atLeast = 0.5)",
                 {"expected.maxDrawPercent=2"});
        std::string text;
        for (const Criterion& criterion : criteriaOf(scenario->spec().expected))
            text += toText(criterion, false) + "; ";
        QCOMPARE(text,
                 "draws are at most 2%; careless wins at least 40%; practised loses at most 1 of its units; "
                 "it lasts 8 to 12 rounds; the party keeps at least 0.5% of its health; ");
    }

    void senselessLinesAreRefusedByTheirPlace()
    {
        VERIFY_CONTAINS(faultOf("wins(atLeast = 1), fallen"), "expected.brief[1].atLeast: it asks for nothing");
        VERIFY_CONTAINS(faultOf("wins(atMost = 140)"), "expected.brief[0].atMost: found 140");
        VERIFY_CONTAINS(faultOf("rounds(atLeast = 9; atMost = 8)"), "at most the maximum, which is 8");
        Encounter encounter = encounterFrom("Ab");
        const auto refusalOf = [&](const std::string& brief) {
            return toText(applyOverride(encounter, "expected.brief=" + brief).error());
        };
        VERIFY_CONTAINS(refusalOf("falen(atMost = 1)"), "did you mean");
        VERIFY_CONTAINS(refusalOf("wins(player = idle; atLeast = 1)"), "[0].player");
        VERIFY_CONTAINS(errorsIn("Ab", {"expected.minLength=9", "expected.maxLength=8"}), "expected.minLength");
    }

    void onlyWhatThePlainRangesCannotSayNeedsVersion2()
    {
        Encounter encounter = encounterFrom("Ab");
        std::vector<Criterion> criteria{{Measure::Wins, {}, 0.55, 0.8}, {Measure::Length, {}, {}, 30}};
        const auto checkVersion = [&](int version) {
            setBrief(encounter, criteria);
            QVERIFY(writtenCriteria(encounter) == criteria);
            QCOMPARE(jsonOf(writeEncounter(encounter))["version"].toInt(), version);
        };
        checkVersion(1);
        QCOMPARE(resolve(encounter).expected.minWinPercent, 55);
        criteria.push_back({Measure::Fallen, AiProfile::Expert, {}, 0});
        checkVersion(2);
        std::ranges::reverse(criteria);
        checkVersion(2);
        criteria.clear();
        checkVersion(1);
        QVERIFY(encounter == encounterFrom("Ab"));
    }

    void eachPlayerPlaysOneBatchAndALinesOwnWins()
    {
        const ScenarioPtr scenario =
            duel("wins(player = careless; atLeast = 1), fallen(player = careless; atMost = 0), "
                 "wins(atLeast = 1), draws(player = classic; atMost = 0)");
        Progress progress;
        const Study study{.runs = 300, .progress = &progress, .player = AiProfile::Classic};
        const Assessment brief = assess(*scenario, study).value();
        QCOMPARE(progress.done.load(), 600U);
        QCOMPARE(progress.total.load(), 600U);
        const Tally careless = measure(*scenario, {.runs = 300, .player = AiProfile::Careless}).value();
        QCOMPARE(brief.rulings[0].estimate.value().rate, careless.winRate(scenario->party()).rate);
        QVERIFY(brief.rulings[2].lineup.player == AiProfile::Classic);
        QVERIFY(brief.rulings[0].isMet() && brief.rulings[1].isMissed() && brief.rulings[3].isMet());
        QCOMPARE(headlineOf(brief), "The brief is missed on 1 of its 4 lines");
    }

    void battlesThatNeverEndMissALength()
    {
        const ScenarioPtr scenario = scenarioFrom("A#b", {"rules.turnLimit=6", "expected.brief=rounds(atMost = 100)"});
        const Assessment brief = assess(*scenario, {.runs = 5}).value();
        QVERIFY(brief.isMissed());
        QCOMPARE(missesIn(brief).at(0), "no battle was decided, so it has no length");
    }

    void tuningWithNoTargetMakesASmallChangeThatMeetsEveryLine()
    {
        const ScenarioPtr scenario = duel("wins(atLeast = 20; atMost = 40), fallen(player = classic; atMost = 0.75)");
        const Tuning tuning = tunedToTheBrief(scenario, "units.b.stats.physicalEvade=0:45");
        QCOMPARE(tuning.end, Tuning::End::Reached);
        QVERIFY(tuning.briefBefore.isMissed() && tuning.briefAfter.isMet());
        const Assessment again =
            assess(*varied(*scenario, tuning.assignmentsOf(tuning.best)).value(), {.seed = 99, .runs = 20'000}).value();
        QVERIFY(again.isMet() && again.rulings[0].estimate.value().rate > 0.32);
        QCOMPARE(toText(findingsOf(*scenario, tuning)),
                 toText(findingsOf(*scenario, tunedToTheBrief(scenario, "units.b.stats.physicalEvade=0:45", 1))));
    }

    void tuningLeavesAloneAnEncounterThatMeetsItsBrief()
    {
        const ScenarioPtr scenario = duel("wins(atLeast = 20)");
        const Tuning tuning = tunedToTheBrief(scenario, "units.b.stats.health=1:40:7");
        QVERIFY(tuning.end == Tuning::End::Reached && tuning.best.values == tuning.before.values);
        QCOMPARE(findingsOf(*scenario, tuning).front().title, "The brief is met already");
    }

    void tuningNamesTheLineThatNothingMeets()
    {
        const ScenarioPtr scenario = duel("wins(atLeast = 30), length(atLeast = 500)");
        const Tuning tuning = tunedToTheBrief(scenario, "units.b.stats.health=1:20");
        QCOMPARE(tuning.end, Tuning::End::OutOfRange);
        VERIFY_CONTAINS(verdictOf(*scenario, tuning, FieldNames::Paths), "below the expected 500 turns");
    }

    void newBriefIsNotPractisedAgain()
    {
        Progress progress;
        const Study study{.progress = &progress, .player = AiProfile::Practised};
        QVERIFY(study.ready(*duel("wins(atLeast = 20)")));
        const std::uint64_t practice = progress.done;
        QVERIFY(study.ready(*duel("wins(atLeast = 30)")));
        QVERIFY(practice > 0 && progress.done == practice);
    }

    void checkGivesEachLineAndFailsOnAMiss()
    {
        const ScratchFolder folder;
        const std::string file = folder.write(
            "duel.json", writeEncounter(duel("wins(atLeast = 20), fallen(player = careless; atMost = 1)")->source()));
        const Words check{"check", file, "--runs", "200", "--player", "classic"};
        QCOMPARE(cli(check).status, 0);
        const Words stricter = check + Words{"--set", "expected.brief[1].atMost=0.1"};
        QCOMPARE(cli(stricter).status, 1);
        const QJsonObject found = jsonOf(cli(stricter + Words{"--json"}).out)["encounters"].toArray()[0].toObject();
        const QJsonArray lines = found["brief"]["criteria"].toArray();
        QCOMPARE(lines[0]["player"].toString(), "classic");
        QCOMPARE(lines[1]["player"].toString(), "careless");
        QVERIFY(lines[0]["met"].toBool() && !lines[1]["met"].toBool() && !found["passed"].toBool());
        QVERIFY(found["misses"][0].toString().startsWith("careless loses 0."));
    }

    void tuneNeedsATargetOrABrief()
    {
        const ScratchFolder folder;
        const Words tuning{"tune",   folder.write("duel.json", writeEncounter(duel("")->source())),
                           "--runs", "300",
                           "--vary", "units.b.stats.physicalEvade=0:45"};
        QCOMPARE(cli(tuning).status, 2);
        VERIFY_CONTAINS(cli(tuning).err, "give a target, or state a brief");
        const QJsonObject found = jsonFrom(tuning + Words{"--set", "expected.maxWinPercent=30"});
        QVERIFY(found["reached"].toBool() && found["target"].isNull());
        QVERIFY(found["brief"]["met"].toBool() && !found["before"]["brief"]["met"].toBool());
    }
};

} // namespace brief_test

SANDTABLE_SUITE(brief_test, BriefTest)
#include "brief_test.moc"
