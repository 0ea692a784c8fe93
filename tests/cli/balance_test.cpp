#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QJsonArray>
#include <QProcess>

namespace balance_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

std::string yard()
{
    return sourcePath("tests/reference/data/battles/yard-2v2.json");
}

constexpr auto range = "units[0].stats.health=10:40:10";

Words operator+(Words some, const Words& more)
{
    some.insert(some.end(), more.begin(), more.end());
    return some;
}

Words shards(const ScratchFolder& folder, const Words& job, const std::string& prefix = "part")
{
    Words files;
    for (const std::string number : {"1", "2", "3"})
        cli(job + Words{"--shard", number + "/3", "-o", files.emplace_back(folder.path(prefix + number))});
    return files;
}

// Two missions whose imp is in one rulebook. The second expects to be won at least 40% of the time.
std::string campaign(const ScratchFolder& folder)
{
    folder.write("book.json", R"({"format": "sandtable-rulebook", "version": 1, "rules": {"baseHitChance": 70},
        "unitTypes": {"imp": {"side": "foes", "weapon": {"power": 4}}}})");
    const std::string mission =
        R"({"format": "sandtable-encounter", "version": 1, "rulebook": "book.json", "map": {"rows": [".."]},
        "units": [{"id": "a", "side": "party", "at": [0, 0], "weapon": {"power": 4}}, {"id": "b", "type": "imp", "at": [1, 0]}]})";
    folder.write("second.json", replaced(mission, R"("map")", R"("expected": {"minWinPercent": 40}, "map")"));
    return folder.write("first.json", mission);
}

} // namespace

class BalanceTest : public QObject {
    Q_OBJECT

private slots:
    void mergedPartsGiveTheBytesOfTheWhole();
    void gnuParallelDistributesTheShards();
    void wrongPartsAreRefusedByName();
    void listedRunReplaysToItsOutcome();
    void compareGivesThePairedDifference();
    void sweepGivesPointsAndCsv();
    void tuneKeepsOtherEncountersInRange();
    void impactListsEveryEncounterOfTheRulebook();
    void checkFailsOnAMiss();
    void reportIsOneFile();
    void badUsageIsRefused();
};

void BalanceTest::mergedPartsGiveTheBytesOfTheWhole()
{
    const ScratchFolder folder;
    const std::string desk = sourcePath("resources/samples/night-desk.json");
    for (const Words& job :
         {Words{"batch", yard(), "--runs", "1001", "--seed", "7"}, Words{"batch", yard(), "--runs", "2"},
          Words{"sweep", yard(), "--vary", range, "--runs", "200"}, Words{"batch", desk, "--runs", "40"}}) {
        const Words parts = shards(folder, job);
        for (const Words& form : {Words{}, Words{"--json"}}) {
            const Finished merged = cli(Words{"merge", parts[2], parts[0], parts[1]} + form);
            QVERIFY2(merged.status == 0, merged.err.c_str());
            QCOMPARE(merged.out, cli(job + form).out);
        }
    }
}

void BalanceTest::gnuParallelDistributesTheShards()
{
    const ScratchFolder folder;
    const QStringList job{"batch", QString::fromStdString(yard()), "--runs", "4000"};
    QCOMPARE(
        QProcess::execute("parallel",
                          QStringList{"--will-cite", "--quote", SANDTABLE_CLI} + job
                              + QStringList{"--threads", "1", "--shard", "{}/4", "-o",
                                            QString::fromStdString(folder.path("{}.part")), ":::", "1", "2", "3", "4"}),
        0);
    QCOMPARE(cli({"merge", folder.path("1.part"), folder.path("2.part"), folder.path("3.part"), folder.path("4.part"),
                  "--json"})
                 .out,
             cli({"batch", yard(), "--runs", "4000", "--json"}).out);
}

void BalanceTest::wrongPartsAreRefusedByName()
{
    const ScratchFolder folder;
    const Words parts = shards(folder, {"batch", yard(), "--runs", "90"});
    const Words others = shards(folder, {"batch", yard(), "--runs", "90", "--seed", "2"}, "other");
    const std::string edited = folder.write("edited", replaced(contentsOf(parts[1]), R"("runs":30)", R"("runs":31)"));
    for (const auto& [files, reason] : std::vector<std::pair<Words, std::string>>{
             {{parts[0], parts[2]}, "part 2 of 3 is missing"},
             {parts + Words{parts[1]}, "part2: error: it repeats part 2 of 3"},
             {{parts[0], others[1], parts[2]}, "other2: error: it is part of another job: its seed"},
             {{parts[0], edited, parts[2]}, "edited: error: it has been changed or damaged"},
             {{parts[0], yard()}, "yard-2v2.json: error: format"}}) {
        const Finished result = cli(Words{"merge"} + files);
        QCOMPARE(result.status, 2);
        VERIFY_CONTAINS(result.err, reason);
    }
}

