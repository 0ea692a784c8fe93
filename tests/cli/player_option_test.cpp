#include "core/files/encounters/encounter_file.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"
#include "tests/support/tiled_maps.h"

#include <QJsonArray>

namespace player_option_test {

using namespace sandtable;
using namespace sandtable::test;

class PlayerOptionTest : public QObject {
    Q_OBJECT

private slots:
    void playerIsTheSameAsSettingEachHerosAi()
    {
        for (const std::string player : {"careless", "tactician", "practised"}) {
            const QJsonObject chosen = jsonFrom({"batch", m_duel, "--runs", "40", "--player", player});
            QCOMPARE(chosen["player"].toString().toStdString(), player);
            QCOMPARE(chosen, jsonFrom({"batch", m_duel, "--runs", "40", "--set", "units.A.ai=" + player}));
            QCOMPARE(jsonFrom({"run", m_duel, "--player", player}),
                     jsonFrom({"run", m_duel, "--set", "units.A.ai=" + player}));
        }
    }

    void everyStudyNamesItsPlayer()
    {
        const std::string range = "units.b.stats.health=8:12:4";
        for (const Words& job :
             {Words{"batch", m_duel}, Words{"sweep", m_duel, "--vary", range}, Words{"compare", m_duel, m_duel},
              Words{"sensitivity", m_duel, "--vary", "units.b.stats.health"}, Words{"check", m_duel},
              Words{"tune", m_duel, "--vary", range, "--target", "50%"}}) {
            const Words asked = job + Words{"--runs", "20", "--player", "careless"};
            VERIFY_CONTAINS(cli(asked).out, "careless");
            VERIFY_CONTAINS(cli(asked + Words{"--json"}).out, R"("player":"careless")");
        }
        VERIFY_CONTAINS(cli({"run", m_duel, "--player", "careless"}).out, "With the party played by careless.");
        QCOMPARE(jsonFrom({"inspect", m_duel, "--unit", "A", "--player", "careless"})["player"].toString(), "careless");
        const std::string page = m_folder.path("page.html");
        QCOMPARE(cli({"report", m_duel, "--runs", "20", "--player", "careless", "-o", page}).status, 0);
        VERIFY_CONTAINS(contentsOf(page), "With the party played by careless.");
    }

    void sweepPointPractisesAsABatchDoes()
    {
        const Words common{m_duel, "--runs", "60", "--player", "practised"};
        const QJsonObject sweep = jsonFrom(Words{"sweep", "--vary", "units.b.stats.health=14:14:1"} + common);
        const QJsonValue point = sweep["points"][0];
        const QJsonObject batch = jsonFrom(Words{"batch", "--set", "units.b.stats.health=14"} + common);
        QCOMPARE(point["wins"], batch["wins"]);
        QCOMPARE(point["meanHealthLeft"], batch["meanHealthLeft"]);
    }

    void expertIsOnTheLadderOnlyOnRequestAndPlaysFewerRuns()
    {
        const QJsonObject usual = jsonFrom({"difficulty", m_duel})["profiles"].toObject();
        QCOMPARE(usual.keys(), (QStringList{"careless", "classic", "practised", "tactician"}));
        QCOMPARE(usual["practised"]["runs"].toInt(), 1000);
        const QJsonObject withExpert = jsonFrom({"difficulty", m_duel, "--player", "expert"});
        QCOMPARE(withExpert["profiles"]["expert"]["runs"].toInt(), 100);
    }

    void playerThatCannotDoAsAskedBringsAWarning()
    {
        VERIFY_CONTAINS(cli({"run", m_duel, "--player", "careless", "--set", "units.A.ai=idle"}).err,
                        "warning: --player: it changes nothing");
        const Finished timed =
            cli({"batch", m_duel, "--runs", "5", "--player", "expert", "--set", "rules.clock=realTime"});
        VERIFY_CONTAINS(timed.out, "plays as practised in real time");
        const Finished typo = cli({"batch", m_duel, "--player", "practiced"});
        QCOMPARE(typo.status, 2);
        VERIFY_CONTAINS(typo.err, R"(did you mean "practised"?)");
    }

