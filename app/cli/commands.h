#pragma once

#include "core/base/diagnostic.h"
#include "core/files/encounters/file_links.h"
#include "core/lab/studies/study.h"
#include "core/scenario/scenario.h"

#include <cstdint>
#include <string>
#include <vector>

namespace sandtable::cli {

enum class ExitStatus : std::uint8_t { Done = 0, CheckFailed = 1, BadInput = 2 };

struct SheetArguments {
    std::string into;
    std::string encoding;
    std::vector<std::string> mappings;
    std::string decimalMark;
    std::uint64_t headerRow = 0;
    bool makesStats = false;
    bool blankResets = false;
    bool links = false;
    std::string tab;
    /// Of monsters.
    std::vector<std::string> only;
};

/// Of `import`.
struct TiledArguments {
    std::string level;
    std::string into;
    std::vector<std::string> walls;
    std::vector<std::string> floorClasses;
    std::vector<std::string> layers;
    std::vector<std::string> tiles;
    std::vector<std::string> objects;
    std::vector<std::string> fill;
    std::vector<std::string> places;
};

/// Everything the command line can say. Each command reads its own part.
struct Arguments {
    std::string file;
    std::vector<std::string> files;
    std::vector<std::string> overrides;
    /// Empty for the encounter itself.
    std::string variant;
    bool json = false;
    TiledArguments tiled;
    std::string unit;
    std::string order;
    std::string script;
    std::string record;
    std::string knot;
    std::string choices;
    std::vector<std::string> values;
    /// From 1.
    std::uint64_t teller = 1;
    SheetArguments sheet;
    std::optional<AiProfile> player;
    /// Each is SIDE=COMMAND.
    std::vector<std::string> agents;
    double agentSeconds = 10;
    std::uint64_t seed = 1;
    std::uint64_t run = 0;
    bool isSeedGiven = false;
    bool isRunGiven = false;
    /// 0 for the command's own default.
    std::uint64_t runs = 0;
    std::uint64_t threads = 0;
    std::string secondFile;
    std::vector<std::string> secondOverrides;
    std::vector<std::string> vary;
    std::string csv;
    std::string output;
    std::string schemaKind;
    std::optional<Shard> shard;
    /// From 0 to 1, where 0 asks for none.
    double precision = 0;
    Measure measure = Measure::Wins;
    /// These two are of the measure, with a share from 0 to 1. Where there is a target, there is a tolerance.
    std::optional<double> target;
    double tolerance = 0;
};

ExitStatus validateCommand(const Arguments& arguments);
ExitStatus inspectCommand(const Arguments& arguments, const ScenarioPtr& scenario);
ExitStatus forecastCommand(const Arguments& arguments, const ScenarioPtr& scenario);
ExitStatus runCommand(const Arguments& arguments, const ScenarioPtr& scenario);
ExitStatus replayCommand(const Arguments& arguments);
ExitStatus batchCommand(const Arguments& arguments, const ScenarioPtr& scenario);
ExitStatus sweepCommand(const Arguments& arguments, const ScenarioPtr& scenario);
ExitStatus mergeCommand(const Arguments& arguments);
ExitStatus compareCommand(const Arguments& arguments);
ExitStatus difficultyCommand(const Arguments& arguments, const ScenarioPtr& scenario);
ExitStatus sensitivityCommand(const Arguments& arguments, const ScenarioPtr& scenario);
ExitStatus impactCommand(const Arguments& arguments);
ExitStatus tuneCommand(const Arguments& arguments, const ScenarioPtr& scenario);
ExitStatus checkCommand(const Arguments& arguments);
ExitStatus campaignCommand(const Arguments& arguments);
ExitStatus planCommand(const Arguments& arguments);
ExitStatus reviewCommand(const Arguments& arguments);
ExitStatus talkCommand(const Arguments& arguments);
ExitStatus importUnitsCommand(const Arguments& arguments);
ExitStatus exportUnitsCommand(const Arguments& arguments);
ExitStatus schemaCommand(const Arguments& arguments);

/// Writes each to standard error.
void complain(const Diagnostics& diagnostics);
/// Complains of them as faults in that file.
ExitStatus refuse(Diagnostics diagnostics, const std::string& file = {});
/// The same, naming the encounter's file or its rulebook's.
ExitStatus refuse(const Arguments& arguments, const Scenario& scenario, const Diagnostic& error);
/// Whether every file that the arguments say to write can be, without loss of an input. Complains if not.
bool checkOutputs(const Arguments& arguments, InputFiles inputs);
/// Loads the encounter with its overrides, checks the players and the outputs, and complains of what is wrong. Null
/// when there are errors.
ScenarioPtr openEncounter(const Arguments& arguments);

/// Writes a changed copy of the encounter or rulebook at `source`. That may be its own file, which is then left alone
/// if `text` is `unchanged`. Warns of comments that are not kept.
Result<void> writeCopy(const std::string& source, const std::string& output, const std::string& text,
                       const std::string& unchanged);

/// Complains of the formula or the agent that ended that battle of the encounter.
ExitStatus refuseBattle(const Arguments& arguments, const Scenario& scenario, Diagnostic fault, std::uint64_t run);

} // namespace sandtable::cli
