#include "core/editing/changes.h"
#include "core/editing/unit_edits.h"
#include "core/files/studies/design_json.h"
#include "core/lab/design/design_findings.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QJsonArray>

namespace design_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

Overrides evenOdds()
{
    return {"rules.baseHitChance=70", "all.stats.health=14"};
}

// The further the foes are from each other, the more surely they are beaten one at a time.
ScenarioPtr hall(const Overrides& more = {})
{
    return scenarioFrom("A....c............../B....d..............", evenOdds() + more);
}

// Two heroes against two imps, which are of a type.
Encounter warren()
{
    Encounter encounter = encounterFrom("A....c./B....d./.......", evenOdds());
    encounter.units[3].type = makeTypeOf(encounter, encounter.units[1]).value();
    return encounter;
}

DesignGoal aimingAt(double target, Freedoms freedoms, Measure measure = Measure::Wins)
{
    return {std::move(freedoms), {criterionAround(measure, target, isShare(measure) ? 0.05 : 0.15)}};
}

Freedoms movingFoes()
{
    return {.sides = {{"foes"}}};
}

Freedoms turning(const Scenario& scenario, std::string_view dial)
{
    return {.dials = {parseDial(scenario.source(), dial).value()}};
}

Design designed(const Scenario& scenario, const DesignGoal& goal, unsigned threads = 0)
{
    return design(scenario, goal, {.runs = 2000, .threads = threads}).value();
}

double meanOnOtherDice(const Scenario& scenario, Measure measure = Measure::Wins, std::optional<AiProfile> player = {})
{
    const Tally tally = sandtable::measure(scenario, {.seed = 77, .runs = 6000, .player = player}).value();
    return estimateOf(scenario, tally, measure).value().rate;
}

std::string refusalOf(const Scenario& scenario, const DesignGoal& goal)
{
    return design(scenario, goal, {}).error().message;
}

DesignSpace spaceOf(const Scenario& scenario, const Freedoms& freedoms)
{
    return {scenario, knobsFor(scenario, freedoms).value(), freedoms.counts};
}

std::string impsFile(const ScratchFolder& folder)
{
    folder.write("book.json", R"({"format": "sandtable-rulebook", "version": 1, "rules": {"baseHitChance": 70},
        "unitTypes": {"imp": {"side": "foes", "weapon": {"power": 4}, "stats": {"physicalEvade": 5}}}})");
    return folder.write("imps.json", R"({"format": "sandtable-encounter", "version": 1, "rulebook": "book.json",
        "map": {"rows": ["......", "......"]}, "units": [
        {"id": "a", "side": "party", "at": [0, 0], "weapon": {"power": 4}}, {"id": "b", "type": "imp", "at": [5, 0]}]})");
}

} // namespace

class DesignTest : public QObject {
    Q_OBJECT

private slots:
    void movingTheFoesReachesATargetOnOtherDice();
    void answersDifferAndTheSmallestComesFirst();
    void anyThreadsGiveTheSameDesign();
    void movedUnitsLandWithinTheirZones();
    void countsStayWithinTheirRange();
    void numbersCountsAndPlacesAreSearchedTogether();
    void aWaveIsPutOff();
    void aBriefHoldsForEachOfItsPlayers();
    void aPractisedPlayerIsConfirmedAfterItsPractice();
    void wallsNeverCutOffAUnit();
    void propsAreNeitherOpponentsNorASideToJoin();
    void stalledDraftsAreNeverOffered();
    void whatCannotBeMetGivesTheNearest();
    void whatIsMetAlreadyIsLeftAlone();
    void theBudgetIsKept();
    void cancellingEndsTheSearch();
    void aSearchThatIsCutShortKeepsWhatItHas();
    void senselessFreedomsAreRefusedByName();
    void commandWritesTheFirstAnswerAndLeavesTheRulebook();
    void commandNamesTheOptionAtFault();
};

void DesignTest::movingTheFoesReachesATargetOnOtherDice()
{
    const ScenarioPtr scenario = hall();
    const double target = meanOnOtherDice(*scenario) + 0.25;
    const Design found = designed(*scenario, aimingAt(target, movingFoes()));
    QVERIFY(found.isReached());
    QCOMPARE(found.freshSeed, 2U);
    for (const DesignAnswer& answer : found.answers) {
        QVERIFY(std::abs(meanOnOtherDice(*answer.scenario) - target) <= 0.05);
        const Changes changes = changesBetween(scenario->source(), answer.scenario->source());
        QCOMPARE(changes.values.size(), answer.size.changes);
        for (const auto& [path, value] : changes.values)
            QVERIFY2(path == "units.c.at" || path == "units.d.at", path.c_str());
    }
}

