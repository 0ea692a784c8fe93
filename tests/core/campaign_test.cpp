#include "core/base/lists.h"
#include "core/base/strings.h"
#include "core/files/campaigns/campaign_file.h"
#include "core/files/campaigns/campaign_opening.h"
#include "core/lab/findings/campaign_findings.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

namespace campaign_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

// Nothing misses. A hero kills anything with one blow, but a wasp strikes first, for 4.
constexpr auto book = R"({"format": "sandtable-rulebook", "version": 2,
    "rules": {"hitRoll": "always", "stats": {"level": 1}, "formulas": {"damage": "weapon.power"}},
    "resources": {"mana": {"max": 0, "per": "battle"}},
    "abilities": {"zap": {"amount": "50", "maxRange": 3, "costs": {"mana": 1}},
                  "bomb": {"amount": "50", "maxRange": 3, "uses": 2}},
    "unitTypes": {"hero": {"statFormulas": {"health": "10 * self.level"}, "weapon": {"power": 50}},
                  "squire": {"stats": {"health": 3}, "weapon": {"power": 50}},
                  "witch": {"ai": "tactician", "abilities": ["zap"], "resources": {"mana": 2}, "stats": {"health": 4, "speed": 20}},
                  "sapper": {"ai": "tactician", "abilities": ["bomb"], "stats": {"health": 4, "speed": 20}},
                  "wasp": {"stats": {"health": 1, "speed": 15}, "weapon": {"power": 4}}}})";

std::string encounterOf(const std::string& units, const std::string& more = {})
{
    return R"({"format": "sandtable-encounter", "version": 1, "rulebook": "book.json", )" + more
        + R"("map": {"rows": ["....", "...."]}, "units": [)" + units
        + R"(, {"id": "wasp", "type": "wasp", "side": "foes", "at": [0, 0]}]})";
}

std::string unit(const std::string& id, const std::string& type, int x, const std::string& more = {})
{
    return R"({"id": )" + inQuotes(id) + R"(, "type": )" + inQuotes(type) + R"(, "side": "party", )" + more
        + R"("at": [)" + std::to_string(x) + ", 0]}";
}

// A folder of the rulebook and some encounters.
struct Road {
    ScratchFolder folder;
    Campaign campaign{.name = "Road", .carry = {true, true, true}};

    Road()
    {
        folder.write("book.json", book);
        folder.write("sting.json", encounterOf(unit("ada", "hero", 1)));
        folder.write("pair.json", encounterOf(unit("bo", "squire", 1) + ", " + unit("ada", "hero", 2)));
        folder.write("coin.json", R"({"format": "sandtable-encounter", "version": 1, "map": {"rows": [".."]},
            "rules": {"baseHitChance": 50},
            "units": [{"id": "ada", "side": "party", "at": [0, 0], "weapon": {"power": 4}},
                      {"id": "orc", "side": "foes", "at": [1, 0], "weapon": {"power": 4}}]})");
    }

    void repeat(const std::string& file, std::size_t times) { campaign.stages.assign(times, {file}); }

    Itinerary open() const
    {
        StoryShelf shelf({});
        return openCampaign({folder.path("campaign.json"), campaign}, shelf);
    }

    Curve play(std::uint64_t runs = 4, unsigned threads = 1) const
    {
        const Itinerary itinerary = open();
        if (!itinerary.isPlayable())
            throw std::runtime_error(linesOf(itinerary.problems()));
        return measureCampaign(itinerary, {.runs = runs, .threads = threads}).value();
    }

    // In whole percent; -1 for a stage that nobody reaches.
    std::vector<int> healthOnArrival() const
    {
        return collected(play().stages, [](const StageFigures& stage) {
            return static_cast<int>(std::lround(100 * stage.meanHealthOnArrival().value_or(-0.01)));
        });
    }

    std::vector<std::uint64_t> wins() const { return collected(play().stages, &StageFigures::wins); }
};

using Healths = std::vector<int>;
using Wins = std::vector<std::uint64_t>;

std::string faultsIn(const std::string& members)
{
    Diagnostics found;
    readCampaign(R"({"format": "sandtable-project", "version": 1, )" + members + "}", found);
    return linesOf(found);
}

