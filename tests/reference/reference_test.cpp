#include "core/files/battles/json_output.h"
#include "core/files/encounters/encounter_file.h"
#include "core/lab/batches/batch.h"
#include "core/play/timeline.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

#include <cmath>
#include <sstream>

namespace reference_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

std::string dataPath(const std::string& name)
{
    return sourcePath("tests/reference/data/" + name);
}

std::vector<QJsonObject> objectsIn(const std::string& path)
{
    std::istringstream lines(contentsOf(path));
    std::vector<QJsonObject> objects;
    for (std::string line; std::getline(lines, line);)
        objects.push_back(jsonOf(line));
    return objects;
}

std::string compact(const QJsonObject& object)
{
    return QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString();
}

// Hit chances need only agree to nine places.
QJsonObject withRoundedChances(QJsonObject inspection)
{
    QJsonArray targets;
    for (const auto entry : inspection["targets"].toArray()) {
        QJsonObject target = entry.toObject();
        target["hitChance"] = std::round(target["hitChance"].toDouble() * 1e9) / 1e9;
        targets.append(target);
    }
    inspection["targets"] = targets;
    return inspection;
}

// Lets the AI play with the trace's hits and misses.
Timeline playWithRollsOf(const ScenarioPtr& scenario, const QJsonArray& turns)
{
    Timeline timeline(scenario, {});
    for (const auto turn : turns)
        for (const auto step : turn.toObject()["steps"].toArray())
            if (const QJsonValue hit = step.toObject()["hit"]; hit.isBool())
                expectAccepted(timeline.submit(ForceRoll{hit.toBool()}));
    Controllers controllers(*scenario);
    timeline.playOn(controllers);
    return timeline;
}

// The battle's turns in the form of a trace.
std::vector<QJsonObject> turnsOf(const Timeline& timeline)
{
    const auto idOf = [&](UnitId unit) { return QString::fromStdString(timeline.scenario().unit(unit).spec.id); };
    std::vector<QJsonObject> turns;
    const auto addStep = [&](const QJsonObject& step) {
        turns.back()["steps"] = turns.back()["steps"].toArray() << step;
    };
    for (const auto& [tick, what] : timeline.events()) {
        if (const auto* start = std::get_if<TurnStarted>(&what))
            turns.push_back({{"unit", idOf(start->unit)}, {"tick", qint64{countOf(tick)}}, {"steps", QJsonArray()}});
        else if (const auto* move = std::get_if<Moved>(&what))
            addStep({{"move", QJsonArray{move->to.x, move->to.y}}});
        else if (const auto* hit = std::get_if<Hit>(&what))
            addStep({{"attack", idOf(hit->target)}, {"hit", true}, {"damage", hit->amount}});
        else if (const auto* miss = std::get_if<Missed>(&what))
            addStep({{"attack", idOf(miss->target)}, {"hit", false}, {"damage", 0}});
    }
    return turns;
}

// Within four standard errors of the difference, for each encounter in the folder's expected.json.
void compareBatchesIn(const std::string& folder)
{
    constexpr double ourRuns = 4000;
    const QJsonObject all = jsonOf(contentsOf(folder + "/expected.json"));
    QVERIFY(!all.isEmpty());
    for (const QString& name : all.keys()) {
        Diagnostics diagnostics;
        const ScenarioPtr scenario = loadScenario(folder + '/' + name.toStdString() + ".json", {}, diagnostics);
        QVERIFY2(scenario, linesOf(diagnostics).c_str());
        const Tally tally = runBatch(*scenario, {.runs = static_cast<std::uint64_t>(ourRuns)});
        const QJsonValue expected = all[name];
        const double theirRuns = expected["runs"].toDouble();
        const auto agree = [&](double ours, double theirs, double deviation) {
            qInfo("%s: %g against %g", qPrintable(name), ours, theirs);
            return std::abs(ours - theirs) <= 4 * deviation * std::sqrt(1 / ourRuns + 1 / theirRuns);
        };

        const double ourRate = tally.winRate(scenario->party()).rate;
        const double theirWins = expected["partyWins"].toDouble();
        const double pooled = (ourRate * ourRuns + theirWins) / (ourRuns + theirRuns);
        QVERIFY(agree(ourRate, theirWins / theirRuns, std::sqrt(pooled * (1 - pooled))));
        QVERIFY(agree(tally.meanTurnsDecided().value(), expected["meanTurnsDecided"].toDouble(),
                      expected["sdTurnsDecided"].toDouble()));
    }
}

} // namespace

