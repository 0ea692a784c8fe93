#pragma once

#include "app/cli/commands.h"

namespace CLI {
class App;
}

namespace sandtable::cli {

void describeImport(CLI::App& command, Arguments& arguments);
void describeReload(CLI::App& command, Arguments& arguments);
void describeExport(CLI::App& command, Arguments& arguments);

ExitStatus importCommand(const Arguments& arguments);
ExitStatus reloadCommand(const Arguments& arguments);
ExitStatus exportCommand(const Arguments& arguments);

} // namespace sandtable::cli