Curve curveOf(const Curve& pattern, std::uint64_t runs, const Wins& wins)
{
    Curve curve{{}, runs};
    for (const std::uint64_t won : wins)
        curve.stages.push_back({pattern.stages.front().scenario, 1, {.runs = runs, .wins = {won, runs - won}}});
    return curve;
}

} // namespace

class CampaignTest : public QObject {
    Q_OBJECT

private slots:
    void fileKeepsEverythingThroughASave();
    void fileFaultsNameThePlaceAndTheCause();
    void woundsAddUpUntilABattleIsLost();
    void nothingCarriesUnlessItIsAskedFor();
    void restHealsAShareOfWholeHealth();
    void levelHoldsUntilTheNextAndLeavesWoundsAsTheyWere();
    void levelOfAGameWithoutOneIsAWarning();
    void theFallenStayDownUntilRaised();
    void resourcesAndUsesRunOutUntilARest();
    void startTriggersSeeTheWoundsThatWereCarried();
    void membersTakePlacesByIdAndThenInOrder();
    void partyMayBeLargerOrSmallerThanThePlaces();
    void guestsAndUnitsWithAPartKeepTheirPlaces();
    void typeIsBorrowedFromAnotherEncounter();
    void brokenStagesAreNamedAndTheRestStillOpen();
    void stagesHaveLuckOfTheirOwn();
    void threadsAndStepsChangeNoFigure();
    void spikeMustBeBeyondLuck();
    void sampleIsAsASaveWouldWriteItAndWearsThePartyDown();
};

void CampaignTest::fileKeepsEverythingThroughASave()
{
    const std::string text = "\xEF\xBB\xBF{\"format\": \"sandtable-project\", \"version\": 1, // mine\r\n"
                             R"("name": "Élan", "levelStat": "rank", "music": {"a": [1]}, "notes": "x",
        "party": [{"id": "a", "type": "hero", "name": "Ada", "age": 9}], "carry": {"wounds": true, "gold": true},
        "encounters": ["one.json", {"file": "maps\\two.json", "level": 0, "guests": ["b"], "hint": 1,
                                    "rest": {"healPercent": 50, "fallen": true, "days": 2}}]})";
    QVERIFY(isCampaign(text));
    Diagnostics found;
    const Campaign campaign = readCampaign(text, found).value();
    QCOMPARE(found.size(), 5U);
    VERIFY_CONTAINS(linesOf(found), "encounters[1].rest.days: unknown key, kept but not used");
    QCOMPARE(campaign.stages[0].file, std::string("one.json"));
    QVERIFY(campaign.stages[1].level == 0 && campaign.stages[1].rest == (Rest{50, false, true}));
    QVERIFY(campaign.carry == (Carry{true, false, false}));
    QVERIFY(readCampaign(writeCampaign(campaign), found) == campaign);
    VERIFY_CONTAINS(writeCampaign(campaign), R"("rest": {"healPercent": 50, "fallen": true, "days": 2})");
    QVERIFY(!isCampaign(book));
}

void CampaignTest::fileFaultsNameThePlaceAndTheCause()
{
    VERIFY_CONTAINS(faultsIn(R"("encounters": [{"file": "a", "rest": {"healPercent": 120}}])"),
                    "encounters[0].rest.healPercent: found 120; allowed: a whole number from 0 to 100");
    VERIFY_CONTAINS(faultsIn(R"("encounters": ["a", {"level": 2}])"), "encounters[1].file: found nothing");
    VERIFY_CONTAINS(faultsIn(R"("encounters": [7])"), "encounters[0]: found 7");
    VERIFY_CONTAINS(faultsIn(R"("party": [{"id": "a"}, {"id": "a"}])"), "party[1].id");
    VERIFY_CONTAINS(faultsIn(R"("carry": {"wounds": "yes"})"), "allowed: true or false");
    VERIFY_CONTAINS(faultsIn(R"("carry": {"wuonds": true})"), R"(did you mean "wounds"?)");
    VERIFY_CONTAINS(faultsIn("\n\"name\": }"), "line 2");
    std::string many = R"("encounters": ["a")";
    for (std::size_t stage = 0; stage < limits::campaignStages; ++stage)
        many += R"(, "a")";
    VERIFY_CONTAINS(faultsIn(many + "]"), "found 501 entries; allowed: up to 500");
    VERIFY_CONTAINS(faultsIn(R"("name": "x")" + std::string(limits::campaignBytes, ' ')), "limit");
}

