#include "core/files/encounters/encounter_file.h"
#include "core/files/studies/variant_output.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QJsonArray>

namespace what_if_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

std::string yardFile()
{
    return sourcePath("tests/fuzz/inputs/encounter/variants.json");
}

Words question(const Words& more = {})
{
    Words words{"what-if", yardFile(), "--unit", "ada", "--runs", "40"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

std::string placeOf(const QJsonValue& tile)
{
    return toText(Tile{tile["at"][0].toInt(), tile["at"][1].toInt()});
}

ScenarioPtr yardWith(const Words& overrides)
{
    Diagnostics found;
    return loadScenario(yardFile(), overrides, found);
}

} // namespace

class WhatIfTest : public QObject {
    Q_OBJECT

private slots:
    void eachTileHasTheOddsOfABatchWithTheUnitOnIt();
    void bestAndWorstAreMeasuredAgainOnFreshSeeds();
    void threadsAndShardsChangeNothing();
    void partOfAnotherQuestionIsRefused();
    void onlyTilesWithRoomAreTried();
    void limitKeepsTheNearestAndSaysSo();
    void walledOffTileStallsAndIsNeverTheWorst();
    void tilesComeInOneByOneUntilItIsCancelled();
    void roughLooksComeFirstAndChangeNoFigure();
    void practisedPlayerKeepsItsPlanOnTheMap();
    void unknownUnitIsRefused();
};

void WhatIfTest::eachTileHasTheOddsOfABatchWithTheUnitOnIt()
{
    const QJsonArray tiles = jsonFrom(question({"--measure", "healthLeft", "--player", "careless"}))["tiles"].toArray();
    QCOMPARE(tiles.size(), 15);
    for (const int place : {0, 7, 14}) {
        const QJsonObject batch = jsonFrom({"batch", yardFile(), "--runs", "40", "--player", "careless", "--set",
                                            "units.ada.at=" + placeOf(tiles[place])});
        QCOMPARE(tiles[place]["mean"], batch["measures"]["healthLeft"]["mean"]);
    }
}

void WhatIfTest::bestAndWorstAreMeasuredAgainOnFreshSeeds()
{
    const QJsonObject found = jsonFrom(question({"--measure", "fallen"}));
    const QJsonValue best = found["best"][0];
    for (const QJsonValue tile : found["tiles"].toArray())
        QVERIFY(tile == found["present"] || tile["mean"].toDouble() >= best["mean"].toDouble());
    const QJsonObject batch =
        jsonFrom({"batch", yardFile(), "--runs", "200", "--seed", "2", "--set", "units.ada.at=" + placeOf(best)});
    QCOMPARE(best["fresh"]["mean"], batch["measures"]["fallen"]["mean"]);
    QVERIFY(found["worst"][2]["difference"]["mean"].isDouble());
}

void WhatIfTest::threadsAndShardsChangeNothing()
{
    const ScratchFolder folder;
    const QJsonObject whole = jsonFrom(question({"--threads", "1", "--player", "careless"}));
    QCOMPARE(jsonFrom(question({"--threads", "3", "--player", "careless"})), whole);
    Words merging{"merge"};
    for (const std::string number : {"2", "1", "3"})
        cli(question(
            {"--player", "careless", "--shard", number + "/3", "-o", merging.emplace_back(folder.path(number))}));
    QCOMPARE(jsonFrom(merging), whole);
    QCOMPARE(cli(merging).out, cli(question({"--player", "careless"})).out);
    merging.pop_back();
    VERIFY_CONTAINS(cli(merging).err, "part 3 of 3 is missing");
}

void WhatIfTest::partOfAnotherQuestionIsRefused()
{
    const ScratchFolder folder;
    cli(question({"--shard", "1/2", "-o", folder.path("one")}));
    cli(question({"--shard", "2/2", "-o", folder.path("two"), "--tiles", "4"}));
    cli({"batch", yardFile(), "--runs", "40", "--shard", "2/2", "-o", folder.path("batch")});
    for (const char* other : {"two", "batch"})
        VERIFY_CONTAINS(cli({"merge", folder.path(other), folder.path("one")}).err, "part of another job");
}

void WhatIfTest::onlyTilesWithRoomAreTried()
{
    const WhatIf large = askWhatIf(yardWith({"units.ada.size=2"}), {}, {.runs = 2}).value();
    std::vector<Tile> tried;
    tried.reserve(large.tiles.size());
    for (const TileOdds& odds : large.tiles)
        tried.push_back(odds.tile);
    QCOMPARE(tried, (std::vector<Tile>{{0, 0}, {0, 1}, {3, 0}, {3, 1}}));
    const WhatIf onHexes = askWhatIf(yardWith({"map.grid=hexOddRows"}), {}, {.runs = 2}).value();
    QCOMPARE(onHexes.tiles.size(), 15U);
    QVERIFY(onHexes.on({2, 1}) == nullptr && onHexes.on({5, 0}) == nullptr);
}

void WhatIfTest::limitKeepsTheNearestAndSaysSo()
{
    const ScratchFolder folder;
    VERIFY_CONTAINS(cli(question({"--tiles", "3", "--csv", folder.path("tiles.csv")})).out,
                    "Only the nearest 3 of 15 tiles");
    const std::string csv = contentsOf(folder.path("tiles.csv"));
    QCOMPARE(std::ranges::count(csv, '\n'), 4);
    for (const char* tile : {"\n0,0,40,", "\n0,1,40,", "\n1,0,40,"})
        VERIFY_CONTAINS(csv, tile);
}

void WhatIfTest::walledOffTileStallsAndIsNeverTheWorst()
{
    const ScratchFolder folder;
    const std::string file =
        folder.write("cell.json", replaced(contentsOf(yardFile()), R"("..#...", "......")", R"("##....", ".#....")"));
    const Words asked{"what-if", file, "--unit", "ada", "--runs", "20", "--set", "rules.turnLimit=80"};
    const QJsonObject found = jsonFrom(asked);
    for (const QJsonValue tile : found["tiles"].toArray())
        QCOMPARE(tile["stalls"].toBool(), placeOf(tile) == "0,2");
    for (const QJsonValue tile : found["worst"].toArray())
        QVERIFY(placeOf(tile) != "0,2");
    VERIFY_CONTAINS(cli(asked).out, "   2   !0    #");
}

void WhatIfTest::tilesComeInOneByOneUntilItIsCancelled()
{
    std::stop_source cancel;
    std::vector<std::size_t> known;
    const auto watch = [&](const WhatIf& found) {
        known.push_back(found.tiles.size());
        if (known.size() == 3)
            cancel.request_stop();
    };
    QVERIFY(!askWhatIf(yardWith({}), {}, {.runs = 5, .stop = cancel.get_token()}, watch));
    QCOMPARE(known, (std::vector<std::size_t>{1, 2, 3}));
}

void WhatIfTest::roughLooksComeFirstAndChangeNoFigure()
{
    std::vector<std::uint64_t> roughRunsOfTheLast;
    const auto watch = [&](const WhatIf& found) { roughRunsOfTheLast.push_back(found.tiles.back().roughRuns); };
    const WhatIf watched = askWhatIf(yardWith({}), {.mostTiles = 3}, {.runs = 80}, watch).value();
    QCOMPARE(roughRunsOfTheLast, (std::vector<std::uint64_t>{0, 10, 10, 10, 0}));
    QCOMPARE(toJson(watched), toJson(askWhatIf(yardWith({}), {.mostTiles = 3}, {.runs = 80}).value()));
}

void WhatIfTest::practisedPlayerKeepsItsPlanOnTheMap()
{
    const Words asked = question({"--player", "practised", "--tiles", "2"});
    QCOMPARE(
        jsonFrom(asked).value("present")["mean"],
        jsonFrom({"batch", yardFile(), "--runs", "40", "--player", "practised"}).value("measures")["wins"]["mean"]);
    VERIFY_CONTAINS(cli(asked).out, "keeps the plan that was practised for the present tile");
}

void WhatIfTest::unknownUnitIsRefused()
{
    const Finished asked = cli({"what-if", yardFile(), "--unit", "adda"});
    QCOMPARE(asked.status, 2);
    VERIFY_CONTAINS(asked.err, "did you mean \"ada\"?");
}

} // namespace what_if_test

SANDTABLE_SUITE(what_if_test, WhatIfTest)

#include "what_if_test.moc"