void DesignTest::answersDifferAndTheSmallestComesFirst()
{
    const ScenarioPtr scenario = hall();
    Freedoms freedoms = turning(*scenario, "units.c.stats.physicalEvade=0:90");
    freedoms.dials.push_back(parseDial(scenario->source(), "units.d.stats.physicalEvade=0:90").value());
    const Design found = designed(*scenario, aimingAt(meanOnOtherDice(*scenario) - 0.25, freedoms));
    // Either number will do, and both together would only repeat those.
    QCOMPARE(found.answers.size(), 2U);
    QVERIFY(found.answers[0].size <= found.answers[1].size);
    QCOMPARE(found.answers[1].size.changes, 1U);
    QVERIFY(changesIn(found, found.answers[0]).at(0).front() != changesIn(found, found.answers[1]).at(0).front());
}

void DesignTest::anyThreadsGiveTheSameDesign()
{
    const ScenarioPtr scenario = hall();
    const DesignGoal goal = aimingAt(0.75, movingFoes());
    QCOMPARE(toJson(designed(*scenario, goal, 1), 1), toJson(designed(*scenario, goal, 3), 1));
}

void DesignTest::movedUnitsLandWithinTheirZones()
{
    const ScenarioPtr scenario = hall({"zones.back.tiles=18,0 19,0"});
    const Design found =
        designed(*scenario, aimingAt(1, {.sides = {freeSide(*scenario, "foes", "back + 16,1:17,1").value()}}));
    QVERIFY(found.answers.at(0).size.changes > 0);
    for (const DesignAnswer& answer : found.answers)
        for (const auto& [path, value] : changesBetween(scenario->source(), answer.scenario->source()).values)
            VERIFY_CONTAINS(std::string("18,0 19,0 16,1 17,1"), std::get<std::string>(value));
}

void DesignTest::countsStayWithinTheirRange()
{
    const ScenarioPtr scenario = compiled(warren());
    const auto countAfter = [&](double target, std::string_view range) {
        const Design found =
            designed(*scenario, aimingAt(target, {.counts = {freeCount(*scenario, "c", range).value()}}));
        return unitsCountedAs(*found.answers.at(0).scenario, "c").size();
    };
    QCOMPARE(countAfter(1, "0:4"), 1U);
    QCOMPARE(countAfter(0, "1:3"), 3U);
    // The encounter as it is would be nearer, but has too few.
    QCOMPARE(countAfter(0.5, "4:5"), 4U);
}

void DesignTest::numbersCountsAndPlacesAreSearchedTogether()
{
    // A third imp is a must, and makes it far too hard by itself.
    const ScenarioPtr scenario = compiled(warren());
    Freedoms freedoms = turning(*scenario, "units.A.stats.physicalEvade=0:90");
    freedoms.counts = {freeCount(*scenario, "c", "3:4").value()};
    freedoms.sides = {{"foes"}};
    const Design found = designed(*scenario, aimingAt(0.4, freedoms));
    QVERIFY(found.isReached());
    QVERIFY(found.answers.front().size.changes >= 2);
    QVERIFY(unitsCountedAs(*found.answers.front().scenario, "c").size() >= 3);
    QVERIFY(std::abs(meanOnOtherDice(*found.answers.front().scenario) - 0.4) <= 0.05);
}

void DesignTest::aWaveIsPutOff()
{
    const ScenarioPtr scenario = hall({"waves.late.rounds=0", "d.wave=late"});
    const Design found =
        designed(*scenario, {{.dials = {freeWave(*scenario, "late", "0:9").value()}}, {{.least = 0.8}}});
    QVERIFY(found.isReached());
    const int wait = found.answers.front().scenario->plot().waves.at(0).spec.rounds;
    QVERIFY(wait > 0);
    QVERIFY(meanOnOtherDice(*varied(*scenario, {"waves.late.rounds=" + std::to_string(wait - 1)}).value()) < 0.82);
}

void DesignTest::aBriefHoldsForEachOfItsPlayers()
{
    const ScenarioPtr scenario = hall();
    const DesignGoal goal{turning(*scenario, "units.A.stats.physicalEvade=0:90"),
                          {{.player = AiProfile::Careless, .least = 0.55},
                           {.measure = Measure::Fallen, .player = AiProfile::Tactician, .most = 1}}};
    const Design found = designed(*scenario, goal);
    QVERIFY(!found.before.assessment.isMet());
    QVERIFY(found.isReached());
    QVERIFY(meanOnOtherDice(*found.answers.front().scenario, Measure::Wins, AiProfile::Careless) >= 0.55);
    QVERIFY(meanOnOtherDice(*found.answers.front().scenario, Measure::Fallen, AiProfile::Tactician) <= 1);
}

