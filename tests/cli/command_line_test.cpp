#include "tests/support/checks.h"
#include "tests/support/cli.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QFile>
#include <QJsonArray>

namespace command_line_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

std::string camp()
{
    return sourcePath("tests/core/data/camp.json");
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void validFileIsSaidToBeSo();
    void validateListsTheErrorsAndWarningsOfEveryFile();
    void inspectGivesOrderReachSightTargetsAndDecision();
    void inspectAnswersForAFallenUnit();
    void runGivesTheWinnerTheUnitsAndTheEvents();
    void outputIsReadableTextByDefault();
    void warningsGoToStandardErrorAndTheBattleIsADraw();
    void seedDefaultsToOne();
    void batchCountsTheBattlesThatRunPlays();
    void batchGivesTheSameBytesOnAnyNumberOfThreads();
    void setChangesOneRunAndNotTheFile();
    void replayGivesTheBytesOfTheRunItRecorded();
    void replayThatNowPlaysDifferentlyShowsItsStoredEvents();
    void realTimeFightIsScriptedRecordedInspectedAndMeasured();
    void failedExpectationIsStatusOne();
    void refusedScriptLineIsStatusTwo();
    void whatAScriptPrintsStaysOutOfTheJson();
    void badUsageIsStatusTwoWithAReason();
    void leadingZeroDoesNotMakeANumberOctal();
    void helpAndVersionAreStatusZero();
};

void CommandLineTest::validFileIsSaidToBeSo()
{
    const Finished done = cli({"validate", camp()});
    QCOMPARE(done.status, 0);
    QCOMPARE(done.out, camp() + ": valid\n");
    QCOMPARE(done.err, "");
}

void CommandLineTest::validateListsTheErrorsAndWarningsOfEveryFile()
{
    const ScratchFolder folder;
    const std::string bad = folder.write("bad.json", replaced(contentsOf(camp()), "[0, 0]", "[2, 0]"));
    const std::string odd = folder.write("odd.json", replaced(contentsOf(camp()), "\"name\"", "\"nmae\""));
    const Finished done = cli({"validate", bad, camp(), odd, "--json"});
    QCOMPARE(done.status, 2);
    const QJsonObject json = jsonOf(done.out);
    QCOMPARE(json["errors"].toArray().size(), 1);
    QCOMPARE(json["errors"][0]["file"].toString().toStdString(), bad);
    QCOMPARE(json["errors"][0]["path"].toString(), "units[0].at");
    QCOMPARE(json["warnings"][0]["path"].toString(), "nmae");
    QCOMPARE(cli({"validate", odd}).status, 0);
}

void CommandLineTest::inspectGivesOrderReachSightTargetsAndDecision()
{
    const QJsonObject json = jsonFrom({"inspect", camp(), "--unit", "ada", "--set", "units.grub.at=1,1"});
    QCOMPARE(json["turnOrder"].toArray(), (QJsonArray{"chief", "grub", "ada"}));
    QCOMPARE(json["reach"].toArray(), (QJsonArray{QJsonArray{1, 0}, QJsonArray{0, 1}}));
    QCOMPARE(json["sight"][0].toArray(), (QJsonArray{1, 0}));
    QCOMPARE(json["targets"][0].toObject(), jsonOf(R"({"id": "grub", "hitChance": 0.8, "damage": 10})"));
    QCOMPARE(json["decision"].toObject(),
             jsonOf(R"({"behavior": "AttackNearestOpponent", "moveTo": null, "target": "grub"})"));
}

void CommandLineTest::inspectAnswersForAFallenUnit()
{
    const QJsonObject json = jsonFrom({"inspect", camp(), "--unit", "grub", "--set", "units.grub.wounds=14"});
    QCOMPARE(json["turnOrder"][2].toString(), "grub");
    QCOMPARE(json["reach"], QJsonValue(QJsonArray()));
    QVERIFY(json["decision"].isNull());
}

void CommandLineTest::runGivesTheWinnerTheUnitsAndTheEvents()
{
    const QJsonObject json = jsonFrom({"run", camp(), "--set", "unitTypes.orc.ai=idle"});
    QCOMPARE(json["winner"].toString(), "party");
    QCOMPARE(json["units"][0]["wounds"].toInt(-1), 0);
    QCOMPARE(json["units"][1]["id"].toString(), "grub");
    QVERIFY(json["units"][1]["knockedOut"].toBool());

    QMap<QString, QJsonObject> lastOfType;
    for (const auto event : json["events"].toArray()) {
        QVERIFY(event.toObject()["tick"].isDouble());
        lastOfType[event.toObject()["type"].toString()] = event.toObject();
    }
    QCOMPARE(lastOfType["turnStarted"]["turn"].toInt(), json["turns"].toInt(-1));
    QCOMPARE(lastOfType["ended"]["tick"].toInt(), json["ticks"].toInt(-1));
    QCOMPARE(lastOfType["moved"]["to"].toArray().size(), 2);
    QCOMPARE(lastOfType["hit"]["unit"].toString(), "ada");
    QCOMPARE(lastOfType["hit"]["amount"].toInt(), 10);
    QCOMPARE(lastOfType["hit"]["target"].toString(), lastOfType["knockedOut"]["unit"].toString("nobody"));
}

