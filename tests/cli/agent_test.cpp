#include "core/files/encounters/encounter_file.h"
#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QFile>
#include <QJsonArray>
#include <QProcess>
#include <QRegularExpression>

#include <sstream>

namespace agent_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

std::string example()
{
    return "python3 '" + sourcePath("examples/agent/agent.py") + "'";
}

// A shell agent that runs this for each question.
std::string answering(const std::string& reply)
{
    return R"(while read -r line; do case $line in '{"type":"choose"'*) )" + reply + ";; esac; done";
}

std::vector<QJsonValue> messagesIn(const std::string& path)
{
    std::vector<QJsonValue> messages;
    std::istringstream lines(contentsOf(path));
    for (std::string line; std::getline(lines, line);)
        messages.emplace_back(jsonOf(line));
    return messages;
}

// One that has been killed may yet wait to be reaped.
bool isRunning(const std::string& pidFile)
{
    QFile status("/proc/" + QString::fromStdString(contentsOf(pidFile)).trimmed() + "/stat");
    return status.open(QIODevice::ReadOnly) && !status.readAll().contains(") Z ");
}

} // namespace

class AgentTest : public QObject {
    Q_OBJECT

private slots:
    void exampleWinsAnEasyFightUnderBothClocks()
    {
        const std::string easy = fileOf("A.#../..#.b/.....", {"A.stats.health=40"});
        for (const std::string clock : {"rules.clock=turns", "rules.clock=realTime"}) {
            const QJsonObject batch =
                jsonFrom({"batch", easy, "--runs", "6", "--set", clock, "--agent", "party=" + example()});
            QCOMPARE(batch["wins"]["party"].toInt(), 6);
            QCOMPARE(batch["player"].toString(), "agent");
        }
    }

    void agentIsToldOfTheBoardOnlyWhatIsUsed()
    {
        const auto startOf = [&](const Overrides& overrides) {
            cli({"run", fileOf("A..b/....", overrides), "--agent", "party=" + logged(example())});
            return messagesIn(m_log).front();
        };
        const QJsonValue plain = startOf({});
        QCOMPARE(plain["map"].toObject().keys(), (QStringList{"exits", "rows", "terrain", "zones"}));
        QVERIFY(plain["observation"]["units"][0]["size"].isUndefined());
        QVERIFY(plain["observation"]["units"][0]["facing"].isUndefined());
        QCOMPARE(startOf({"A.size=2"})["observation"]["units"][0]["size"].toInt(), 2);

        const QJsonValue map = startOf({"map.grid=hexOddRows", "heights=0000/00c0", "edges=door 0,0 1,0"})["map"];
        QCOMPARE(map["grid"].toString(), "hexOddRows");
        QCOMPARE(map["heights"][1][2].toInt(), 12);
        QCOMPARE(map["edges"][0].toObject(), jsonOf(R"({"kind": "door", "between": [[0, 0], [1, 0]]})"));
    }

    void exampleWalksRoundEdgesOnHexesAndFacesItsFoe()
    {
        const std::string file = fileOf("b.A/...",
                                        {"map.grid=hexOddRows", "rules.facing=chosen", "b.ai=idle",
                                         "A.stats.movement=1", "edges=wall 1,0 2,0;wall 1,0 1,1"});
        const QJsonObject battle = jsonFrom({"run", file, "--agent", "party=" + logged(example())});
        QCOMPARE(battle["winner"].toString(), "party");
        const std::string log = contentsOf(m_log);
        VERIFY_CONTAINS(log, R"("kind":"face","unit":"A","to":[1,0],"facing":"left")");
        QVERIFY(std::ranges::any_of(battle["events"].toArray(),
                                    [](const QJsonValue& event) { return event["type"] == "faced"; }));
    }