void CampaignTest::woundsAddUpUntilABattleIsLost()
{
    Road road;
    road.repeat("sting.json", 4);
    QCOMPARE(road.healthOnArrival(), (Healths{100, 60, 20, -1}));
    const Curve curve = road.play();
    QCOMPARE(road.wins(), (Wins{4, 4, 0, 0}));
    QCOMPARE(curve.finishRate().rate, 0.0);
    QVERIFY(!curve.stages[3].odds());
    QCOMPARE(curve.stages[3].freshOdds().rate, 1.0);
}

void CampaignTest::nothingCarriesUnlessItIsAskedFor()
{
    Road road;
    road.repeat("sting.json", 4);
    road.campaign.carry.wounds = false;
    QCOMPARE(road.healthOnArrival(), (Healths{100, 100, 100, 100}));
    QCOMPARE(road.play().finishRate().rate, 1.0);
}

void CampaignTest::restHealsAShareOfWholeHealth()
{
    Road road;
    road.repeat("sting.json", 4);
    road.campaign.stages[0].rest.healPercent = 25;
    road.campaign.stages[2].rest.healPercent = 100;
    QCOMPARE(road.healthOnArrival(), (Healths{100, 90, 50, 100}));
}

void CampaignTest::levelHoldsUntilTheNextAndLeavesWoundsAsTheyWere()
{
    Road road;
    road.repeat("sting.json", 5);
    road.campaign.stages[1].level = 2;
    road.campaign.stages[3].level = 1;
    // 12 wounds would fell a hero of level 1, but nobody falls between battles.
    QCOMPARE(road.healthOnArrival(), (Healths{100, 80, 60, 10, -1}));
}

void CampaignTest::levelOfAGameWithoutOneIsAWarning()
{
    Road road;
    road.campaign.stages = {{"coin.json", 3}};
    QVERIFY(road.open().isPlayable());
    VERIFY_CONTAINS(linesOf(road.open().problems()), "warning: encounters[0].level: the level changes nothing");
}

void CampaignTest::theFallenStayDownUntilRaised()
{
    Road road;
    road.repeat("pair.json", 2);
    const auto fallen = [&] { return road.play().stages[1].meanFallenOnArrival().value(); };
    road.campaign.stages[0].rest.healPercent = 100;
    QCOMPARE(fallen(), 1.0);
    QCOMPARE(road.healthOnArrival()[1], 77);
    road.campaign.stages[0].rest = {0, false, true};
    QCOMPARE(fallen(), 0.0);
    // 1 of the squire's 3, and the hero's 10.
    QCOMPARE(road.healthOnArrival()[1], 85);
    road.campaign.stages[0].rest = {};
    road.campaign.carry.fallen = false;
    QCOMPARE(road.healthOnArrival()[1], 85);
    road.campaign.carry = {false, false, true};
    QCOMPARE(fallen(), 1.0);

    // The squire alone is sent to the next battle, and is not there to fight it.
    road.folder.write("alone.json", encounterOf(unit("bo", "hero", 1)));
    road.campaign.stages[1].file = "alone.json";
    QCOMPARE(road.wins(), (Wins{4, 0}));
}

void CampaignTest::resourcesAndUsesRunOutUntilARest()
{
    for (const char* type : {"witch", "sapper"}) {
        Road road;
        road.repeat("sting.json", 4);
        road.campaign.party = {{"ada", type}};
        QCOMPARE(road.wins(), (Wins{4, 4, 0, 0}));
        road.campaign.stages[1].rest.restoresResources = true;
        QCOMPARE(road.wins(), (Wins{4, 4, 4, 4}));
        road.campaign.stages[1].rest = {};
        road.campaign.carry.resources = false;
        QCOMPARE(road.wins(), (Wins{4, 4, 4, 4}));
    }
}

