#pragma once

#include "core/base/diagnostic.h"
#include "core/content/scenario.h"

#include <cstdint>
#include <string>
#include <vector>

namespace sandtable::cli {

enum class ExitStatus : std::uint8_t { Done = 0, CheckFailed = 1, BadInput = 2 };

/// Of `import`, `reload` and `export`.
struct TiledArguments {
    std::string output;
    std::string into;
    std::vector<std::string> walls;
    std::vector<std::string> floorClasses;
    std::vector<std::string> layers;
    std::vector<std::string> tiles;
    std::vector<std::string> objects;
    std::vector<std::string> fill;
};

/// Everything the command line can say. Each command reads its own part.
struct Arguments {
    std::string file;
    std::vector<std::string> files;
    std::vector<std::string> overrides;
    bool json = false;
    TiledArguments tiled;
    std::string unit;
    std::string script;
    std::string record;
    std::string knot;
    std::string choices;
    std::vector<std::string> values;
    std::uint64_t seed = 1;
    std::uint64_t run = 0;
    std::uint64_t runs = 1000;
    std::uint64_t threads = 0;
};

ExitStatus validateCommand(const Arguments& arguments);
ExitStatus inspectCommand(const Arguments& arguments);
ExitStatus runCommand(const Arguments& arguments);
ExitStatus replayCommand(const Arguments& arguments);
ExitStatus batchCommand(const Arguments& arguments);
ExitStatus talkCommand(const Arguments& arguments);

/// Writes each to standard error.
void complain(const Diagnostics& diagnostics);
/// Loads the encounter with its overrides and complains of what is wrong. Null when there are errors.
ScenarioPtr openEncounter(const Arguments& arguments);

/// Complains of the formula that ended that battle of the encounter.
ExitStatus refuseFormula(const Arguments& arguments, const Scenario& scenario, Diagnostic fault, std::uint64_t run);

} // namespace sandtable::cli