/// Answers recorded from another engine; see data/README.md.
class ReferenceTest : public QObject {
    Q_OBJECT

private slots:
    void inspectGivesTheAnswerForEveryBoard();
    void everyTraceReplaysMoveForMove();
    void batchesAgreeOnWinRateAndLength();
    void batchesOfTheGamesOwnEncountersAgree();
    void everyBattleReachesAWinnerInRealTime();
};

void ReferenceTest::inspectGivesTheAnswerForEveryBoard()
{
    const std::vector<QJsonObject> boards = objectsIn(dataPath("boards.jsonl"));
    QCOMPARE(boards.size(), 300U);
    for (const QJsonObject& board : boards) {
        Diagnostics diagnostics;
        const ScenarioPtr scenario =
            checkEncounter(readEncounter(compact(board["encounter"].toObject()), diagnostics).value(), diagnostics);
        QVERIFY2(scenario, linesOf(diagnostics).c_str());
        Events events;
        const Battle battle(*scenario, {}, events);
        const Inspection inspection =
            inspect(battle, scenario->findUnit(board["unit"].toString().toStdString()).value());
        const QJsonObject ours = withRoundedChances(jsonOf(toJson(battle.world(), inspection)));
        const QJsonObject theirs = withRoundedChances(board["expect"].toObject());
        for (const QString& key : theirs.keys())
            QCOMPARE(compact({{"board", board["id"]}, {key, ours[key]}}),
                     compact({{"board", board["id"]}, {key, theirs[key]}}));
    }
}

void ReferenceTest::everyTraceReplaysMoveForMove()
{
    const std::vector<QJsonObject> traces = objectsIn(dataPath("battles/traces.jsonl"));
    QCOMPARE(traces.size(), 30U);
    for (const QJsonObject& trace : traces) {
        Diagnostics diagnostics;
        const ScenarioPtr scenario =
            loadScenario(dataPath("battles/" + trace["encounter"].toString().toStdString() + ".json"), {}, diagnostics);
        QVERIFY2(scenario, linesOf(diagnostics).c_str());
        const QJsonArray expected = trace["turns"].toArray();
        const Timeline timeline = playWithRollsOf(scenario, expected);
        const std::vector<QJsonObject> turns = turnsOf(timeline);
        for (qsizetype turn = 0; turn < std::min<qsizetype>(std::ssize(turns), expected.size()); ++turn)
            QCOMPARE(compact(turns[static_cast<std::size_t>(turn)]), compact(expected[turn].toObject()));
        QCOMPARE(std::ssize(turns), expected.size());

        const World& end = timeline.head().world();
        QCOMPARE(scenario->sideName(end.state().outcome.value().winner.value()),
                 trace["winner"].toString().toStdString());
        QJsonArray wounds;
        for (const UnitId unit : scenario->unitIds())
            wounds.append(end.spec(unit).stats.health - end.healthLeft(unit));
        QCOMPARE(wounds, trace["wounds"].toArray());
    }
}

void ReferenceTest::batchesAgreeOnWinRateAndLength()
{
    compareBatchesIn(dataPath("battles"));
}

void ReferenceTest::batchesOfTheGamesOwnEncountersAgree()
{
    const std::string folder = sourcePath("../shared/outside/vibedc");
    if (!QFileInfo::exists(QString::fromStdString(folder)))
        QSKIP("VibeDC's own encounters are not part of Sandtable, and are not in ../shared/outside/vibedc");
    compareBatchesIn(folder);
}

void ReferenceTest::everyBattleReachesAWinnerInRealTime()
{
    const std::vector<std::string> realTime{"rules.clock=realTime"};
    for (const QString& name : jsonOf(contentsOf(dataPath("battles/expected.json"))).keys()) {
        Diagnostics diagnostics;
        const ScenarioPtr scenario =
            loadScenario(dataPath("battles/" + name.toStdString() + ".json"), realTime, diagnostics);
        QVERIFY2(scenario, linesOf(diagnostics).c_str());
        QVERIFY2(runBatch(*scenario, {.runs = 500}).draws == 0, qPrintable(name));
    }
}

} // namespace reference_test

SANDTABLE_SUITE(reference_test, ReferenceTest)
#include "reference_test.moc"