void CommandLineTest::outputIsReadableTextByDefault()
{
    VERIFY_CONTAINS(cli({"run", camp()}).out, "Turn 1: chief (tick 9)");
    VERIFY_CONTAINS(cli({"inspect", camp(), "--unit", "ada"}).out, "Decision: Ada moves to");
    VERIFY_CONTAINS(cli({"batch", camp(), "--runs", "50"}).out, "Won by party");
}

void CommandLineTest::warningsGoToStandardErrorAndTheBattleIsADraw()
{
    const Finished done =
        cli({"run", camp(), "--json", "--set", "unitTypes.orc.stats.speed=0", "--set", "units.ada.stats.speed=0"});
    QCOMPARE(done.status, 0);
    VERIFY_CONTAINS(done.err, "warning: units: every standing unit has speed 0");
    QVERIFY(jsonOf(done.out).value("winner").isNull());
}

void CommandLineTest::seedDefaultsToOne()
{
    const QJsonValue events = jsonFrom({"run", camp()}).value("events");
    QCOMPARE(jsonFrom({"run", camp(), "--seed", "1", "--run", "0"}).value("events"), events);
    QVERIFY(jsonFrom({"run", camp(), "--seed", "2"}).value("events") != events);
}

void CommandLineTest::batchCountsTheBattlesThatRunPlays()
{
    int wins = 0;
    int turns = 0;
    for (int run = 0; run < 12; ++run) {
        const QJsonObject battle = jsonFrom({"run", camp(), "--seed", "9", "--run", std::to_string(run)});
        wins += battle["winner"] == "party" ? 1 : 0;
        turns += battle["turns"].toInt();
    }
    const QJsonObject batch = jsonFrom({"batch", camp(), "--seed", "9", "--runs", "12"});
    QCOMPARE(batch["runs"].toInt(), 12);
    QCOMPARE(batch["wins"].toObject(), (QJsonObject{{"party", wins}, {"foes", 12 - wins}}));
    QCOMPARE(batch["draws"].toInt(-1), 0);
    QCOMPARE(batch["meanTurnsDecided"].toDouble(), turns / 12.0);
    const QJsonValue rate = batch["winRate"]["party"];
    QCOMPARE(rate["rate"].toDouble(), wins / 12.0);
    QVERIFY(rate["low"].toDouble(1) < wins / 12.0 && wins / 12.0 < rate["high"].toDouble(0));
}

void CommandLineTest::batchGivesTheSameBytesOnAnyNumberOfThreads()
{
    const auto batchOn = [](const std::string& threads) {
        return cli({"batch", sourcePath("tests/reference/data/battles/hall-4v4.json"), "--runs", "3001", "--json",
                    "--threads", threads})
            .out;
    };
    const std::string alone = batchOn("1");
    QCOMPARE(jsonOf(alone).value("runs").toInt(), 3001);
    QCOMPARE(batchOn("2"), alone);
    QCOMPARE(batchOn("16"), alone);
}

void CommandLineTest::setChangesOneRunAndNotTheFile()
{
    const std::string before = contentsOf(camp());
    const QJsonObject json = jsonFrom({"batch", "--set", "rules.turnLimit=2", camp(), "--runs", "30"});
    QCOMPARE(json["draws"].toInt(), 30);
    QVERIFY(json["meanTurnsDecided"].isNull());
    QCOMPARE(contentsOf(camp()), before);
}

void CommandLineTest::replayGivesTheBytesOfTheRunItRecorded()
{
    const ScratchFolder folder;
    const std::string encounter = folder.write("camp.json", contentsOf(camp()));
    const std::string script = folder.write("script.txt", "damage chief 5\nforce miss\ndelay ada\n");
    Words run{"run",      encounter,
              "--seed",   "4",
              "--set",    "units.ada.stats.health=45",
              "--script", script,
              "--record", folder.path("replay.json")};
    const Finished text = cli(run);
    run.emplace_back("--json");
    const Finished json = cli(run);
    QCOMPARE(json.status, 0);
    QVERIFY(QFile::remove(QString::fromStdString(encounter)));
    QCOMPARE(cli({"replay", folder.path("replay.json")}).out, text.out);
    QCOMPARE(cli({"replay", folder.path("replay.json"), "--json"}).out, json.out);
}