    void resultIsTheSameOnAnyThreadsOrShards()
    {
        const Words job{
            "batch", m_duel, "--runs", "30", "--agent", "party=" + example(), "--agent", "foes=" + answering("echo 0")};
        const Finished alone = cli(job + Words{"--threads", "1"});
        VERIFY_CONTAINS(alone.out, "the party played by an agent and foes by an agent");
        QCOMPARE(cli(job + Words{"--threads", "3"}).out, alone.out);
        const Words parts{m_folder.path("1.part"), m_folder.path("2.part")};
        cli(job + Words{"--shard", "1/2", "-o", parts[0]});
        cli(job + Words{"--shard", "2/2", "-o", parts[1]});
        QCOMPARE(cli(Words{"merge"} + parts).out, alone.out);

        cli({"batch", m_duel, "--runs", "30", "--agent", "party=" + example(), "--shard", "2/2", "-o", parts[1]});
        VERIFY_CONTAINS(cli(Words{"merge"} + parts).err, "its --agent is not that of");
    }

    void everyStudyMeetsTheAgent()
    {
        // The party cannot win, unless its foe stands idle.
        const std::string hopeless = fileOf("A.b", {"A.stats.health=1", "b.stats.health=40", "b.stats.speed=30"});
        const Words idleFoe{"--runs", "4", "--agent", "foes=" + answering("echo end b")};
        const auto winsIn = [](const QJsonValue& outcomes) { return outcomes["wins"]["party"].toInt(); };
        QCOMPARE(winsIn(jsonFrom({"batch", hopeless, "--runs", "4"})), 0);
        const QJsonValue ladder = jsonFrom(Words{"difficulty", hopeless} + idleFoe);
        QCOMPARE(winsIn(ladder["profiles"]["tactician"]), 4);
        QCOMPARE(winsIn(jsonFrom(Words{"report", hopeless, "-o", m_folder.path("page.html")} + idleFoe)), 4);
        // Only a foe that strikes would show the change.
        const Words comparison{"compare", hopeless, hopeless, "--set-b", "units[1].weapon.multiplier=3"};
        QVERIFY(!jsonFrom(comparison + Words{"--runs", "4"})["firstDifference"].isNull());
        QVERIFY(jsonFrom(comparison + idleFoe)["firstDifference"].isNull());
        VERIFY_CONTAINS(cli({"difficulty", hopeless, "--agent", "party=true"}).err, "for an agent's odds, use batch");
    }

    void agentFindsItsSideInEachEncounterOfACheck()
    {
        const Words files{fileOf("A.b", {"b.side=wolves"}), fileOf("b.A", {}), fileOf("A.bc", {"b.side=wolves"})};
        const Words job = Words{"check", "--runs", "2", "--threads", "1"} + files;
        const QJsonValue checked = jsonFrom(job + Words{"--agent", "foes=" + logged(example())})["encounters"];
        QVERIFY(checked[0]["agents"].isUndefined());
        QCOMPARE(checked[1]["agents"].toArray(), QJsonArray{"foes"});
        QCOMPARE(checked[2]["agents"].toArray(), QJsonArray{"foes"});
        VERIFY_CONTAINS(cli(job + Words{"--agent", "wolfs=true"}).err, R"(did you mean "wolves"?)");
        QCOMPARE(messagesIn(m_log).front()["side"].toString(), "foes");
    }

    void recordingPlaysWithoutTheAgent()
    {
        const std::string replay = m_folder.path("replay.json");
        for (const std::string clock : {"rules.clock=turns", "rules.clock=realTime"}) {
            const QJsonObject played =
                jsonFrom({"run", m_duel, "--set", clock, "--agent", "party=" + example(), "--record", replay});
            QVERIFY(played["winner"].isString());
            QCOMPARE(jsonFrom({"replay", replay}), played);
            QVERIFY(contentsOf(replay).find("agent.py") == std::string::npos);
        }
    }

    void oneProcessHearsOfEveryBattle()
    {
        cli({"batch", m_duel, "--runs", "3", "--threads", "1", "--agent", "foes=" + logged(example())});
        QString types;
        for (const QJsonValue& message : messagesIn(m_log))
            types += message["type"].toString().front();
        QVERIFY2(QRegularExpression("^(sc+e){3}$").match(types).hasMatch(), qPrintable(types));
    }