void CampaignTest::startTriggersSeeTheWoundsThatWereCarried()
{
    Road road;
    road.folder.write(
        "book.json",
        replaced(
            replaced(book, R"("hero": {)", R"("hero": {"traits": ["breather"], )"), R"("resources": {"mana": {)",
            R"("traits": {"breather": {"triggers": [{"when": "battleStart", "effects": [{"do": "heal", "amount": 4, "to": "self"}]}]}},
                                  "resources": {"mana": {)"));
    road.repeat("sting.json", 4);
    QCOMPARE(road.healthOnArrival(), (Healths{100, 60, 60, 60}));
}

void CampaignTest::membersTakePlacesByIdAndThenInOrder()
{
    Road road;
    road.folder.write("three.json",
                      encounterOf(unit("x", "squire", 1, R"("stats": {"health": 7}, "faceDown": true, )") + ", "
                                  + unit("y", "squire", 2) + ", "
                                  + unit("z", "squire", 3, R"("stats": {"health": 7}, )")));
    road.repeat("three.json", 1);
    road.campaign.party = {{"ada", "hero", "Ada"}, {"z", "squire"}, {"bo"}};
    const Leg leg = road.open().legs.front();
    QVERIFY(leg.places == (std::vector<PartyPlace>{{"z", "z"}, {"ada", "x"}, {"bo", "y"}}));
    const auto spec = [&](const char* id) { return leg.scenario->unit(leg.scenario->findUnit(id).value()).spec; };
    QVERIFY(spec("x").name == "Ada" && spec("x").faceDown && spec("x").at == (Tile{1, 0}));
    QCOMPARE(spec("x").stats.health, 10);
    QCOMPARE(spec("y").type, std::string("squire"));
    QCOMPARE(spec("z").stats.health, 7);
}

void CampaignTest::partyMayBeLargerOrSmallerThanThePlaces()
{
    Road road;
    road.repeat("pair.json", 1);
    road.campaign.party = {{"ada", "hero"}};
    QCOMPARE(road.open().legs[0].scenario->unitIds().size(), 2U);
    VERIFY_CONTAINS(linesOf(road.open().problems()), R"(pair.json is played without "bo")");
    for (int extra = 1; extra <= 7; ++extra)
        road.campaign.party.push_back({"m" + std::to_string(extra), "hero"});
    QCOMPARE(road.open().legs[0].places.size(), 7U);
    VERIFY_CONTAINS(linesOf(road.open().problems()), R"(has no room for "m7")");
    QCOMPARE(road.wins(), Wins{4});
}

void CampaignTest::guestsAndUnitsWithAPartKeepTheirPlaces()
{
    Road road;
    road.folder.write(
        "escort.json",
        encounterOf(unit("monk", "squire", 3) + ", " + unit("sellsword", "hero", 2) + ", " + unit("x", "squire", 1),
                    R"("objectives": {"safe": {"kind": "protect", "unit": "monk"}}, )"));
    road.campaign.party = {{"ada", "hero"}};
    road.campaign.stages = {{"escort.json", 2, {}, {"sellsword"}}};
    const Leg leg = road.open().legs.front();
    QVERIFY(leg.places == (std::vector<PartyPlace>{{"ada", "x"}}));
    QCOMPARE(collected(leg.scenario->unitIds(), [&](UnitId id) { return leg.scenario->unit(id).spec.stats.health; }),
             (Healths{3, 10, 20, 1}));
    road.campaign.stages[0].guests.emplace_back("x");
    VERIFY_CONTAINS(linesOf(road.open().problems()), "escort.json has no place for the party");
}

void CampaignTest::typeIsBorrowedFromAnotherEncounter()
{
    Road road;
    road.campaign.stages = {{"coin.json"}, {"sting.json"}};
    road.campaign.party = {{"ada", "squire"}};
    QCOMPARE(road.open().legs[0].scenario->unit(UnitId{}).spec.stats.health, 3);
    road.campaign.party = {{"ada", "sqiure"}};
    QVERIFY(!road.open().isPlayable());
    VERIFY_CONTAINS(linesOf(road.open().problems()),
                    R"(party[0].type: no encounter has a unit type "sqiure"; did you mean "squire"?)");
}

void CampaignTest::brokenStagesAreNamedAndTheRestStillOpen()
{
    Road road;
    road.folder.write("torn.json", "{\n\"format\": ");
    road.campaign.stages = {{"gone.json"}, {"torn.json"}, {"book.json"}, {".\\sting.json"}};
    const Itinerary itinerary = road.open();
    QVERIFY(!itinerary.isPlayable() && itinerary.legs[3].scenario);
    VERIFY_CONTAINS(linesOf(itinerary.legs[0].problems), R"(campaign.json: error: encounters[0].file: "gone.json")");
    VERIFY_CONTAINS(linesOf(itinerary.legs[1].problems), "torn.json: line 2");
    VERIFY_CONTAINS(linesOf(itinerary.legs[2].problems), "book.json: error: format");
}

void CampaignTest::stagesHaveLuckOfTheirOwn()
{
    Road road;
    road.repeat("coin.json", 3);
    road.campaign.carry = {};
    const Curve curve = road.play(4000);
    QVERIFY(curve.stages[0].tally == runBatch(*curve.stages[0].scenario, {.runs = 4000}));
    QCOMPARE(curve.stages[1].tally.runs, curve.stages[0].wins());
    const double odds = curve.stages[0].odds()->rate;
    QVERIFY(odds > 0.4 && odds < 0.7);
    QVERIFY(std::abs(curve.finishRate().rate - odds * odds * odds) < 0.03);
}

void CampaignTest::threadsAndStepsChangeNoFigure()
{
    Road road;
    road.repeat("coin.json", 3);
    const Curve whole = road.play(2500);
    const Itinerary itinerary = road.open();
    CampaignCount count(itinerary, {.threads = 3});
    for (const std::uint64_t runs : {1U, 99U, 2400U})
        QVERIFY(count.playMore(runs));
    QVERIFY(whole.stages[2].wins() > 0);
    for (std::size_t stage = 0; stage < 3; ++stage) {
        const StageFigures& figures = count.curve().stages[stage];
        QVERIFY(figures.tally == whole.stages[stage].tally && figures.fresh == whole.stages[stage].fresh);
        QVERIFY(figures.arrivals == whole.stages[stage].arrivals);
    }
}

void CampaignTest::spikeMustBeBeyondLuck()
{
    Road road;
    road.repeat("sting.json", 4);
    const Curve worn = road.play(40);
    const auto spikes = [&](std::uint64_t runs, const Wins& wins) {
        return collected(spikesOf(curveOf(worn, runs, wins)), &Spike::stage);
    };
    using Stages = std::vector<std::size_t>;
    QCOMPARE(spikes(1000, {900, 600, 580, 950}), Stages{1});
    QCOMPARE(spikes(20, {18, 12, 12, 19}), Stages{});
    QCOMPARE(spikes(1000, {950, 820, 690, 560}), Stages{});
    QCOMPARE(spikes(1000, {400, 900}), Stages{0});
    QCOMPARE(spikes(1000, {10}), Stages{});
    QCOMPARE(spikesOf(worn).size(), 1U);
    QCOMPARE(spikeSentence(road.open(), worn, spikesOf(worn).front()),
             std::string("The party wins 0%, against 100% at sting. It arrives worn down: fresh, it wins 100%."));
}

void CampaignTest::sampleIsAsASaveWouldWriteItAndWearsThePartyDown()
{
    Diagnostics found;
    const ProjectCampaign sample = loadCampaign(sourcePath("resources/campaigns/the-ash-road"), found).value();
    QCOMPARE(writeCampaign(sample.campaign), contentsOf(sample.path));
    StoryShelf shelf({});
    const Itinerary itinerary = openCampaign(sample, shelf);
    QCOMPARE(linesOf(found) + linesOf(itinerary.problems()), std::string());
    const Curve curve = measureCampaign(itinerary, {.runs = 300}).value();
    QCOMPARE(curve.stages.size(), 5U);
    QVERIFY(curve.finishRate().rate > 0.5 && curve.finishRate().rate < 0.75);
    QVERIFY(curve.stages[3].odds()->high < curve.stages[3].freshOdds().low);
}

} // namespace campaign_test

SANDTABLE_SUITE(campaign_test, CampaignTest)
#include "campaign_test.moc"
