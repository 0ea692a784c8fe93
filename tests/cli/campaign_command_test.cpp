#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QJsonArray>

namespace campaign_command_test {

using namespace sandtable::test;

namespace {

std::string duelWith(int foesPower)
{
    return R"({"format": "sandtable-encounter", "version": 1, "map": {"rows": [".."]}, "rules": {"baseHitChance": 60},
        "units": [{"id": "ada", "side": "party", "at": [0, 0], "weapon": {"power": 4}},
                  {"id": "orc", "side": "foes", "at": [1, 0], "weapon": {"power": )"
        + std::to_string(foesPower) + "}}]}";
}

std::string projectOf(const std::string& members)
{
    return R"({"format": "sandtable-project", "version": 1, )" + members + "}";
}

struct Duels : ScratchFolder {
    Duels()
    {
        write("a.json", duelWith(1));
        write("b.json", duelWith(9));
        write("c.json", replaced(duelWith(4), R"("id": "ada",)", R"("id": "ada", "wounds": 10,)"));
    }
};

} // namespace

class CampaignCommandTest : public QObject {
    Q_OBJECT

private slots:
    void plainFolderPlaysItsEncountersInOrder();
    void textHasEachPlayersCurveAndTheSpikes();
    void stageThatNobodyReachesHasNoRate();
    void sampleGivesOneResultOnAnyThreads();
    void faultsAreBadInputAndValidateFindsThem();
};

void CampaignCommandTest::plainFolderPlaysItsEncountersInOrder()
{
    const ScratchFolder folder;
    folder.write("b.json", duelWith(4));
    const std::string first = folder.write("a.json", duelWith(3));
    const QJsonObject json = jsonFrom({"campaign", folder.path(""), "--runs", "200", "--seed", "7"});
    const QJsonArray stages = json["encounters"].toArray();
    QCOMPARE(stages.size(), 2);
    QCOMPARE(stages[0]["file"].toString(), "a.json");
    const QJsonObject batch = jsonFrom({"batch", first, "--runs", "200", "--seed", "7"});
    for (const char* field : {"seed", "runs", "player", "wins", "draws", "winRate", "drawRate", "meanFallen",
                              "meanHealthLeft", "meanTurnsDecided"})
        QCOMPARE(stages[0][field], batch[field]);
    QCOMPARE(stages[1]["runs"], stages[0]["wins"]["party"]);
    QCOMPARE(stages[1]["arrival"]["meanHealth"].toDouble(), 1.0);
    QCOMPARE(json["finishRate"].toDouble(), stages[1]["wins"]["party"].toDouble() / 200);
    QCOMPARE(json["profiles"].toObject().keys(), (QStringList{"careless", "classic", "tactician"}));
    QCOMPARE(json["profiles"]["classic"]["finishRate"], json["finishRate"]);
}

void CampaignCommandTest::textHasEachPlayersCurveAndTheSpikes()
{
    const Duels folder;
    folder.write("road.json", projectOf(R"("name": "Road", "carry": {"wounds": true},
        "encounters": [{"file": "a.json", "rest": {"healPercent": 20}}, "b.json"])"));
    const Finished all = cli({"campaign", folder.path(""), "--runs", "200"});
    QCOMPARE(all.status, 0);
    for (const char* part : {"Road: 200 runs", "A rest after 1 heals 20%", "The curve for each player", "practised",
                             "2. b, careless: ", "Chance of finishing, classic: "})
        VERIFY_CONTAINS(all.out, part);
    const QJsonObject one = jsonFrom({"campaign", folder.path("road.json"), "--runs", "200", "--player", "careless"});
    QCOMPARE(one["player"].toString(), "careless");
    QCOMPARE(one["profiles"].toObject().size(), 1);
    QCOMPARE(one["encounters"][0]["spike"], QJsonValue(false));
    QCOMPARE(one["encounters"][1]["spike"], QJsonValue(true));
}

void CampaignCommandTest::stageThatNobodyReachesHasNoRate()
{
    const Duels folder;
    const Words words{"campaign", folder.write("campaign.json", projectOf(R"("encounters": ["c.json", "a.json"])")),
                      "--runs",   "20",
                      "--player", "classic"};
    const QJsonValue last = jsonFrom(words)["encounters"].toArray().last();
    QCOMPARE(last["runs"].toInt(-1), 0);
    QVERIFY(last["winRate"]["party"]["rate"].isNull() && last["arrival"].isNull() && last["meanFallen"].isNull());
    QVERIFY(last["freshWinRate"]["rate"].toDouble() > 0.8);
    VERIFY_CONTAINS(cli(words).out, "not reached");
}

void CampaignCommandTest::sampleGivesOneResultOnAnyThreads()
{
    const auto on = [](const char* threads) {
        return cli({"campaign", sourcePath("resources/campaigns/the-ash-road"), "--runs", "40", "--player", "tactician",
                    "--json", "--threads", threads});
    };
    const Finished one = on("1");
    QCOMPARE(one.err, std::string());
    QCOMPARE(jsonOf(one.out)["encounters"].toArray().size(), 5);
    QCOMPARE(on("3").out, one.out);
}

void CampaignCommandTest::faultsAreBadInputAndValidateFindsThem()
{
    const Duels folder;
    for (const auto& [members, complaint] :
         {std::pair(R"("encounters": ["a.json", "gone.json"])", "encounters[1].file"),
          {R"("encounters": [{"file": "a.json", "level": -1}])", "encounters[0].level"},
          {R"("encounters": ["a.json"], "party": [{"id": "x", "type": "elf"}])", "party[0].type"},
          {R"("encounters": [)", "not valid JSON"}}) {
        const std::string file = folder.write("campaign.json", projectOf(members));
        for (const Words& words : {Words{"campaign", folder.path("")}, Words{"validate", file}}) {
            const Finished result = cli(words);
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.err, complaint);
        }
    }
    const std::string empty = folder.write("campaign.json", projectOf(R"("encounters": [])"));
    QCOMPARE(cli({"validate", empty}).status, 0);
    VERIFY_CONTAINS(cli({"campaign", empty}).err, "the campaign has none");
    QCOMPARE(cli({"campaign", folder.path("a.json")}).status, 2);
    QCOMPARE(cli({"campaign", ScratchFolder().path("")}).status, 2);
}

} // namespace campaign_command_test

SANDTABLE_SUITE(campaign_command_test, CampaignCommandTest)
#include "campaign_command_test.moc"