    void agentLearnsNothingOfCardsOrDice()
    {
        const auto heard = [&](const Overrides& secrets, const std::string& seed) {
            const std::string file =
                fileOf("A...b/...cd",
                       Overrides{"c.faceDown=true", "d.faceDown=true", "b.ai=idle", "rules.turnLimit=6"} + secrets);
            cli({"run", file, "--seed", seed, "--agent", "party=" + logged(answering("echo '\"end A\"'"))});
            return contentsOf(m_log);
        };
        const std::string first = heard({}, "1");
        QCOMPARE(messagesIn(m_log).at(1)["observation"]["cards"].toArray().size(), 2);
        QCOMPARE(heard({"c.at=4,1", "d.at=3,1", "c.stats.health=77", "c.stats.speed=30", "d.wounds=3"}, "2"), first);
        QVERIFY(first.find(R"("c")") == std::string::npos);
    }

    void realTimeAsksFourTimesASecondUnlessToldToWait()
    {
        const std::string quiet = fileOf("A...b", {"rules.clock=realTime", "rules.timeLimitSeconds=5", "b.ai=idle"});
        const auto questionsWith = [&](const std::string& reply) {
            cli({"run", quiet, "--agent", "party=" + logged(answering(reply))});
            return messagesIn(m_log).size() - 2;
        };
        QCOMPARE(questionsWith("echo pass"), 20U);
        QCOMPARE(questionsWith(R"(echo '{"order": 0, "waitMs": 1000}')"), 5U);
    }

    void agentDeploysItsUnits()
    {
        const std::string camp = fileOf("A...b/.....", {"zones.camp.tiles=0,0 0,1", "zones.camp.startFor=party"});
        const std::string agent =
            answering(R"(case $line in *'"deploying":true'*) echo deploy A 0 1;; *) echo end A;; esac)");
        const QJsonObject played = jsonFrom({"run", camp, "--agent", "party=" + agent});
        QCOMPARE(played["units"][0]["at"].toArray(), (QJsonArray{0, 1}));
    }

    void agentHoldsAConversation()
    {
        m_folder.write("toll.ink", "Halt.\n* [Pay] Go on.\n* [Run] Stop, thief!\n- -> END\n");
        const std::string gate = fileOf("Ab", {"b.hostile=false", "b.story.file=toll.ink", "rules.turnLimit=1"});
        const std::string agent =
            answering("case $line in *'choose 2'*) echo choose 2;; *'talk A b'*) echo talk A b;; *) echo end A;; esac");
        VERIFY_CONTAINS(cli({"run", gate, "--agent", "party=" + logged(agent)}).out, "Stop, thief!");
        QCOMPARE(messagesIn(m_log).at(2)["observation"]["conversation"]["choices"].toArray(),
                 (QJsonArray{"Pay", "Run"}));
    }

    void faultyAgentGetsAClearError_data()
    {
        QTest::addColumn<std::string>("command");
        const auto add = [](const char* error, const std::string& command) { QTest::newRow(error) << command; };
        add("could not be started", "./no-such-program");
        add("ended with exit status 3", "read -r start; read -r question; exit 3");
        add("crashed, or was killed", "read -r start; kill -9 $$");
        add(R"(in turn 1 the agent, asked about "A", gave no answer)", "cat > /dev/null");
        add("within 0.5 s; --agent-timeout", "exec > /dev/null; sleep 60");
        add("when it was not asked", "yes end A");
        add("bytes with no end of line", "read -r start; read -r question; yes | tr -d '\\n'");
        add(R"(said "hello": that is not JSON, and as an order, there is no command "hello")", answering("echo hello"));
        add(R"(said "[1]": an answer is an order's index or its line)", answering("echo '[1]'"));
        add(R"(said "99": the orders on offer are numbered from 0 to)", answering("echo 99"));
        add(R"(said "move A 9 9": 9,9 is outside the map)", answering("echo move A 9 9"));
        add(R"(said "ko b": that is no order for that unit)", answering("echo ko b"));
        add(R"(said "end b": that is no order for that unit)", answering("echo end b"));
        add("a turn cannot be passed", answering("echo pass"));
        add("waitMs: found -1", answering(R"(echo '{"order": 0, "waitMs": -1}')"));
        add("gave 1000 orders without ending the turn",
            answering("case $line in *'move A 1 0'*) echo move A 1 0;; *) echo take-back A;; esac"));
    }

