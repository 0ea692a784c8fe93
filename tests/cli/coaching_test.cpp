#include "core/files/encounters/encounter_file.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QJsonArray>

namespace coaching_test {

using namespace sandtable;
using namespace sandtable::test;

class CoachingTest : public QObject {
    Q_OBJECT

private slots:
    void planGivesItsWordsItsOddsAndABattleToWatch()
    {
        const std::string replay = m_folder.path("watch.json");
        const QJsonObject plan = jsonFrom({"plan", m_skirmish, "--runs", "100", "--seed", "4", "--record", replay});
        const std::string text = cli({"plan", m_skirmish, "--runs", "100", "--seed", "4"}).out;
        VERIFY_CONTAINS(text, plan["plan"][0].toString("no plan").toStdString());
        for (const char* player : {"tactician", "practised"})
            QCOMPARE(plan["profiles"][player]["wins"],
                     jsonFrom({"batch", m_skirmish, "--runs", "100", "--seed", "4", "--player", player}).value("wins"));

        const std::string run = std::to_string(plan["watch"]["run"].toInt());
        VERIFY_CONTAINS(text, "--player practised --seed 4 --run " + run + '\n');
        const QJsonObject watched = jsonFrom({"run", m_skirmish, "--player", "practised", "--seed", "4", "--run", run});
        QCOMPARE(watched["winner"].toString(), "party");
        QCOMPARE(jsonFrom({"replay", replay}), watched);
    }

    void planNamesWhatItRestsOn()
    {
        // A cannot walk, and is near enough to strike only from the far end of its start zone.
        const std::string headStart =
            m_folder.write("head-start.json",
                           writeEncounter(encounterFrom("A..b",
                                                        {"zones.camp.tiles=0,0 1,0 2,0", "zones.camp.startFor=party",
                                                         "b.ai=idle", "A.stats.movement=0", "rules.turnLimit=40"})));
        const QJsonValue part = jsonFrom({"plan", headStart, "--runs", "50"}).value("keyParts")[0];
        VERIFY_CONTAINS(part["text"].toString().toStdString(), "2,0");
        QVERIFY(part["winRateWithout"].toDouble(1) < 0.1);
        VERIFY_CONTAINS(cli({"plan", headStart, "--runs", "50"}).out, "What the plan rests on");
    }

    void keptPlanIsTheOnePrintedAndNoOverrideIsSaved()
    {
        const std::string copy = m_folder.write("copy.json", contentsOf(m_skirmish));
        const QJsonObject plan = jsonFrom({"plan", copy, "--runs", "10", "--set", "name=Trial", "-o", copy});
        QVERIFY(plan["watch"]["command"].isNull());
        QVERIFY(contentsOf(copy).find("Trial") == std::string::npos);
        const QJsonObject kept = jsonOf(contentsOf(copy));
        QVERIFY(!plan["roles"]["A"].toObject().isEmpty());
        QCOMPARE(kept["units"][0]["plan"], plan["roles"]["A"]);
        QCOMPARE(cli({"validate", copy}).err, "");
        QCOMPARE(cli({"plan", copy, "--record", copy}).status, 2);
    }

    void reviewOfAReplayIsThatOfItsBattle()
    {
        const std::string toss = m_folder.write(
            "toss.json", writeEncounter(encounterFrom("A.b", {"all.stats.health=4", "rules.baseHitChance=50"})));
        const std::string replay = m_folder.path("battle.json");
        const bool isWon = jsonFrom({"run", toss, "--run", "2", "--record", replay})["winner"] == "party";
        const QJsonObject review = jsonFrom({"review", toss, "--run", "2"});
        QCOMPARE(jsonFrom({"review", replay, "--threads", "1"}), review);
        QCOMPARE(review["curve"].toArray().first()["step"].toInt(-1), 0);
        QCOMPARE(review["curve"].toArray().last()["chance"].toDouble(-1), isWon ? 1 : 0);
        VERIFY_CONTAINS(cli({"review", replay}).out, review["swings"][0]["text"].toString("no swing").toStdString());
        VERIFY_CONTAINS(cli({"review", replay, "--seed", "2"}).err, "a replay is one battle already");
    }

    void reviewNamesAScriptsBlunderAndTheBetterChoice()
    {
        const Words words{"review", m_suddenDeath, "--script", m_folder.write("dawdle.txt", "end A\n")};
        const QJsonValue misstep = jsonFrom(words).value("missteps")[0];
        QCOMPARE(misstep["unit"].toString(), "A");
        QVERIFY(misstep["betterChance"].toDouble() > misstep["playedChance"].toDouble() + 0.5);
        VERIFY_CONTAINS(cli(words).out, misstep["better"].toString("no better").toStdString());
    }

    void inspectionOfAnExpertRatesEachOption()
    {
        const Words words{"inspect", m_skirmish, "--unit", "A"};
        const QJsonArray options = jsonFrom(words + Words{"--player", "expert"})["options"].toArray();
        QVERIFY(options.size() > 1);
        QCOMPARE(std::ranges::count_if(options, [](const QJsonValue& option) { return option["planned"].toBool(); }),
                 1);
        QVERIFY(options.first()["playouts"].toInt() > 0 && options.first()["winRate"].toDouble() > 0.5);
        const std::string text = cli(words + Words{"--player", "expert"}).out;
        VERIFY_CONTAINS(text, options.last()["name"].toString().toStdString());
        VERIFY_CONTAINS(text, "By its plan alone: ");
        QVERIFY(!jsonFrom(words).contains("options"));
    }

private:
    ScratchFolder m_folder;
    std::string m_skirmish = m_folder.write("skirmish.json",
                                            writeEncounter(encounterFrom("A......b/.......c",
                                                                         {"rules.baseHitChance=80", "A.stats.health=18",
                                                                          "A.weapon.power=5", "c.weapon.power=1"})));
    std::string m_suddenDeath = m_folder.write(
        "sudden.json", writeEncounter(encounterFrom(".Ab", {"all.stats.health=4", "rules.baseHitChance=90"})));
};

} // namespace coaching_test

SANDTABLE_SUITE(coaching_test, CoachingTest)
#include "coaching_test.moc"