    void outdatedPlanBringsAWarning()
    {
        VERIFY_CONTAINS(cli({"validate", m_duel, "--set", "units.A.plan=first=nobody"}).err,
                        "units[0].plan.first: not used");
    }

    void partsKeepTheirPlayerAndTheirStalls()
    {
        const Words job{"batch", m_duel, "--runs", "90", "--set", "rules.turnLimit=9", "--player"};
        const auto part = [&](const std::string& player, const std::string& share) {
            const std::string path = m_folder.path(player + share.front());
            cli(job + Words{player, "--shard", share, "-o", path});
            return path;
        };
        const Words merge{"merge", part("practised", "2/2"), part("practised", "1/2")};
        QCOMPARE(cli(merge).out, cli(job + Words{"practised"}).out);
        const QJsonObject whole = jsonFrom(job + Words{"practised", "--threads", "3"});
        QVERIFY(whole["stall"].isObject());
        QCOMPARE(jsonFrom(merge), whole);

        const Finished mixed = cli({"merge", merge[1], part("careless", "1/2")});
        QCOMPARE(mixed.status, 2);
        VERIFY_CONTAINS(mixed.err, R"(its player is "careless", and that of )" + merge[1] + R"( is "practised")");
    }

    void runSaysWhyItStalled()
    {
        const Words idle{"run", m_duel, "--set", "unitTypes.all.ai=idle", "--set", "rules.turnLimit=40"};
        VERIFY_CONTAINS(cli(idle).out, "Nobody was ever hurt: A is idle; b is idle.");
        QCOMPARE(jsonFrom(idle)["stall"].toString(), "Nobody was ever hurt: A is idle; b is idle.");
    }

    void typesFromASheetGetTheAiOfTheRest()
    {
        const std::string into =
            m_folder.write("wise.json", writeEncounter(encounterFrom("A.b", {"all.ai=tactician"})));
        const std::string out = m_folder.path("typed.json");
        const Finished done = cli({"import-units", m_folder.write("types.csv", "Name,HP,ai\nImp,5,\nOaf,9,classic\n"),
                                   "--into", into, "-o", out});
        VERIFY_CONTAINS(done.out, "get tactician, like the rest");
        const auto playerAs = [&](const std::string& type) {
            return jsonFrom({"inspect", out, "--unit", "A", "--set", "units.A.type=" + type})["player"].toString();
        };
        QCOMPARE(playerAs("Imp"), "tactician");
        QCOMPARE(playerAs("Oaf"), "classic");
    }

    void importThatLeavesTheSidesUnevenSaysSo()
    {
        const std::string map = m_folder.write("level.tmx", level());
        const std::string out = m_folder.path("level.json");
        const Words import{"import", map, "-o", out, "--fill", "all", "--into"};
        const Finished even = cli(import + Words{m_duel});
        QVERIFY2(even.status == 0 && even.err.find("same AI") == std::string::npos, even.err.c_str());
        QVERIFY(contentsOf(out).find("tactician") == std::string::npos);

        const std::string warning =
            "do not have the same AI, which tilts the odds: foes has classic; party has careless";
        VERIFY_CONTAINS(
            cli({"import-units", m_folder.write("ai.csv", "Name,ai\nall,careless\n"), "--into", out, "-o", out}).err,
            warning);
        VERIFY_CONTAINS(cli(import + Words{m_folder.write("uneven.json", contentsOf(out))}).out, warning);
    }

private:
    ScratchFolder m_folder;
    std::string m_duel =
        m_folder.write("duel.json", writeEncounter(encounterFrom("A...b", {"rules.baseHitChance=60"})));
};

} // namespace player_option_test

SANDTABLE_SUITE(player_option_test, PlayerOptionTest)
#include "player_option_test.moc"
