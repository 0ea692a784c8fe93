#include "core/base/strings.h"
#include "core/files/battles/json_output.h"
#include "core/files/battles/replay_file.h"
#include "core/files/encounters/encounter_file.h"
#include "core/files/encounters/rulebook_file.h"
#include "core/model/field_path.h"
#include "core/story/ink.h"
#include "core/wording/console.h"
#include "tests/compatibility/holds.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/suites.h"

#include <sstream>

namespace version_1_test {

using namespace sandtable;
using namespace sandtable::test;

namespace {

std::string fixture(const std::string& name)
{
    return sourcePath("tests/compatibility/version-1/" + name);
}

ScenarioPtr openEncounter(const std::string& path)
{
    Diagnostics found;
    ScenarioPtr scenario = loadScenario(path, {}, found);
    if (!found.empty())
        throw std::runtime_error(linesOf(found));
    return scenario;
}

Replay openReplay(const std::string& name)
{
    Diagnostics found;
    std::optional<Replay> replay = loadReplay(fixture(name), found, makeInkNarrator);
    if (!replay || replay->differsAtStep)
        throw std::runtime_error(linesOf(found));
    return std::move(*replay);
}

// What the battle is played with, once types, the rulebook and defaults are applied.
Value valueInUse(const Encounter& encounter, const FieldPath& path)
{
    const auto in = [&](auto fields, const auto& spec) { return findField(fields, path.key)->get(spec); };
    const auto inEntry = [&](auto fields) { return in(fields, resolveEntry(encounter, path.owner, fields)); };
    if (path.owner.kind == Owner::Kind::Encounter)
        return in(encounterFields(), resolve(encounter));
    if (path.owner.kind == Owner::Kind::Unit) {
        const UnitSpec unit = resolve(encounter, encounter.units.at(path.owner.unitIndex));
        const std::string ownStat(extraStatNameIn(path.key));
        return ownStat.empty() ? in(unitFields(), unit) : unit.extraStats.at(ownStat);
    }
    switch (path.owner.catalog) {
    case Catalog::Terrain:
        return inEntry(terrainFields());
    case Catalog::Zones:
        return inEntry(zoneFields());
    case Catalog::Objectives:
        return inEntry(objectiveFields());
    case Catalog::Waves:
        return inEntry(waveFields());
    case Catalog::KnownAttacks:
        return inEntry(knownAttackFields());
    case Catalog::Abilities:
        return inEntry(abilityFields());
    case Catalog::Statuses:
        return inEntry(statusFields());
    case Catalog::Traits:
    case Catalog::Resources:
        break;
    }
    return {};
}

// A line for each `PATH=VALUE` of the listing that the encounter does not bear out.
std::string differences(const Encounter& encounter, const std::string& listing)
{
    std::istringstream lines(contentsOf(fixture(listing)));
    std::string found;
    for (std::string line; std::getline(lines, line);) {
        const std::size_t equals = line.find('=');
        const Result<FieldPath> path = parsePath(encounter, line.substr(0, equals));
        const FieldInfo* field = path ? fieldOf(encounter, path->owner, path->key) : nullptr;
        if (field == nullptr)
            found += line + ": there is no such field\n";
        else if (const Value value = valueInUse(encounter, *path); parseValue(*field, line.substr(equals + 1)) != value)
            found += line + ": found " + toExcerpt(value) + '\n';
    }
    return found;
}

bool playsAsRecorded(const Replay& replay, const std::string& name)
{
    const QJsonObject played = jsonOf(toJson(replay.timeline.scenario(), reportOf(replay.timeline)));
    return holds(played, jsonOf(contentsOf(fixture(name))).value("result"));
}

} // namespace

/// Files of format version 1, which every later release must open. Nothing here depends on what an AI would choose.
class Version1Test : public QObject {
    Q_OBJECT

private slots:
    void encounterOpensWithEveryValueAndDefault()
    {
        const ScenarioPtr scenario = openEncounter(fixture("encounter.json"));
        QCOMPARE(differences(scenario->source(), "encounter.values"), "");
        QCOMPARE(scenario->unitIds().size(), 11U);
        QCOMPARE(scenario->sideIds().size(), 3U);
        QCOMPARE(scenario->source().map.rows.at(1), "..^.r...+...");
    }

    void rulebookOpensAloneAndItsKnownAttackHolds()
    {
        const std::string text = contentsOf(fixture("rulebook.json"));
        QCOMPARE(linesOf(checkRulebook(text, "rulebook.json")), "");
        Diagnostics found;
        const Rulebook rulebook = readRulebook(text, found).value();
        QVERIFY(rulebook.settings.values.at("name") == Value("Marsh Rules"));
        QVERIFY(rulebook.settings.values.at("rules.turnLimit") == Value(std::int64_t{300}));
        QCOMPARE(rulebook.unitTypes.at("warden").unknownKeys.at(0).json, R"({"Cost":"120"})");
    }

    void savingLosesNothing()
    {
        const ScenarioPtr scenario = openEncounter(fixture("encounter.json"));
        const ScratchFolder folder;
        const std::string rulebook = writeRulebook(scenario->source().rulebook.value());
        const std::string encounter = writeEncounter(scenario->source());
        folder.write("rulebook.json", rulebook);
        QCOMPARE(differences(openEncounter(folder.write("saved.json", encounter))->source(), "encounter.values"), "");
        QCOMPARE(jsonOf(encounter).value("$schema").toString(), "encounter.schema.json");
        QCOMPARE(jsonOf(rulebook).value("$schema").toString(), "rulebook.schema.json");
    }