void BalanceTest::listedRunReplaysToItsOutcome()
{
    const ScratchFolder folder;
    QCOMPARE(cli({"batch", yard(), "--runs", "7400", "--threads", "16", "--csv", folder.path("runs.csv")}).status, 0);
    const QJsonObject run = jsonFrom({"run", yard(), "--run", "7311"});
    VERIFY_CONTAINS(contentsOf(folder.path("runs.csv")),
                    QString("\n7311,%1,%2,%3,")
                        .arg(run["winner"].toString(), run["reason"].toString())
                        .arg(run["turns"].toInt())
                        .toStdString());
}

void BalanceTest::compareGivesThePairedDifference()
{
    QCOMPARE(jsonFrom({"compare", yard(), yard(), "--runs", "500"})["difference"].toObject(),
             jsonOf(R"({"rate": 0, "low": 0, "high": 0})"));
    const QJsonObject better = jsonFrom({"compare", yard(), yard(), "--set-b", "units[0].stats.health=200"});
    QVERIFY(better["difference"]["low"].toDouble() > 0);
    QVERIFY(better["firstDifference"]["a"] != better["firstDifference"]["b"]);
}

void BalanceTest::sweepGivesPointsAndCsv()
{
    const ScratchFolder folder;
    const QJsonArray points =
        jsonFrom({"sweep", yard(), "--vary", range, "--runs", "300", "--csv", folder.path("sweep.csv")})["points"]
            .toArray();
    QCOMPARE(points.size(), 4);
    QCOMPARE(points[1]["values"].toObject(), jsonOf(R"({"units[0].stats.health": 20})"));
    QCOMPARE(points[1]["winRate"],
             jsonFrom({"batch", yard(), "--runs", "300", "--set", "units[0].stats.health=20"})["winRate"]);
    VERIFY_CONTAINS(contentsOf(folder.path("sweep.csv")), "\r\n20,300,");
}

void BalanceTest::tuneKeepsOtherEncountersInRange()
{
    const ScratchFolder folder;
    const Words job{"tune", campaign(folder), "--vary", "unitTypes.imp.stats.physicalEvade=0:60", "--target"};
    QVERIFY(jsonFrom(job + Words{"50%"})["reached"].toBool());
    const QJsonObject held = jsonFrom(job + Words{"0.2"});
    QCOMPARE(held["reason"].toString(), "heldByOthers");
    QVERIFY(held["message"].toString().contains("second.json"));
    const double other = held["others"][0]["b"]["rate"].toDouble();
    QVERIFY(other >= 0.4 && other < 0.43);
}

void BalanceTest::impactListsEveryEncounterOfTheRulebook()
{
    const ScratchFolder folder;
    const QJsonArray found =
        jsonFrom({"impact", campaign(folder), "--set", "unitTypes.imp.stats.health=30"})["encounters"].toArray();
    QCOMPARE(found.size(), 2);
    QCOMPARE(found[1]["file"].toString(), "second.json");
    QVERIFY(found[1]["difference"]["high"].toDouble() < -0.3 && found[1]["misses"].toArray().size() == 1);
}

void BalanceTest::checkFailsOnAMiss()
{
    const ScratchFolder folder;
    campaign(folder);
    QCOMPARE(cli({"check", folder.path("")}).status, 0);
    for (const std::string setting :
         {"unitTypes.imp.stats.health=30", "expected.maxLength=3", "expected.maxWinPercent=41"}) {
        const Finished result = cli({"check", folder.path(""), "--set", setting});
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.out, "second.json misses its brief");
    }
    folder.write("broken.json", R"({"format": "sandtable-encounter", )");
    QCOMPARE(cli({"check", folder.path("")}).status, 2);
}

void BalanceTest::reportIsOneFile()
{
    const ScratchFolder folder;
    QCOMPARE(
        cli({"report", yard(), "-o", folder.path("r.html"), "--runs", "100", "--seed", "5", "--vary", range}).status,
        0);
    const std::string page = contentsOf(folder.path("r.html"));
    VERIFY_CONTAINS(page, "seed 5, Sandtable " SANDTABLE_VERSION);
    for (const char* part : {"<svg", "<canvas", "<table>", "Chart.js", ": Health</h3>"})
        QVERIFY2(page.find(part) != std::string::npos, part);
    QVERIFY(page.find(" src=") == std::string::npos && page.find("<link") == std::string::npos);
}

void BalanceTest::badUsageIsRefused()
{
    for (const Words& words :
         {Words{"batch", yard(), "--shard", "1/2"}, Words{"batch", yard(), "--shard", "0/2", "-o", "x"},
          Words{"tune", yard(), "--vary", range, "--target", "60"}, Words{"sweep", yard(), "--vary", "nonsense=1:2:1"},
          Words{"sweep", yard(), "--vary", "units[0].weapon.minRange=1:9:4"}})
        QCOMPARE(cli(words).status, 2);
}

} // namespace balance_test

SANDTABLE_SUITE(balance_test, BalanceTest)
#include "balance_test.moc"