    void faultyAgentGetsAClearError()
    {
        QFETCH(const std::string, command);
        const std::string near = fileOf("A.b", {});
        for (const Words& job : {Words{"run", near}, Words{"batch", near, "--runs", "8"}}) {
            const Finished finished = cli(job + Words{"--agent", "party=" + command, "--agent-timeout", "0.5"});
            QCOMPARE(finished.status, 2);
            QCOMPARE(finished.out, "");
            for (const char* part : {"error: --agent party: ", QTest::currentDataTag(), "(in run 0)"})
                VERIFY_CONTAINS(finished.err, part);
        }
    }

    void agentThatNeverReadsCannotBlockUs()
    {
        std::string field = "Ab" + std::string(254, '.');
        for (int row = 1; row < 256; ++row)
            field += '/' + std::string(256, '.');
        VERIFY_CONTAINS(cli({"run", fileOf(field, {}), "--agent", "party=sleep 60", "--agent-timeout", "0.3"}).err,
                        "did not read its input within 0.3 s");
    }

    void noProcessIsLeftBehind()
    {
        const std::string pid = m_folder.path("pid");
        const std::string helper = "party=sleep 60 & echo $! > '" + pid + "'; echo thinking >&2; ";
        for (const std::string& rest : {std::string("wait"), example()}) {
            VERIFY_CONTAINS(cli({"run", m_duel, "--agent", helper + rest, "--agent-timeout", "1"}).err, "thinking");
            QTRY_VERIFY(!isRunning(pid));
        }

        QProcess interrupted;
        interrupted.start(SANDTABLE_CLI, {"run", m_duel.c_str(), "--agent", (helper + "wait").c_str()});
        interrupted.setReadChannel(QProcess::StandardError);
        QVERIFY(interrupted.waitForReadyRead() && isRunning(pid));
        interrupted.terminate();
        QVERIFY(interrupted.waitForFinished());
        QTRY_VERIFY(!isRunning(pid));
    }

    void badUsageStartsNothing()
    {
        const std::string touch = "touch '" + m_folder.path("started") + "'";
        const auto refusal = [&](const Words& more) { return cli(Words{"batch", m_duel} + more).err; };
        VERIFY_CONTAINS(refusal({"--agent", "foe=" + touch}), R"(there is no side "foe"; did you mean "foes"?)");
        VERIFY_CONTAINS(refusal({"--agent", "foes="}), "SIDE=COMMAND");
        VERIFY_CONTAINS(refusal({"--agent", "foes=" + touch, "--agent", "foes=true"}), "has two agents");
        VERIFY_CONTAINS(refusal({"--agent", "party=" + touch, "--player", "careless"}), "give one or the other");
        VERIFY_CONTAINS(refusal({"--agent", "foes=" + touch, "--agent-timeout", "soon"}), "seconds, from 0.01");
        QVERIFY(!QFile::exists(m_folder.path("started").c_str()));
    }

private:
    std::string fileOf(std::string_view picture, const Overrides& overrides)
    {
        return m_folder.write(std::to_string(++m_files) + ".json", writeEncounter(encounterFrom(picture, overrides)));
    }

    std::string logged(const std::string& agent) const { return "tee '" + m_log + "' | " + agent; }

    ScratchFolder m_folder;
    int m_files = 0;
    std::string m_log = m_folder.path("log");
    std::string m_duel = fileOf("A...b", {"rules.baseHitChance=60"});
};

} // namespace agent_test

SANDTABLE_SUITE(agent_test, AgentTest)
#include "agent_test.moc"