void DesignTest::aPractisedPlayerIsConfirmedAfterItsPractice()
{
    const ScenarioPtr scenario = scenarioFrom("A..b", evenOdds());
    DesignGoal goal{turning(*scenario, "units.b.stats.physicalEvade=0:80:10"),
                    {{.player = AiProfile::Practised, .least = 0.1, .most = 0.35}}};
    goal.answers = 1;
    const Design found = designed(*scenario, goal);
    QVERIFY(found.isReached());
    QVERIFY(found.practices > 1);
    const Study again{
        .seed = found.freshSeed, .runs = found.answers.front().tally.runs, .player = AiProfile::Practised};
    QCOMPARE(measure(*found.answers.front().scenario, again).value().wins, found.answers.front().tally.wins);
}

void DesignTest::wallsNeverCutOffAUnit()
{
    const ScenarioPtr scenario = scenarioFrom("A..b/....", evenOdds());
    const DesignSpace space = spaceOf(*scenario, {.grounds = {freeGround(*scenario, "0,0:1,1", "").value()}});
    const auto walled = [&](const std::vector<Tile>& tiles) {
        Draft draft;
        for (const Tile tile : tiles)
            draft[static_cast<std::size_t>(std::ranges::find(space.knobs(), tile, &Knob::tile)
                                           - space.knobs().begin())] = wallGlyph;
        return space.scenarioOf(draft);
    };
    QCOMPARE(walled({{1, 0}})->source().map.rows.front(), std::string(".#.."));
    QVERIFY(!walled({{1, 0}, {1, 1}}));
    QVERIFY(!walled({{0, 0}}));
}

void DesignTest::propsAreNeitherOpponentsNorASideToJoin()
{
    Encounter encounter =
        encounterFrom("Ab.cd.../........", evenOdds() + Overrides{"b.prop=true", "b.side=scenery", "d.prop=true"});
    makeTypeOf(encounter, encounter.units[2]);
    encounter.unitTypes["orc"] = {};
    const ScenarioPtr scenario = compiled(encounter);
    const Design easier = designed(*scenario, aimingAt(1, {.counts = {freeCount(*scenario, "c", "0:1").value()}}));
    QVERIFY(!easier.isReached());
    const Design harder = designed(*scenario, aimingAt(0, {.counts = {freeCount(*scenario, "orc", "1:1").value()}}));
    const Encounter& joined = harder.answers.at(0).scenario->source();
    QCOMPARE(resolve(joined, joined.units.back()).side, std::string("foes"));
}

void DesignTest::stalledDraftsAreNeverOffered()
{
    // The hero cannot lose, and so fails to win only by running out of turns.
    const ScenarioPtr scenario =
        scenarioFrom("A.b", evenOdds() + Overrides{"A.stats.health=9000", "rules.turnLimit=60"});
    const Design found = designed(*scenario, aimingAt(0.5, turning(*scenario, "units.b.stats.health=4:200")));
    QVERIFY(!found.isReached());
    QVERIFY(found.draftsStalled > 0);
    QCOMPARE(found.answers.at(0).tally.stalemates, 0U);
}

void DesignTest::whatCannotBeMetGivesTheNearest()
{
    const ScenarioPtr scenario = hall();
    const Design found = designed(*scenario, aimingAt(0.99, turning(*scenario, "units.c.stats.health=9:17:4")));
    QVERIFY(!found.isReached());
    QCOMPARE(found.end, DesignEnd::NothingLeftToTry);
    QCOMPARE(changesIn(found, found.answers.at(0)), std::vector<std::string>{"c: Health from 14 to 9"});
    const std::string text = toText(findingsOf(found));
    VERIFY_CONTAINS(text, "Nothing that was tried meets the aim");
    VERIFY_CONTAINS(text, "The nearest: 1 change");
}

void DesignTest::whatIsMetAlreadyIsLeftAlone()
{
    const ScenarioPtr scenario = hall();
    const Design found = designed(*scenario, aimingAt(meanOnOtherDice(*scenario), movingFoes()));
    QCOMPARE(found.end, DesignEnd::MetAlready);
    QVERIFY(found.answers.at(0).scenario->source() == scenario->source());
    QVERIFY(proposalsIn(findingsOf(found)).empty());
}

void DesignTest::theBudgetIsKept()
{
    const ScenarioPtr scenario = hall();
    DesignGoal goal = aimingAt(0, movingFoes());
    goal.budget = 9000;
    Progress progress;
    const Design found = design(*scenario, goal, {.runs = 2000, .progress = &progress}).value();
    QCOMPARE(found.end, DesignEnd::BudgetSpent);
    QCOMPARE(progress.done.load(), found.battles);
    QVERIFY(found.battles <= goal.budget);
    goal.budget = 100;
    VERIFY_CONTAINS(refusalOf(*scenario, goal), "it takes 4000 or more");
}