    void encounterPlaysByItsRules()
    {
        Timeline timeline(openEncounter(fixture("encounter.json")), {});
        const ScriptResult result = runScript(timeline, R"(
            deploy aegir 1 1
            move aegir 2 1
            expect aegir wounds 9
            end aegir
            use wren mend aegir
            expect aegir wounds 2
            expect avenger away true
            expect "card one" faceDown true
            ko sslith)");
        QVERIFY2(result.status == Reply::Status::Done, toText(result.failure).c_str());
        QVERIFY(reportOf(timeline).outcome == (Outcome{timeline.scenario().party(), EndReason::ObjectiveMet}));
    }

    void aiPlaysTheEncounterToAnEnd()
    {
        const Timeline timeline = playBattle(openEncounter(fixture("encounter.json")), {});
        QVERIFY(reportOf(timeline).outcome.value().reason != EndReason::FormulaFault);
        QVERIFY(std::ranges::any_of(unitRecords(timeline), [](const UnitRecord& unit) { return unit.hits > 0; }));
    }

    void replayGivesItsRecordedEventsAgain()
    {
        const Replay replay = openReplay("battle.replay.json");
        QCOMPARE(differences(replay.timeline.scenario().source(), "encounter.values"), "");
        QVERIFY(playsAsRecorded(replay, "battle.replay.json"));
        QVERIFY(replay.stored == reportOf(replay.timeline));
        QVERIFY(replay.stored.seed == (BattleSeed{7, 2}));
        QVERIFY(replay.stored.outcome.value().reason == EndReason::LowestScore);
        QCOMPARE(replay.step, 12U);
        QVERIFY(replay.players.people.empty());
    }

    void encounterOfEachTurnStructureOpensAndSavesAsItWas()
    {
        for (const char* name : {"sides.json", "initiative.json", "real-time.json", "window-saved.json"}) {
            Diagnostics found;
            const ScenarioPtr scenario = loadScenario(fixture(name), {}, found, makeInkNarrator);
            QVERIFY2(scenario, linesOf(found).c_str());
            QVERIFY2(holds(jsonOf(writeEncounter(scenario->source())), jsonOf(contentsOf(fixture(name)))), name);
            QVERIFY(playBattle(scenario, {}).head().isOver());
        }
    }

    void replayOfEachTurnStructureGivesItsRecordedEventsAgain()
    {
        for (const char* name : {"sides.replay.json", "initiative.replay.json", "real-time.replay.json"}) {
            const Replay replay = openReplay(name);
            QVERIFY2(playsAsRecorded(replay, name), name);
            QVERIFY(replay.timeline.head().isOver());
        }
    }

    void autosaveOpensWithItsRulebook()
    {
        Diagnostics found;
        const Encounter encounter = readEncounter(contentsOf(fixture("autosave.json")), found).value();
        QCOMPARE(resolve(encounter, encounter.units.at(0)).stats.health, 48);
        QCOMPARE(writeRulebook(encounter.rulebook.value()),
                 writeRulebook(readRulebook(contentsOf(fixture("rulebook.json")), found).value()));
    }

    void savedFightGoesOnWithTheLuckThatItBeganWith()
    {
        Replay fight = openReplay("lucky.fight.json");
        QVERIFY(playsAsRecorded(fight, "lucky.fight.json"));
        Diagnostics found;
        Replay savedAgain = readReplay(writeReplay(fight.timeline), found, makeInkNarrator).value();
        for (Timeline* timeline : {&fight.timeline, &savedAgain.timeline}) {
            // The second of these is in no recorded passage.
            QVERIFY(runScript(*timeline, "choose 1\nchoose 1").status == Reply::Status::Done);
            const auto namesTheToll = [](const Event& event) {
                const auto* speech = std::get_if<Said>(&event.what);
                return speech != nullptr && speech->text == "I said 887.";
            };
            QCOMPARE(std::ranges::count_if(timeline->events(), namesTheToll), 2);
        }
    }

    void savedFightResumesInMidConversation()
    {
        Replay fight = openReplay("saved.fight.json");
        const Scenario& scenario = fight.timeline.scenario();
        QCOMPARE(differences(scenario.source(), "fight.values"), "");
        QVERIFY(playsAsRecorded(fight, "saved.fight.json"));
        QCOMPARE(fight.step, fight.timeline.lastStep());
        QVERIFY(fight.players.people == std::set{scenario.party()});
        QVERIFY(fight.players.hero == scenario.findUnit("hero").value());
        QVERIFY(fight.timeline.head().state().conversation.value().listener == scenario.findUnit("porter").value());

        // This answer is in no recorded passage, so the story that the file carries has to run.
        const ScriptResult result = runScript(fight.timeline, R"(
            expect rat knockedOut true
            expect porter hostile false
            choose 2
            expect porter hostile true)");
        QVERIFY2(result.status == Reply::Status::Done, toText(result.failure).c_str());
        QVERIFY(fight.timeline.head().isOver());
    }
};

} // namespace version_1_test

SANDTABLE_SUITE(version_1_test, Version1Test)
#include "version_1_test.moc"
