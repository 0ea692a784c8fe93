#include "core/files/battles/json_output.h"
#include "core/files/battles/replay_file.h"
#include "core/files/battles/test_script.h"
#include "core/files/encounters/encounter_file.h"
#include "core/wording/command_text.h"
#include "core/wording/console.h"
#include "core/wording/refusal_text.h"
#include "core/wording/report_text.h"
#include "tests/support/checks.h"
#include "tests/support/consistency.h"
#include "tests/support/files.h"
#include "tests/support/mixed_play.h"
#include "tests/support/mixer.h"
#include "tests/support/suites.h"

#include <QCryptographicHash>

#include <set>

namespace mixed_battles_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

constexpr std::uint64_t fingerprintedSeeds = 600;

} // namespace

class MixedBattlesTest : public QObject {
    Q_OBJECT

private slots:
    void everyStepIsConsistentAndARefusalChangesNothing();
    void seekingAndReplayingEqualStraightPlay();
    void aTestScriptPlaysTheBattleThatItWasSavedFrom();
    void theFingerprintIsUnchanged();
};

void MixedBattlesTest::everyStepIsConsistentAndARefusalChangesNothing()
{
    const auto check = [](const Timeline& timeline, const State& before, const Command& command,
                          std::optional<Refusal> refusal) {
        const Battle& battle = timeline.head();
        insistOnConsistency(battle);
        if (!refusal)
            return;
        insist(battle.state() == before, "a refusal leaves the state alone");
        insist(
            timeline.events().size()
                == (timeline.entries().empty() ? timeline.openingEventCount() : timeline.entries().back().eventsAfter),
            "a refusal has no events");
        insist(battle.check(command) == refusal, "asking gives the same refusal as trying");
        insist(!describe(battle, command, *refusal).empty(), "a refusal has a reason");
    };
    QCOMPARE(firstFailure(300, [&](std::uint64_t seed) { playMixed(seed, check); }), "");
}

void MixedBattlesTest::seekingAndReplayingEqualStraightPlay()
{
    const auto check = [](std::uint64_t seed) {
        std::map<std::size_t, State> states;
        const Timeline played = playMixed(seed, [&](const Timeline& timeline, const auto&...) {
            // In real time the AI's orders are part of the step that the coming tick completes.
            if (!timeline.scenario().isRealTime() || timeline.entries().empty()
                || !timeline.entries().back().origin.behavior)
                states.insert_or_assign(timeline.lastStep(), timeline.head().state());
        });
        for (const auto& [step, state] : states)
            insist(played.stateAt(step) == state, "a step is as it was when played");
        const std::string text = writeReplay(played);
        Diagnostics diagnostics;
        const std::optional<Replay> replay = readReplay(text, diagnostics);
        insist(replay.has_value(), linesOf(diagnostics).c_str());
        insist(!replay->differsAtStep, "a replay plays as recorded");
        insist(writeReplay(replay->timeline) == text, "a replay saves to the same bytes");
    };
    QCOMPARE(firstFailure(300, check), "");
}

void MixedBattlesTest::aTestScriptPlaysTheBattleThatItWasSavedFrom()
{
    const auto check = [](std::uint64_t seed) {
        const Timeline played = playMixed(seed, [](const auto&...) { });
        Timeline scripted(played.sharedScenario(), played.seed());
        const ScriptResult result = runScript(scripted, writeTestScript(played, {}, {}));
        insist(result.status == Reply::Status::Done, result.failure.message.c_str());
        insist(std::ranges::equal(scripted.events(), played.events()), "its test script plays the same battle");
    };
    QCOMPARE(firstFailure(100, check), "");
}

// Of all that a user could read of these battles: the files, each command and refusal, the AI's reasons and the log.
void MixedBattlesTest::theFingerprintIsUnchanged()
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    const auto add = [&](const std::string& text) { hash.addData(QByteArrayView(text)); };
    std::map<std::size_t, int> commands;
    std::set<std::size_t> events;
    std::set<EndReason> endings;
    const auto note = [&](const Timeline& timeline, const State&, const Command& command,
                          std::optional<Refusal> refusal) {
        const Battle& battle = timeline.head();
        add(toLine(battle.scenario(), command) + (refusal ? describe(battle, command, *refusal) : ""));
        if (refusal)
            return;
        ++commands[command.index()];
        if (timeline.entries().size() % 16 != 5 || battle.isOver())
            return;
        const Inspection inspection = inspect(battle, battle.activeUnit().value_or(UnitId{}));
        add(toText(battle.world(), inspection) + toJson(battle.world(), inspection));
    };
    const auto play = [&](std::uint64_t seed) {
        const Timeline played = playMixed(seed, note);
        const BattleReport report = reportOf(played);
        add(writeEncounter(played.scenario().source()) + toText(played.scenario(), report)
            + toJson(played.scenario(), report));
        for (const Event& event : played.events())
            events.insert(event.what.index());
        endings.insert(report.outcome->reason);
    };
    for (std::uint64_t seed = 1; seed <= fingerprintedSeeds; ++seed)
        play(seed);
    const QByteArray withoutTraits = hash.result().toHex().left(16);
    hash.reset();
    for (std::uint64_t seed = firstTraitSeed; seed < firstTraitSeed + fingerprintedSeeds / 2; ++seed)
        play(seed);
    const QByteArray withTraits = hash.result().toHex().left(16);
    hash.reset();
    for (std::uint64_t seed = firstBoardSeed; seed < firstBoardSeed + fingerprintedSeeds / 4; ++seed)
        play(seed);
    for (std::size_t kind = 0; const CommandHelp& help : battleCommandHelp())
        QVERIFY2(commands[kind++] >= 5, std::string(help.name).c_str());
    QCOMPARE(events.size(), std::variant_size_v<Happening>);
    QCOMPARE(endings.size(), indexOf(EndReason::FormulaFault) + 1);
    QCOMPARE(withoutTraits + ' ' + withTraits + ' ' + hash.result().toHex().left(16),
             "45cc81ad4c6fd30b 028700afc7112036 0e5ce16151ed5a7b");
}

} // namespace mixed_battles_test

SANDTABLE_SUITE(mixed_battles_test, MixedBattlesTest)
#include "mixed_battles_test.moc"