void DesignTest::cancellingEndsTheSearch()
{
    std::stop_source stop;
    DesignGoal goal = aimingAt(0, movingFoes());
    goal.breeder = [&](const DesignSpace& space, const Stock& stock, Dice& dice) {
        stop.request_stop();
        return breed(space, stock, dice);
    };
    VERIFY_CONTAINS(std::string(design(*hall(), goal, {.stop = stop.get_token()}).error().message), "cancelled");
}

void DesignTest::aSearchThatIsCutShortKeepsWhatItHas()
{
    const DesignGoal goal = aimingAt(0.75, movingFoes());
    goal.watch->hasEnough = true;
    const Design found = designed(*hall(), goal);
    QCOMPARE(found.end, DesignEnd::CutShort);
    QCOMPARE(found.draftsPlayed, goal.watch->drafts.load());
    QVERIFY(found.answers.at(0).size.changes > 0);
    QVERIFY(found.answers.at(0).tally.runs >= 2000);
}

void DesignTest::senselessFreedomsAreRefusedByName()
{
    const ScenarioPtr scenario = scenarioFrom("A.#b");
    VERIFY_CONTAINS(std::string(freeSide(*scenario, "fos", "").error().message), R"(did you mean "foes")");
    VERIFY_CONTAINS(std::string(freeSide(*scenario, "foes", "0,0:9,9").error().message), "from 0,0 to 3,0");
    VERIFY_CONTAINS(std::string(freeGround(*scenario, "1,0", "lava").error().message), "the name of a terrain");
    VERIFY_CONTAINS(std::string(freeWave(*scenario, "late", "1:2").error().message), "the name of a wave");
    VERIFY_CONTAINS(std::string(freeCount(*compiled(warren()), "c", "1:99999").error().message),
                    "two whole numbers from 0 to");
    VERIFY_CONTAINS(refusalOf(*scenario, aimingAt(0.5, {})), "nothing is free");
    VERIFY_CONTAINS(refusalOf(*scenario, {movingFoes(), {}}), "nothing to aim at");
    VERIFY_CONTAINS(refusalOf(*scenario, aimingAt(0.5, {.sides = {{"foes"}, {"foes"}}})), "free twice");
    VERIFY_CONTAINS(refusalOf(*scenario, aimingAt(0.5, {.sides = {{"foes", {{2, 0}}}}})), "could stand");
}

void DesignTest::commandWritesTheFirstAnswerAndLeavesTheRulebook()
{
    const ScratchFolder folder;
    const ScratchFolder elsewhere;
    const std::string file = impsFile(folder);
    const std::string book = contentsOf(folder.path("book.json"));
    const std::string out = elsewhere.path("harder.json");
    const QJsonObject found =
        jsonFrom({"design", file, "--target", "20%", "--vary", "unitTypes.imp.stats.physicalEvade=0:90", "--set",
                  "rulebook.rules.baseHitChance=80", "--set", "unitTypes.imp.stats.speed=9", "-o", out});
    QVERIFY(found["reached"].toBool());
    const QJsonValue first = found["answers"][0];
    QVERIFY2(first["changes"][0].toString().contains("from 5 to"), qPrintable(first["changes"][0].toString()));
    QCOMPARE(jsonFrom({"batch", out, "--seed", "2", "--runs", std::to_string(first["runs"].toInt())})["wins"],
             first["wins"]);
    QCOMPARE(contentsOf(folder.path("book.json")), book);
}

void DesignTest::commandNamesTheOptionAtFault()
{
    const ScratchFolder folder;
    const std::string file = impsFile(folder);
    const auto complaintOf = [&](const Words& more) {
        Words words{"design", file, "--target", "0.2"};
        words.insert(words.end(), more.begin(), more.end());
        const Finished finished = cli(words);
        return finished.status == 2 ? finished.err : "it was accepted";
    };
    VERIFY_CONTAINS(complaintOf({"--count", "imps=1:3"}), "--count imps");
    VERIFY_CONTAINS(complaintOf({"--count", "imp"}), "FROM:TO");
    VERIFY_CONTAINS(complaintOf({"--move", "foes=yard"}), "a zone's name");
    VERIFY_CONTAINS(complaintOf({"--move", "foes", "-o", file}), "own file");
}

} // namespace design_test

SANDTABLE_SUITE(design_test, DesignTest)
#include "design_test.moc"