void CommandLineTest::replayThatNowPlaysDifferentlyShowsItsStoredEvents()
{
    const ScratchFolder folder;
    const QJsonObject recorded = jsonFrom({"run", camp(), "--record", folder.path("replay.json")});
    const std::string altered =
        folder.write("altered.json", replaced(contentsOf(folder.path("replay.json")), "\"power\": 5", "\"power\": 6"));
    const Finished done = cli({"replay", altered, "--json"});
    QCOMPARE(done.status, 0);
    const QJsonObject json = jsonOf(done.out);
    QCOMPARE(json["events"], recorded["events"]);
    VERIFY_CONTAINS(done.err, "at step " + std::to_string(json["differsAtStep"].toInt(-1)));
}

void CommandLineTest::realTimeFightIsScriptedRecordedInspectedAndMeasured()
{
    const ScratchFolder folder;
    const std::string sample = sourcePath("resources/samples/guard-at-the-door.json");
    const std::string script = folder.write(
        "punch.txt",
        "place hero 8 4\nattack hero guard\nwait 500\nexpect guard health 80\nexpect guard hostile true\n");
    const Finished run = cli({"run", sample, "--script", script, "--record", folder.path("fight.json")});
    QCOMPARE(run.status, 0);
    VERIFY_CONTAINS(run.out, "0.50 s  Guard turns hostile on being attacked");
    QCOMPARE(cli({"replay", folder.path("fight.json")}).out, run.out);
    QCOMPARE(jsonFrom({"inspect", sample, "--unit", "hero"}).value("decision")["behavior"].toString(), "SeekExit");
    QVERIFY(jsonFrom({"batch", sample, "--runs", "50"})["meanSecondsDecided"].toDouble() > 5);
}

void CommandLineTest::failedExpectationIsStatusOne()
{
    const ScratchFolder folder;
    const Finished done = cli({"run", camp(), "--script", folder.write("script.txt", "\nexpect ada wounds 1\n")});
    QCOMPARE(done.status, 1);
    VERIFY_CONTAINS(done.err, "script.txt: line 2: error: expect ada wounds 1");
}

void CommandLineTest::refusedScriptLineIsStatusTwo()
{
    const ScratchFolder folder;
    const Finished done = cli({"run", camp(), "--script", folder.write("script.txt", "ko grub\nheal grub 3\n")});
    QCOMPARE(done.status, 2);
    VERIFY_CONTAINS(done.err, "script.txt: line 2: error: heal grub 3: grub is knocked out");
}

void CommandLineTest::whatAScriptPrintsStaysOutOfTheJson()
{
    const ScratchFolder folder;
    const Finished done = cli({"run", camp(), "--json", "--script", folder.write("script.txt", "inspect ada")});
    QVERIFY(jsonOf(done.out).contains("winner"));
    VERIFY_CONTAINS(done.err, "Decision:");
}

void CommandLineTest::badUsageIsStatusTwoWithAReason()
{
    const ScratchFolder folder;
    const std::vector<std::pair<Words, std::string>> cases{
        {{}, "validate"},
        {{"fight", camp()}, "fight"},
        {{"run"}, "FILE"},
        {{"run", folder.path("absent.json")}, "absent.json: error: cannot be read"},
        {{"run", camp(), "--script", folder.path("absent.txt")}, "absent.txt: error: cannot be read"},
        {{"run", camp(), "--record", folder.path("gone/replay.json")}, "cannot be written"},
        {{"run", camp(), "--seed", "18446744073709551616"}, "--seed"},
        {{"run", camp(), "--set", "units.ada.stats.health=0"}, "--set units.ada.stats.health: found \"0\""},
        {{"run", camp(), "--set", "units.ada.at=2,0"}, "which is a wall"},
        {{"inspect", camp()}, "--unit"},
        {{"inspect", camp(), "--unit", "adda"}, "did you mean \"ada\"?"},
        {{"replay", camp()}, "allowed: \"sandtable-replay\""},
        {{"batch", camp(), "--runs", "0"}, "found \"0\"; allowed: a whole number from 1"},
        {{"batch", camp(), "--runs", "-1"}, "found \"-1\""},
        {{"batch", camp(), "--runs", "1.5"}, "found \"1.5\""},
        {{"batch", camp(), "--runs", "0x10"}, "found \"0x10\""},
        {{"batch", camp(), "--threads", "0"}, "--threads"},
    };
    for (const auto& [words, reason] : cases) {
        const Finished done = cli(words);
        VERIFY_CONTAINS(done.err, reason);
        QCOMPARE(done.status, 2);
        QCOMPARE(done.out, "");
    }
}

void CommandLineTest::leadingZeroDoesNotMakeANumberOctal()
{
    QCOMPARE(jsonFrom({"batch", camp(), "--runs", "010"}).value("runs").toInt(), 10);
}

void CommandLineTest::helpAndVersionAreStatusZero()
{
    for (const char* flag : {"--help", "--version"}) {
        const Finished done = cli({flag});
        QCOMPARE(done.status, 0);
        VERIFY_CONTAINS(done.out, "sandtable-cli");
    }
}

} // namespace command_line_test

SANDTABLE_SUITE(command_line_test, CommandLineTest)
#include "command_line_test.moc"
